import { basisOf, type KindSummary } from "@crossfoot/core/report";
import { type Finding, kinds, type Result, rules } from "crossfoot";
import { type Drawing, drawingOf } from "./drawing.js";
import type { Verified } from "./verify.js";

const MOST_LISTED = 200;

export interface ExplainedFinding extends Finding {
  /** The file that its place is in, if that is not the text. */
  elsewhere?: string;
  explanation: string | undefined;
  basis: string | undefined;
}

export interface Listing {
  errors: number;
  warnings: number;
  /** The gravest first. */
  findings: ExplainedFinding[];
  omitted: number;
}

/** What the page shows of a check. Its size does not follow the input's. */
export interface Outcome extends Listing {
  records: number;
  fixable: number;
  kinds: KindSummary[];
  /** Of the first record that can be drawn. */
  drawing: Drawing | undefined;
  /** Set if a leak report was held to its raw records. */
  verified: Verified["parts"] | undefined;
}

export function outcomeOf(results: readonly Result[], verified: Verified | undefined): Outcome {
  const findings = verified?.findings ?? results.flatMap((result) => result.findings);
  const records = results.filter(({ value }) => value !== undefined);
  let drawing: Drawing | undefined;
  for (const record of records) drawing ??= drawingOf(record, verified?.findings ?? []);
  return {
    ...listingOf(findings),
    records: records.length,
    fixable: findings.filter(({ fix }) => fix !== undefined).length,
    kinds: kinds.flatMap(({ id, title, checked, notChecked }) => {
      const count = records.filter(({ kind }) => kind === id).length;
      return count === 0 ? [] : [{ kind: id, title, records: count, checked, notChecked }];
    }),
    drawing,
    verified: verified?.parts,
  };
}

function listingOf(findings: readonly Finding[]): Listing {
  const having = (severity: Finding["severity"]): Finding[] => findings.filter((one) => one.severity === severity);
  const [errors, warnings] = [having("error"), having("warning")];
  const listed = [errors, warnings, having("info")].flatMap((some) => some.slice(0, MOST_LISTED)).slice(0, MOST_LISTED);
  const omitted = findings.length - listed.length;
  return { errors: errors.length, warnings: warnings.length, findings: listed.map(explained), omitted };
}

function explained(finding: Finding): ExplainedFinding {
  const rule = rules.find(({ id }) => id === finding.rule);
  // A stated value may be of any size or depth, and the message quotes what matters of it.
  return { ...finding, actual: undefined, explanation: rule?.explanation, basis: rule && basisOf(rule) };
}
