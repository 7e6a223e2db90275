import { standard as aap } from "@crossfoot/aap-verification";
import { standard as vate } from "@crossfoot/admission-conformance";
import {
  type Basis,
  coreRules,
  didYouMean,
  InputError,
  type JsonSchema,
  type Kind,
  formatList,
  type RuleInfo,
  type Severity,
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
  const earlier = formatList(olderVersions.map((older) => older.version)) || "none";
  throw new InputError(
    `${id} has no earlier version ${show(version)} (it has ${earlier}); leave it out for the current one`,
    { reason: "unsupported" },
  );
}

export interface RuleDescription {
  id: string;
  severity: Severity;
  basis: Basis;
  citation: string | undefined;
  summary: string;
  explanation: string;
  fixable: boolean;
  /** The kinds that `check` holds to it. Empty for the rules of every kind, and for those of other commands. */
  kinds: string[];
}

/** A rule as plain data. */
export function describeRule(rule: RuleInfo): RuleDescription {
  const { id, severity, basis, citation, summary, explanation, fixable = false } = rule;
  const holders = kinds.filter((kind) => kind.rules.some((one) => one.id === id)).map((kind) => kind.id);
  return { id, severity, basis, citation, summary, explanation, fixable, kinds: holders };
}
