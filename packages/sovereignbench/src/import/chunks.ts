import { InputError, listOf } from "@crossfoot/core";
import type { ClassMap } from "./class-map.js";

/** The kinds of phrase in CoNLL-2000, and in the German part of CoNLL-2003. */
const CHUNKS = new Set("NP VP PP ADJP ADVP SBAR PRT CONJP INTJ LST UCP NC VC PC".split(" "));

/** Chunk tags are written as entity tags are, but mark grammar. A map that names one shows that they are meant. */
export function refuseChunks(classes: ReadonlySet<string>, map: ClassMap, file: string): void {
  const chunks = [...classes].filter((name) => CHUNKS.has(name));
  if (chunks.length <= classes.size / 2 || chunks.some((name) => Object.hasOwn(map, name))) return;
  throw new InputError(`the tags in ${file} mark phrases (${listOf(chunks)}), not entities`, {
    reason: "invalid-input",
    hint: `The last column is read. If the entities are in another, such as the third, keep only that: awk '{print $1, $3}' FILE > entities.conll. If these are your classes, name one in the map, as in --map ${chunks[0] ?? ""}=${chunks[0] ?? ""}.`,
  });
}
