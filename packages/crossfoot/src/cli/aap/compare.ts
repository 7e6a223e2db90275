import { comparisonScorer, comparisonText } from "@crossfoot/aap-verification/reputation";
import { compareEvidence } from "@crossfoot/aap-verification/verify";
import { option, optionError } from "@crossfoot/core";
import { defineCommand, formatOption } from "../command.js";
import { toFlag } from "../flags.js";
import { toPrintableJson } from "../output.js";
import { buyerOptions, failIfContradicted, scorePaths } from "./scoring.js";

export default defineCommand({
  summary: "Rank two or more agents on the same targets",
  description:
    "Audits the ledgers, pairs the agents' calls by their contracts' targets, and ranks their Brier scores, with an interval for each difference. A shared target that an agent left ungraded gets the worst score. The exit status is 1 if the records disagree on what happened, with each other or with your questions, or if the stamps that --trust accepts do not prove the leader's calls.",
  operands: ["PATH…"],
  options: {
    agent: { value: "ID", multiple: true, help: "an agent to compare; give it for each (default: all)" },
    ...buyerOptions,
    now: toFlag(option.time, ["TIME", "later verifications do not count (default: the clock)"]),
    format: formatOption,
  },
  examples: [
    "crossfoot aap compare elo.jsonl coin.jsonl --agent elo --agent coin",
    "crossfoot aap compare offers/ --questions questions.csv --trust keys/",
  ],
  run: (paths, { agent, now, format, ...values }, io) =>
    failIfContradicted(io, async () => {
      if (agent.length === 1) throw optionError("give --agent once for each of two or more agents");
      const options = { agents: agent.length > 0 ? agent : undefined, now };
      const comparison = await scorePaths(paths, { ...values, options }, io, comparisonScorer, compareEvidence);
      io.out(format === "json" ? toPrintableJson(comparison) : comparisonText(comparison));
      return comparison.verdict === "disputed" || comparison.verdict === "unproven" ? 1 : 0;
    }),
});
