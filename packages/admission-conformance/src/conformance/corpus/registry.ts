import { isArray, type Remark } from "@crossfoot/core";
import { PROFILE } from "../../check/profile.js";
import { dig, isOneOf, isText, isTextList, mustBe, mustBeOneOf } from "../../check/values.js";
import { type Vocabulary, VOCABULARY } from "../../check/vocabulary.js";
import { corpusForm } from "../../check/rules/conformance.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import { LINES, REGISTRY } from "../lines/choose.js";
import { type Line, versionOf } from "../lines/line.js";
import type { Tree } from "../source-file.js";

/** The checkout's own evidence vocabulary, which grows between releases; ours if it has none. */
export function readVocabulary(tree: Tree, line: Line): { vocabulary: Vocabulary; faults: Fault[] } {
  if (!tree.list("registries", "shallow").includes(REGISTRY)) return { vocabulary: VOCABULARY, faults: [] };
  const file = tree.open(REGISTRY);
  const faults = file.object
    ? faultsIn(file, corpusForm, registryFault(file.object, line))
    : [unreadable(file, corpusForm)];
  if (faults.length > 0) return { vocabulary: VOCABULARY, faults };
  const types = dig(file.object, "evidence_types") as { id: string; allowed_protocol_hints: string[] }[];
  return { vocabulary: Object.fromEntries(types.map((type) => [type.id, type.allowed_protocol_hints])), faults };
}

function registryFault(registry: Record<string, unknown>, line: Line): Remark | undefined {
  const { version, profile, evidence_types: types, protocol_hints: hints } = registry;
  // The registry's format is the same on every line, so an older one still serves.
  const known = LINES.filter(({ date }) => date <= line.date).map((one) => versionOf("evidence-vocabulary", one));
  if (!isOneOf(version, known)) return mustBeOneOf("/version", version, known);
  if (profile !== PROFILE) return mustBeOneOf("/profile", profile, [PROFILE]);
  const wanted = "an array of objects, each with an id of its own";
  const hintIds = idsOf(hints);
  if (!hintIds) return mustBe("/protocol_hints", hints, wanted);
  if (!isArray(types) || !idsOf(types)) return mustBe("/evidence_types", types, wanted);
  const lists = types.map((type) => dig(type, "allowed_protocol_hints"));
  const bad = lists.findIndex((list) => !isTextList(list) || !list.every((hint) => hintIds.has(hint)));
  if (bad < 0) return undefined;
  return mustBe(`/evidence_types/${bad}/allowed_protocol_hints`, lists[bad], "an array of registered protocol hints");
}

function idsOf(entries: unknown): Set<string> | undefined {
  if (!isArray(entries)) return undefined;
  const ids = new Set(entries.map((entry) => dig(entry, "id")).filter(isText));
  return ids.size === entries.length ? ids : undefined;
}
