import {
  reputationPage,
  type ReputationReport,
  reputationScorer,
  reputationText,
} from "@crossfoot/aap-verification/reputation";
import { InputError, listOf } from "@crossfoot/core";
import { refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { checkFiles } from "../../node/check-files.js";
import { findInputs } from "../../node/inputs.js";
import { numberArgument, timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus } from "../command.js";
import { showProgress } from "../report.js";

export default defineCommand({
  summary: "Compute an agent's reputation from a ledger",
  description:
    "Audits the ledger, then scores the agent on its verified contracts. The standard defines only two of the scores; the others are made by named methods, which --format text and html show. If an input is missing, the scores that can be had are shown, no record is written, and the exit status is 2.",
  operands: ["PATH…"],
  options: {
    agent: { value: "ID", required: true, help: "the agent to score" },
    "token-cost": { value: "N", help: "its mean tokens for a call, which no record holds" },
    from: { value: "TIME", help: "count only what was verified since then" },
    now: { value: "TIME", help: "the time of computing; later verifications do not count (default: the clock)" },
    format: { value: "FORMAT", choices: ["json", "text", "html"], help: "the record (default), a table, or charts" },
    out: { value: "FILE", help: "write here instead of printing" },
  },
  examples: [
    "crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900",
    "crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900 --format html --out frost.html",
  ],
  async run(paths, { agent, format, out, ...values }, io): Promise<ExitStatus> {
    if (out !== undefined) await refuseToReplaceLedger(out, paths);
    const now = timeArgument("--now", values.now) ?? Date.now();
    const tokenCost = numberArgument("--token-cost", values["token-cost"]);
    const scorer = reputationScorer({ agent, tokenCost, now, from: timeArgument("--from", values.from) });
    const { onFinding } = scorer;
    const { problems = [] } = await checkFiles(paths, { across: scorer, now, onFinding, onProgress: showProgress(io) });
    if (problems.length > 0) throw new InputError(problems.join("; "));

    const report = scorer.report();
    const write = (text: string): void => (out === undefined ? io.out(text) : writeFileAtomic(out, text));
    if (format === "html") write(reputationPage(report));
    else if (format === "text") write(reputationText(report));
    else if (report.record) {
      write(`${JSON.stringify(report.record, undefined, 2)}\n`);
      report.caveats.forEach(io.say);
    } else if (format === undefined) io.out(`${reputationText(report)}\n`);
    // Who asked for JSON gets no table in its place.
    else reputationText(report).split("\n").forEach(io.say);
    io.flush();
    if (!report.record) throw whatIsMissing(report, tokenCost);
    return 0;
  },
});

async function refuseToReplaceLedger(out: string, paths: readonly string[]): Promise<void> {
  const inputs = await findInputs(paths, () => undefined);
  refuseToOverwrite(
    out,
    inputs.map(({ path }) => path),
  );
}

function whatIsMissing({ figures }: ReputationReport, tokenCost: number | undefined): InputError {
  const missing = [...new Set(figures.flatMap((figure) => figure.missing ?? []))];
  const hint = tokenCost === undefined ? "Give the agent's mean tokens for a call as --token-cost N." : undefined;
  return new InputError(`no reputation record was written: it needs ${listOf(missing)}`, { hint });
}
