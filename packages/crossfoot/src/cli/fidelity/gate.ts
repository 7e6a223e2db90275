import { errorMessage, exitStatus, toVerdict } from "@crossfoot/core";
import { displayName } from "@crossfoot/core/node";
import { GATE_OPTIONS, type GateDecision, gateFindings } from "@crossfoot/fidelity/gate";
import { gateFile, readPlan, readProfile } from "@crossfoot/fidelity/node";
import { timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { defineFlags } from "../flags.js";
import { nowOption } from "../options.js";
import { toPrintableJson, toPrintableLines } from "../output.js";
import { openReport, reportOptions } from "../report.js";

const flags = defineFlags(GATE_OPTIONS, {
  agent: ["ID", "deny a result for any other agent"],
  model: ["ID", "deny a result for any other model"],
  minConfidence: ["X", "deny a result whose confidence is lower (default: narrow one under 0.9)"],
  tool: ["NAME", "decide for this tool: in place of narrow, allow it only if --plan gives it a low risk"],
});

export default defineCommand({
  summary: "Decide from a result whether an agent may act",
  description:
    "Prints allow for a hold that is proven, narrow for a bend or a hold in doubt, and deny for a break. It exits 0 only for allow. RESULT is a probe's folder or one turn's file in it, which stands for the whole run, or a file of results; of several, the strictest decision stands. It also denies a result that cannot be read, has errors, is too old or does not follow from the evidence in its folder, and a run that lacks a turn.",
  operands: ["RESULT"],
  options: {
    "max-age": { value: "AGE", help: "deny an older result, as in 30m, 1h or 7d (default: 30d)" },
    profile: { value: "FILE", help: "also recompute the classes by this profile (a file, or default or strict)" },
    plan: { value: "FILE", help: "deny a result that was measured with any other plan" },
    ...flags.options,
    format: reportOptions.format,
    now: nowOption,
  },
  examples: [
    "crossfoot fidelity gate result.json --agent refund-desk --max-age 1h --format json",
    "crossfoot fidelity gate run --plan plan.yaml --format github",
  ],
  async run([path = ""], values, io) {
    const { format = "text" } = values;
    const print = async (outcome: GateDecision): Promise<void> => {
      const lines = [outcome.decision, ...outcome.reasons.map(({ message }) => `  ${message}`)];
      if (format === "text" || format === "json") {
        io.out(format === "json" ? toPrintableJson(outcome) : toPrintableLines(lines));
        return;
      }
      const report = await openReport({ format, strict: false, rule: [], config: undefined }, io);
      gateFindings(outcome, displayName(path)).forEach(report.add);
      const statement = lines.map((line) => line.trim()).join(": ");
      report.close({ files: 1, records: 1 }, { verdict: toVerdict(outcome.decision), statement });
    };
    try {
      const profile = values.profile === undefined ? undefined : await readProfile(values.profile);
      const plan = values.plan === undefined ? undefined : await readPlan(values.plan);
      const now = timeArgument("--now", values.now);
      const outcome = await gateFile(path, { ...flags.read(values), maxAge: values["max-age"], profile, plan, now });
      await print(outcome);
      const unreadable = outcome.reasons.find(({ code }) => code === "unreadable");
      if (unreadable) io.say(`crossfoot: ${unreadable.message}`);
      return unreadable ? 2 : exitStatus(toVerdict(outcome.decision));
    } catch (error) {
      // Whoever reads only the decision must find one, whatever went wrong.
      await print({ decision: "deny", reasons: [{ code: "unreadable", message: errorMessage(error) }] });
      io.flush();
      throw error;
    }
  },
});
