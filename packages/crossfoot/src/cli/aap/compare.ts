import { comparisonScorer, comparisonText } from "@crossfoot/aap-verification/reputation";
import { InputError } from "@crossfoot/core";
import { checkFiles } from "../../node/check-files.js";
import { timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus, formatOption } from "../command.js";
import { jsonOf } from "../output.js";
import { showProgress } from "../report.js";

export default defineCommand({
  summary: "Say whether two agents differ on the same targets",
  description:
    "Audits the ledgers, pairs the two agents' calls by their contracts' targets, and compares their Brier scores. A shared target that one of them left ungraded gets the worst score. The exit status is 1 if their records disagree on what happened.",
  operands: ["PATH…"],
  options: {
    agent: { value: "ID", required: true, multiple: true, help: "an agent to compare; give it twice" },
    now: { value: "TIME", help: "later verifications do not count (default: the clock)" },
    format: formatOption,
  },
  examples: ["crossfoot aap compare elo.jsonl coin.jsonl --agent elo --agent coin"],
  async run(paths, { agent: [first = "", second, third], format, ...values }, io): Promise<ExitStatus> {
    if (second === undefined || third !== undefined)
      throw new InputError("give --agent twice, once for each agent", { reason: "invalid-option" });
    const now = timeArgument("--now", values.now) ?? Date.now();
    const across = comparisonScorer({ agents: [first, second], now });
    const { problems = [] } = await checkFiles(paths, {
      across,
      now,
      onFinding: across.onFinding,
      onProgress: showProgress(io),
    });
    if (problems.length > 0) throw new InputError(problems.join("; "));
    const comparison = across.report();
    io.out(format === "json" ? jsonOf(comparison) : comparisonText(comparison));
    return comparison.verdict === "disputed" ? 1 : 0;
  },
});
