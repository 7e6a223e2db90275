import { countOf } from "../check/wording.js";
import type { Summary } from "./reporter.js";
import { asidesOf, verdictOf } from "./wording.js";

export const STRICT_FAILURE = "With --strict, warnings fail.";

/** How a job ended, as every CI format tells it. */
export interface Outcome {
  /** As the CLI's: 0 passed, 1 failed, 2 could not be done. */
  status: 0 | 1 | 2;
  /** Whether only `strict` turned the findings into a failure. */
  failedByStrict: boolean;
  /** "Passed", "Failed" or "Incomplete". */
  word: string;
  /** The counts. Unlike the problems, they hold no users' text. */
  verdict: string;
  problems: readonly string[];
}

export function outcomeOf(summary: Summary, strict: boolean): Outcome {
  const { errors, warnings, files, problems = [] } = summary;
  const failedByStrict = strict && errors === 0 && warnings > 0;
  const status = problems.length > 0 ? 2 : errors > 0 || failedByStrict ? 1 : 0;
  const sentences = [
    status === 2 && files + errors + warnings === 0 ? "Nothing was checked." : `${verdictOf(summary)}.`,
    status === 2 && files > 0 && `${countOf(problems.length, "path")} could not be checked.`,
    failedByStrict && STRICT_FAILURE,
    ...asidesOf(summary),
  ];
  const word = (["Passed", "Failed", "Incomplete"] as const)[status];
  return { status, failedByStrict, word, verdict: sentences.filter(Boolean).join(" "), problems };
}
