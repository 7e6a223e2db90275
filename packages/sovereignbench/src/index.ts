import { defineStandard } from "@crossfoot/core";
import { leakReportKind } from "./check/kinds.js";
import { filledIn } from "./check/rules/declarations.js";
import * as gating from "./check/rules/gating.js";
import * as importing from "./check/rules/importing.js";
import * as measuring from "./check/rules/measuring.js";
import * as verifying from "./check/rules/verifying.js";

export { wilson, type Interval } from "@crossfoot/core/figures";
export type { LeakReport } from "./check/schema/index.js";
export { leakReportKind };

/**
 * Checks the shape and the figures of one leak report.
 *
 * @example
 * const result = checkLeakReport(JSON.parse(text));
 * if (result.ok) console.log(result.value.results.ci95);
 */
export const checkLeakReport = leakReportKind.check;

export const standard = defineStandard({
  id: "sovereignbench",
  title: "SovereignBench",
  kinds: [leakReportKind],
  otherRules: [
    filledIn,
    ...Object.values(measuring),
    ...Object.values(verifying),
    ...Object.values(importing),
    ...Object.values(gating),
  ],
});
