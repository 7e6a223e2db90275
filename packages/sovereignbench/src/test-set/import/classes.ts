// Renames and drops the classes of an imported file, and says where they seem to be the wrong ones.
import { didYouMean, formatList, InputError, isObject, option, show } from "@crossfoot/core";

/** A new name for each class, or `null` to drop its labels. The key `*` stands for every class that is not named. */
export type ClassMap = Readonly<Record<string, string | null>>;

export const classMapOption = option.is<ClassMap>(
  "an object that gives each class a new name or null",
  (map) =>
    isObject(map) && Object.values(map).every((name) => name === null || (typeof name === "string" && name !== "")),
);

export function mapClass(name: string, map: ClassMap): string | null {
  const key = Object.hasOwn(map, name) ? name : "*";
  return Object.hasOwn(map, key) ? (map[key] ?? null) : name;
}

/** A sentence for each key of the map that is not among the file's classes. */
export function describeUnusedKeys(map: ClassMap, classes: ReadonlySet<string>): string[] {
  const unmapped = [...classes].filter((name) => !Object.hasOwn(map, name));
  return Object.keys(map)
    .filter((key) => key !== "*" && !classes.has(key))
    .map((key) => `the map names the class ${show(key)}, which the file does not have${didYouMean(key, unmapped)}`);
}

/** The kinds of phrase in CoNLL-2000, and in the German part of CoNLL-2003. */
const CHUNKS = new Set("NP VP PP ADJP ADVP SBAR PRT CONJP INTJ LST UCP NC VC PC".split(" "));

/** Chunk tags are written as entity tags are, but mark grammar. A map that names one shows that they are meant. */
export function refuseChunks(classes: ReadonlySet<string>, map: ClassMap, file: string): void {
  const chunks = [...classes].filter((name) => CHUNKS.has(name));
  if (chunks.length <= classes.size / 2 || chunks.some((name) => Object.hasOwn(map, name))) return;
  throw new InputError(`the tags in ${file} mark phrases (${formatList(chunks)}), not entities`, {
    hint: `The last column is read. If the entities are in another, such as the third, keep only that: awk '{print $1, $3}' FILE > entities.conll. If these are your classes, name one in the map, as in --map ${chunks[0] ?? ""}=${chunks[0] ?? ""}.`,
  });
}
