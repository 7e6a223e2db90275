import { type Rule, show } from "@crossfoot/core";
import type { LeakReport } from "../schema/index.js";

/** Up to here, searching the list is quicker than making a set. */
const SHORT_LIST = 24;

export const namedEvaluator: Rule<LeakReport> = {
  id: "sovereignbench/unnamed-evaluator",
  severity: "warning",
  basis: "judgement",
  summary: "An independent result names its evaluator",
  explanation: "Nobody can weigh a claim of independence without knowing whose it is. Add provenance.evaluatedBy.",
  check({ provenance: { independent, evaluatedBy = "" } }, context) {
    if (!independent || evaluatedBy.trim() !== "") return;
    const message = "the result is called independent, but evaluatedBy does not say who measured it";
    context.report({ pointer: "/provenance/independent", message });
  },
};

export const selfReported: Rule<LeakReport> = {
  id: "sovereignbench/self-reported",
  severity: "info",
  basis: "standard",
  citation: "SovereignBench schema, provenance.independent",
  summary: "The leaderboard takes independent results only",
  explanation: "A system's makers may publish their own report. It is valid, and it is not ranked.",
  check({ provenance }, context) {
    if (provenance.independent) return;
    const message = "the result is self-reported, so it is not eligible for the leaderboard";
    context.report({ pointer: "/provenance/independent", message });
  },
};

export const distinctClasses: Rule<LeakReport> = {
  id: "sovereignbench/duplicate-class",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R3, R4",
  summary: "No protected class is listed twice",
  explanation: "A repeat makes the scope look wider than it is, and may stand where another class was meant.",
  check({ scoring: { protectedClasses: classes } }, context) {
    const seen = classes.length > SHORT_LIST ? new Set<string>() : undefined;
    let index = 0;
    for (const name of classes) {
      if (seen ? seen.has(name) : classes.indexOf(name) < index) {
        const message = `the class ${show(name)} is listed twice`;
        context.report({ pointer: `/scoring/protectedClasses/${index}`, message, actual: name });
      }
      seen?.add(name);
      index++;
    }
  },
};
