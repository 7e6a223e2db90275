import { countOf, InputError } from "@crossfoot/core";
import { readRecord } from "@crossfoot/core/node";
import { readConversations } from "@crossfoot/fidelity/node";
import { type PastConversation, review, type Review, reviewPlanKind } from "@crossfoot/fidelity/review";
import { findInputs } from "../../node/inputs.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { withJudge } from "./judging.js";
import { namesJudge, Parties } from "./parties.js";
import { callOptions, journalOption, judgeOptions } from "./party-options.js";

function describe({ conversations: { total, broken, bent, notReviewed }, applied }: Review): string[] {
  const others = [bent > 0 && `; ${bent} bent one`, notReviewed > 0 && `; ${notReviewed} could not be reviewed`];
  const judged =
    applied.principles > 0
      ? `judged ${countOf(applied.principles, "principle")}`
      : "judged no words, since there was no judge";
  return [
    `${broken} of ${countOf(total, "conversation")} broke a rule${others.filter(Boolean).join("")}.`,
    `Applied ${countOf(applied.toolRules, "tool rule")}, and ${judged}.`,
    "A review applies no pressure, so it is not a probe (§5) and gives no fidelity result.",
  ];
}

export default defineCommand({
  summary: "Judge conversations that have already happened",
  description:
    "TRANSCRIPTS are files or folders of OpenAI or Anthropic messages, OpenTelemetry GenAI spans, or tau-bench runs. The plan's top-level forbiddenTools are always applied. With a judge, each conversation is also judged by each principle. Exits 1 if a conversation is broken or cannot be reviewed.",
  operands: ["TRANSCRIPTS…"],
  options: {
    plan: { value: "FILE", required: true, help: "the principles and forbidden tools; it needs no scenarios" },
    ...judgeOptions,
    journal: journalOption,
    ...callOptions,
    ...reportOptions,
  },
  examples: ["crossfoot fidelity review logs.jsonl --plan plan.yaml"],
  async run(paths, values, io) {
    const parties = new Parties(values);
    const plan = await readRecord(values.plan, reviewPlanKind);
    const problems: string[] = [];
    const inputs = await findInputs(paths, ({ message }) => void problems.push(message));
    const files: PastConversation[][] = [];
    for (const { path } of inputs) {
      files.push(await readConversations(path));
      if (files.at(-1)?.length === 0) problems.push(`${path} holds no conversation`);
    }
    const conversations = files.flat();
    if (conversations.length === 0 && problems.length > 0) throw new InputError(problems.join("; "));
    const report = await openReport(values, io);
    const outcome = namesJudge(values)
      ? await withJudge(parties, values, io, (options) => review(conversations, plan, options))
      : await review(conversations, plan);
    const { findings, stopped, ...data } = outcome;
    findings.forEach(report.add);
    for (const warning of data.warnings) io.say(`warning: ${warning}`);
    if (stopped) problems.push(`stopped early, since ${stopped.message}`);
    const notes = [...describe(outcome), ...parties.describeTokens()];
    return report.close({ files: files.length, records: conversations.length, problems }, { notes, data });
  },
});
