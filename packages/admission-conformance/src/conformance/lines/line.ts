import type { JsonObject, Remark } from "@crossfoot/core";
import type { AttenuationOptions } from "../../check/rules/attenuation.js";
import type { LINKAGE_RELATIONS } from "../../wire/linkage.js";
import type { TimeReader } from "../../check/time.js";
import type { ConformanceReport } from "../../check/schema/index.js";
import type { Bundle } from "../bundle/bundle.js";
import type { Checklist } from "../bundle/checklist.js";
import type { Submission } from "../compare/submission.js";
import type { CorpusCase } from "../corpus/case.js";
import type { Fault } from "../fault.js";
import type { JudgedCase } from "../reports/conformance-report.js";
import type { SourceFile } from "../source-file.js";

/**
 * All that differs between VATE's lines of releases. The rest of the runner asks a corpus's line, and never which line
 * it is. What a case declares for itself, such as `sut_inputs`, needs no entry: no older case has it.
 */
export interface Line {
  /** Ends the `version` of the index, the vocabulary, the SUT results and the three reports. */
  readonly date: "2026-07" | "2026-09";
  /** False where reports were written before they had artifact modes. */
  readonly requiresModes: boolean;

  readonly readTime: TimeReader;
  readonly sameMember: (a: object, b: object, key: string) => boolean;
  readonly sameDigest: (a: unknown, b: unknown) => boolean;
  /** What keeps a file that is valid JSON from being used. */
  readonly fileFault: (file: SourceFile) => Remark | undefined;

  readonly shouldExecute: (receipt: unknown) => boolean;
  readonly relations: typeof LINKAGE_RELATIONS;
  readonly attenuationFaults: (attenuation: unknown, options: AttenuationOptions) => Remark[];
  /** Whether no evidence counts as all verified, and two absent audiences as equal. */
  readonly absenceHolds: boolean;

  /** Further demands on a case file. */
  readonly caseFaults: (corpusCase: CorpusCase) => Fault[];
  /** Whether `run` judges the other cases of a corpus that has a malformed one. */
  readonly runsMalformedCorpus: boolean;
  readonly citedFiles: (corpusCase: CorpusCase, faults: Fault[]) => SourceFile[];
  /** Whether to warn of a file that has changed since the index was written. */
  readonly watchesIndex: boolean;
  readonly contextFaults: (corpusCase: CorpusCase) => Fault[];
  /** Further demands on a case's receipts. */
  readonly receiptFaults: (corpusCase: CorpusCase) => Fault[];

  /** What is wrong with the way that SUT results say who wrote them, and when. */
  readonly identityFaults: (results: SourceFile) => Fault[];
  /** Whether a context binding's fields must be well formed even where its role does not need them. */
  readonly checksUnneededFields: boolean;
  /** Whether a case's generated receipts are held against each other. */
  readonly linksGeneratedPair: (corpusCase: CorpusCase) => boolean;
  /** Adds the line's own demands to a compared case. */
  readonly finishComparison: (judged: JudgedCase, submission: Submission, result: JsonObject | undefined) => JudgedCase;

  /** Adds the line's own fields to a report. */
  readonly finishReport: (report: ConformanceReport, cases: readonly JudgedCase[]) => ConformanceReport;
  readonly addBundleChecks: (list: Checklist, bundle: Bundle) => void;
}

type Versioned = "conformance-corpus" | "evidence-vocabulary" | "sut-results" | "conformance-report";

export function versionOf<Name extends Versioned | "implementation-report" | "report-bundle-verification">(
  name: Name,
  { date }: Line,
): `vate-${Name}-${Line["date"]}` {
  return `vate-${name}-${date}`;
}

/** Whether two values are equal on this line. */
export function same(line: Line, a: unknown, b: unknown): boolean {
  return line.sameMember([a], [b], "0");
}
