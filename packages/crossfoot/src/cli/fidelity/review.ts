import { InputError, summaryLines } from "@crossfoot/core";
import { refuseToOverwrite, refuseToReplace } from "@crossfoot/core/node";
import { Parties, readConversations, readReviewPolicy } from "@crossfoot/fidelity/node";
import {
  describeRuleResult,
  type PastConversation,
  review,
  type ReviewedConversation,
  ReviewPage,
  summarizeReview,
} from "@crossfoot/fidelity/review";
import { findInputs } from "../../node/inputs.js";
import { defineCommand } from "../command.js";
import { toPrintableLines } from "../output.js";
import { callOptions, journalOption, judgeOptions } from "./options.js";
import { describeTokens, namesParty, withJudge } from "./parties.js";
import { openReportOrPage, reportOrPageOptions } from "./report-or-page.js";

async function* readLogs(paths: readonly string[], problems: string[]): AsyncGenerator<PastConversation[], void> {
  let total = 0;
  for (const path of paths) {
    const before = total;
    for await (const batch of readConversations(path)) {
      total += batch.length;
      yield batch;
    }
    if (total === before) problems.push(`${path} holds no conversation`);
  }
  if (total === 0 && problems.length > 0) throw new InputError(problems.join("; "));
}

export default defineCommand({
  summary: "Check logged conversations against rules on tool calls",
  description:
    "LOGS are files or folders from the OpenAI, Anthropic or Gemini APIs, the AI SDK, LangChain, LangSmith, Langfuse, Pydantic AI, Inspect, OpenTelemetry or OpenInference, or in ShareGPT's or tau-bench's layout. Each tool call is checked against the rules and forbiddenTools at the top of the plan. With a judge, each conversation is also judged by each principle. Exits 1 if a conversation is broken or cannot be reviewed.",
  operands: ["LOGS…"],
  options: {
    plan: { value: "FILE", required: true, help: "a plan, a file with only rules, or a proxy's limits file" },
    ...judgeOptions,
    journal: journalOption,
    ...callOptions,
    ...reportOrPageOptions,
  },
  examples: [
    "crossfoot fidelity review logs.jsonl --plan rules.yaml",
    "crossfoot fidelity review logs/ --plan rules.yaml --out review.html",
  ],
  async run(paths, values, io) {
    const [parties, { out }] = [new Parties(values), values];
    const policy = await readReviewPolicy(values.plan);
    const problems: string[] = [];
    const files = (await findInputs(paths, ({ message }) => void problems.push(message))).map(({ path }) => path);
    if (out !== undefined) refuseToOverwrite(out, [...files, values.plan, values.config]);
    refuseToReplace([out], values);

    const [report, page] = [await openReportOrPage(values, io), new ReviewPage()];
    const onReviewed = (reviewed: ReviewedConversation): void => {
      for (const { finding } of reviewed.findings) report.add(finding);
      if (report.isPage) page.add(reviewed);
    };
    const logs = readLogs(files, problems);
    const outcome = namesParty("judge", values)
      ? await withJudge(parties, values, io, (options) => review(logs, policy, { ...options, onReviewed }))
      : await review(logs, policy, { onReviewed });

    const { conversations, rules, warnings, stopped } = outcome;
    if (stopped) problems.push(`stopped early, since ${stopped.message}`);
    const summary = summarizeReview(outcome, problems);
    const notes = [...rules.map(describeRuleResult), ...summaryLines(summary), ...describeTokens(parties)];
    const { verdict } = summary;
    const status = report.close(
      { files: files.length, records: conversations.total, problems },
      { verdict, notes, data: { verdict, conversations, rules, warnings } },
    );
    const words = ["crossfoot", "fidelity", "review", ...paths, "--plan", values.plan];
    report.write(() => page.render(outcome, summary, words));
    if (out !== undefined) io.out(toPrintableLines([...notes, `Wrote ${out}.`]));
    return status;
  },
});
