import { countOf } from "../check/wording.js";
import type { Conclusion, Summary } from "./reporter.js";
import { asidesOf, verdictOf } from "./wording.js";

export const STRICT_FAILURE = "With --strict, warnings fail.";

const NOT_PASSED = { unproven: "This is unproven, so it does not pass.", fails: "This does not pass." };

/** How a job ended, as every format tells it. */
export interface Outcome {
  /** As the CLI's: 0 passed, 1 failed or unproven, 2 could not be done. */
  status: 0 | 1 | 2;
  /** Whether only `strict` turned the findings into a failure. */
  failedByStrict: boolean;
  word: "Passed" | "Unproven" | "Failed" | "Incomplete";
  /** The counts. Unlike the problems and the remarks, they hold no users' text. */
  counts: string;
  problems: readonly string[];
  /** Why the job did not pass, where no finding says so. */
  failures: readonly string[];
  /** The statement of a verdict that holds, and the notes. */
  remarks: readonly string[];
}

export function decideOutcome(summary: Summary, strict: boolean, conclusion: Conclusion = {}): Outcome {
  const { errors, warnings, files, problems = [] } = summary;
  const { verdict = "holds", statement, notes = [] } = conclusion;
  const failedByStrict = strict && errors === 0 && warnings > 0;
  const failed = errors > 0 || verdict === "fails" || (failedByStrict && verdict === "holds");
  const status = problems.length > 0 ? 2 : failed || verdict === "unproven" ? 1 : 0;
  const sentences = [
    status === 2 && files + errors + warnings === 0 ? "Nothing was checked." : `${verdictOf(summary)}.`,
    status === 2 && files > 0 && `${countOf(problems.length, "path")} could not be checked.`,
    failedByStrict && STRICT_FAILURE,
    ...asidesOf(summary),
  ];
  const failures = verdict === "holds" ? [] : [statement ?? NOT_PASSED[verdict]];
  return {
    status,
    failedByStrict,
    word: (["Passed", failed ? "Failed" : "Unproven", "Incomplete"] as const)[status],
    counts: sentences.filter(Boolean).join(" "),
    problems,
    failures: failedByStrict ? [...failures, STRICT_FAILURE] : failures,
    remarks: verdict === "holds" && statement !== undefined ? [statement, ...notes] : notes,
  };
}
