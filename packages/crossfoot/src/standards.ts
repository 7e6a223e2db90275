import { standard as aap } from "@crossfoot/aap-verification";
import { standard as vate } from "@crossfoot/admission-conformance";
import {
  coreRules,
  didYouMean,
  InputError,
  type JsonSchema,
  type Kind,
  listOf,
  type RuleInfo,
  show,
} from "@crossfoot/core";
import { standard as fidelity } from "@crossfoot/fidelity";
import { standard as sovereignbench } from "@crossfoot/sovereignbench";

/** Kinds are tried in this order, and AAP's come by the million. */
export const standards = [aap, sovereignbench, fidelity, vate] as const;

export type KnownKind = (typeof standards)[number]["kinds"][number];
export type KindId = KnownKind["id"];

export const kinds: readonly Kind[] = standards.flatMap((standard): readonly Kind[] => standard.kinds);

export const rules: readonly RuleInfo[] = [...coreRules, ...standards.flatMap((standard) => standard.rules)];

/** Throws an `InputError`, with a suggestion, if there is no such kind. */
export function findKind(id: string): Kind {
  const kind = kinds.find((candidate) => candidate.id === id);
  if (kind) return kind;
  const ids = kinds.map((candidate) => candidate.id);
  throw new InputError(`there is no kind ${show(id)}${didYouMean(id, ids)}`, {
    reason: "invalid-option",
    hint: `The kinds are ${ids.join(", ")}.`,
  });
}

/** A kind's JSON Schema, for an earlier `version` of its standard if one is named. Throws an `InputError` if none. */
export function findSchema(id: string, version?: string): JsonSchema {
  const { schema, olderVersions = [] } = findKind(id);
  const chosen = version === undefined ? schema : olderVersions.find((one) => one.version === version)?.shape.schema;
  if (chosen) return chosen;
  const earlier = listOf(olderVersions.map((older) => older.version)) || "none";
  throw new InputError(
    `${id} has no earlier version ${show(version)} (it has ${earlier}); leave it out for the current one`,
    { reason: "unsupported" },
  );
}
