import { readQuestionsFile } from "@crossfoot/aap-verification/node";
import { comparisonScorer, comparisonText } from "@crossfoot/aap-verification/reputation";
import { compareEvidence } from "@crossfoot/aap-verification/verify";
import { InputError } from "@crossfoot/core";
import { readSentFiles } from "../../node/sent-files.js";
import { timeArgument } from "../arguments.js";
import { defineCommand, formatOption } from "../command.js";
import { toPrintableJson } from "../output.js";
import { buyerOptions, failIfContradicted, scoreFiles } from "./scoring.js";

export default defineCommand({
  summary: "Rank two or more agents on the same targets",
  description:
    "Audits the ledgers, pairs the agents' calls by their contracts' targets, and ranks their Brier scores, with an interval for each difference. A shared target that an agent left ungraded gets the worst score. The exit status is 1 if the records disagree on what happened, with each other or with your questions, or if the stamps that --trust accepts do not prove the leader's calls.",
  operands: ["PATH…"],
  options: {
    agent: { value: "ID", multiple: true, help: "an agent to compare; give it for each (default: all)" },
    ...buyerOptions,
    now: { value: "TIME", help: "later verifications do not count (default: the clock)" },
    format: formatOption,
  },
  examples: [
    "crossfoot aap compare elo.jsonl coin.jsonl --agent elo --agent coin",
    "crossfoot aap compare offers/ --questions questions.csv --trust keys/",
  ],
  run: (paths, { agent, trust, format, ...values }, io) =>
    failIfContradicted(io, async () => {
      if (agent.length === 1)
        throw new InputError("give --agent once for each of two or more agents", { reason: "invalid-option" });
      const now = timeArgument("--now", values.now) ?? Date.now();
      const questions = values.questions === undefined ? undefined : readQuestionsFile(values.questions);
      const options = { agents: agent.length > 0 ? agent : undefined, now, questions };
      const comparison =
        trust.length > 0
          ? await compareEvidence(readSentFiles(paths), { ...options, trusted: readSentFiles(trust) })
          : await scoreFiles(paths, comparisonScorer(options), options, io);
      io.out(format === "json" ? toPrintableJson(comparison) : comparisonText(comparison));
      return comparison.verdict === "disputed" || comparison.verdict === "unproven" ? 1 : 0;
    }),
});
