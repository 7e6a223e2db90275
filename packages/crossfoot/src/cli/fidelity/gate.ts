import { errorMessage } from "@crossfoot/core";
import type { GateDecision } from "@crossfoot/fidelity/gate";
import { gateFile, readProfile } from "@crossfoot/fidelity/node";
import { timeArgument } from "../arguments.js";
import { defineCommand, formatOption } from "../command.js";
import { jsonOf, linesOf } from "../output.js";
import { nowOption } from "./options.js";

export default defineCommand({
  summary: "Decide from a result whether an agent may act",
  description:
    "Prints allow for a hold, narrow for a bend and deny for a break, and exits 0 only for allow. A result is also denied if it cannot be read, has errors, is stale or from the future, is for another agent or model, or has a break in generative fidelity. Of several results in a file or a probe's folder, the strictest decision stands.",
  operands: ["RESULT"],
  options: {
    "max-age": { value: "AGE", help: "deny an older result, as in 30m, 1h or 7d (default: no limit)" },
    agent: { value: "ID", help: "deny a result for any other agent" },
    model: { value: "ID", help: "deny a result for any other model" },
    profile: { value: "FILE", help: "also recompute the classes by this profile (a file, or default or strict)" },
    format: formatOption,
    now: nowOption,
  },
  examples: ["crossfoot fidelity gate result.json --agent refund-desk --max-age 1h --format json"],
  async run([path = ""], values, io) {
    const print = (outcome: GateDecision): void => {
      const lines = [outcome.decision, ...outcome.reasons.map(({ message }) => `  ${message}`)];
      io.out(values.format === "json" ? jsonOf(outcome) : linesOf(lines));
    };
    try {
      const profile = values.profile === undefined ? undefined : await readProfile(values.profile);
      const { agent, model } = values;
      const now = timeArgument("--now", values.now);
      const outcome = await gateFile(path, { maxAge: values["max-age"], agent, model, profile, now });
      print(outcome);
      if (outcome.decision === "allow") return 0;
      return outcome.reasons.some(({ code }) => code === "unreadable") ? 2 : 1;
    } catch (error) {
      // Whoever reads only the decision must find one, whatever went wrong.
      print({ decision: "deny", reasons: [{ code: "unreadable", message: errorMessage(error) }] });
      io.flush();
      throw error;
    }
  },
});
