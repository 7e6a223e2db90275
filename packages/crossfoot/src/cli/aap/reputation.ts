import { methodsNamed } from "@crossfoot/aap-verification/methods";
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
import { jsonOf } from "../output.js";
import { showProgress } from "../report.js";
import { itemsOf, orderOf } from "./shared.js";

export default defineCommand({
  summary: "Compute an agent's reputation from a ledger",
  description:
    "Audits the ledger, then scores the agent's forecasts against what happened: Brier score, log score, skill over the base rate and calibration, with the standard's seven scores. The default output is the standard's reputation record, which needs all seven; if an input is missing, the others are shown and the exit status is 2. The other formats need no token cost.",
  operands: ["PATH…"],
  options: {
    agent: { value: "ID", help: "the agent to score, if the ledger has several" },
    methods: { value: "NAME,…", multiple: true, help: "v1, or methods by name, in place of the defaults" },
    "token-cost": { value: "N", help: "its mean tokens for a call, which only the efficiency score needs" },
    from: { value: "TIME", help: "count only what was verified since then" },
    now: { value: "TIME", help: "the time of computing; later verifications do not count (default: the clock)" },
    format: {
      value: "FORMAT",
      choices: ["json", "text", "html", "report"],
      help: "the record (default), a table, a page, or all the figures as JSON",
    },
    out: { value: "FILE", help: "write here instead of printing" },
  },
  examples: [
    "crossfoot aap reputation ledger.jsonl --format text",
    "crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900",
    "crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900 --format html --out frost.html",
  ],
  async run(paths, { agent, format, out, ...values }, io): Promise<ExitStatus> {
    if (out !== undefined) await refuseToReplaceLedger(out, paths);
    const now = timeArgument("--now", values.now) ?? Date.now();
    const tokenCost = numberArgument("--token-cost", values["token-cost"]);
    const methods = methodsNamed(itemsOf(values.methods));
    const scorer = reputationScorer({
      agent,
      tokenCost,
      now,
      from: timeArgument("--from", values.from),
      methods,
      order: orderOf(paths),
    });
    const { onFinding } = scorer;
    const { problems = [] } = await checkFiles(paths, { across: scorer, now, onFinding, onProgress: showProgress(io) });
    if (problems.length > 0) throw new InputError(problems.join("; "));

    const report = scorer.report();
    const write = (text: string): void => (out === undefined ? io.out(text) : writeFileAtomic(out, text));
    if (format === "html" || format === "text" || format === "report") {
      write({ html: reputationPage, text: reputationText, report: jsonOf }[format](report));
      return 0;
    }
    if (report.record) {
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
  const hint =
    tokenCost === undefined
      ? "Give the agent's mean tokens for a call as --token-cost N, or use --format text for the scores alone."
      : undefined;
  return new InputError(`no reputation record was written: it needs ${listOf(missing)}`, { hint });
}
