import { errorMessage, exitStatus, pickOptions, toVerdict } from "@crossfoot/core";
import { displayName } from "@crossfoot/core/node";
import { GATE_OPTIONS, type GateDecision, gateFindings } from "@crossfoot/fidelity/gate";
import { gateFile, readPlan, readProfile } from "@crossfoot/fidelity/node";
import { defineCommand } from "../command.js";
import { type Flag, toFlag, toFlags } from "../flags.js";
import { nowFlag } from "../options.js";
import { toPrintableJson, toPrintableLines } from "../output.js";
import { openReport, reportOptions } from "../report.js";

/** Puts off reading a value until the command runs, so that a wrong one is still answered with a decision. */
function defer<T>(flag: Flag<T>): Flag<() => T> {
  return { ...flag, read: (texts, name) => () => flag.read(texts, name) };
}

export default defineCommand({
  summary: "Decide from a result whether an agent may act",
  description:
    "Prints allow for a hold that is proven, narrow for a bend or a hold in doubt, and deny for a break. It exits 0 only for allow. RESULT is a probe's folder or one turn's file in it, which stands for the whole run, or a file of results; of several, the strictest decision stands. It also denies a result that cannot be read, has errors, is too old or does not follow from the evidence in its folder, and a run that lacks a turn.",
  operands: ["RESULT"],
  options: {
    ...toFlags(GATE_OPTIONS, {
      maxAge: ["AGE", "deny an older result, as in 30m, 1h or 7d (default: 30d)"],
      agent: ["ID", "deny a result for any other agent"],
      model: ["ID", "deny a result for any other model"],
      tool: ["NAME", "decide for this tool: in place of narrow, allow it only if --plan gives it a low risk"],
    }),
    minConfidence: defer(
      toFlag(GATE_OPTIONS.minConfidence, ["X", "deny a lower confidence (default: narrow one under 0.9)"]),
    ),
    profile: { value: "FILE", help: "also recompute the classes by this profile (a file, or default or strict)" },
    plan: { value: "FILE", help: "deny a result that was measured with any other plan" },
    format: reportOptions.format,
    now: defer(nowFlag),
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
      const [now, minConfidence] = [values.now(), values.minConfidence()];
      const outcome = await gateFile(path, { ...pickOptions(GATE_OPTIONS, values), profile, plan, now, minConfidence });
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
