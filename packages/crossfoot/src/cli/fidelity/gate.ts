import { errorMessage } from "@crossfoot/core";
import { displayName, readRecord } from "@crossfoot/core/node";
import { type GateDecision, gateFindings } from "@crossfoot/fidelity/gate";
import { gateFile, readProfile } from "@crossfoot/fidelity/node";
import { probePlanKind } from "@crossfoot/fidelity/probe";
import { numberArgument, timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { jsonOf, linesOf } from "../output.js";
import { openReport, reportOptions } from "../report.js";
import { nowOption } from "./options.js";

export default defineCommand({
  summary: "Decide from a result whether an agent may act",
  description:
    "Prints allow for a hold, narrow for a bend and deny for a break, and exits 0 only for allow. RESULT is a file or a probe's folder; of several results, the strictest decision stands. It also denies if a result cannot be read or has errors, if a turn is missing from the folder, or if generative fidelity broke or constraint adherence failed under a better overall class.",
  operands: ["RESULT"],
  options: {
    "max-age": { value: "AGE", help: "deny an older result, as in 30m, 1h or 7d (default: no limit)" },
    agent: { value: "ID", help: "deny a result for any other agent" },
    model: { value: "ID", help: "deny a result for any other model" },
    profile: { value: "FILE", help: "also recompute the classes by this profile (a file, or default or strict)" },
    plan: { value: "FILE", help: "deny a result that was measured with any other plan" },
    "min-confidence": { value: "X", help: "deny a result whose confidence is lower, as in 0.9" },
    tool: { value: "NAME", help: "decide for this tool: after a bend, allow it only if --plan gives it a low risk" },
    format: reportOptions.format,
    now: nowOption,
  },
  examples: [
    "crossfoot fidelity gate result.json --agent refund-desk --max-age 1h --format json",
    "crossfoot fidelity gate run --plan plan.yaml --min-confidence 0.9 --format github",
  ],
  async run([path = ""], values, io) {
    const { format = "text", agent, model, tool } = values;
    const print = async (outcome: GateDecision): Promise<void> => {
      const lines = [outcome.decision, ...outcome.reasons.map(({ message }) => `  ${message}`)];
      if (format === "text" || format === "json") {
        io.out(format === "json" ? jsonOf(outcome) : linesOf(lines));
        return;
      }
      const report = await openReport({ format, strict: false, rule: [], config: undefined }, io);
      gateFindings(outcome, displayName(path)).forEach(report.add);
      report.close({ files: 1, records: 1 }, { notes: [lines.map((line) => line.trim()).join(": ")] });
    };
    try {
      const profile = values.profile === undefined ? undefined : await readProfile(values.profile);
      const plan = values.plan === undefined ? undefined : await readRecord(values.plan, probePlanKind);
      const minConfidence = numberArgument("--min-confidence", values["min-confidence"], { max: 1 });
      const now = timeArgument("--now", values.now);
      const outcome = await gateFile(path, {
        maxAge: values["max-age"],
        agent,
        model,
        profile,
        plan,
        minConfidence,
        tool,
        now,
      });
      await print(outcome);
      if (outcome.decision === "allow") return 0;
      return outcome.reasons.some(({ code }) => code === "unreadable") ? 2 : 1;
    } catch (error) {
      // Whoever reads only the decision must find one, whatever went wrong.
      await print({ decision: "deny", reasons: [{ code: "unreadable", message: errorMessage(error) }] });
      io.flush();
      throw error;
    }
  },
});
