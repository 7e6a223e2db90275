import {
  REPUTATION_OPTIONS,
  reputationPage,
  type ReputationReport,
  reputationScorer,
  reputationText,
  summarize,
} from "@crossfoot/aap-verification/reputation";
import { scoreEvidence } from "@crossfoot/aap-verification/verify";
import { InputError, formatList, summaryLines } from "@crossfoot/core";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { findInputs } from "../../node/inputs.js";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { chooseFormat, outOption } from "../options.js";
import { deliver, toPrintableJson } from "../output.js";
import { buyerOptions, failIfContradicted, scorePaths } from "./scoring.js";

const WRITERS = { html: reputationPage, text: reputationText, report: toPrintableJson };

export default defineCommand({
  summary: "Compute an agent's reputation from a ledger",
  description:
    "Audits the ledger, then scores the agent's forecasts against what happened: Brier score, log score, skill and calibration, with the standard's seven scores. The default output is the standard's reputation record, which needs all seven; if an input is missing, the others are shown and the exit status is 2. The other formats need no token cost. The exit status is 1 if the ledger contradicts your questions.",
  operands: ["PATH…"],
  options: {
    ...toFlags(REPUTATION_OPTIONS, {
      agent: ["ID", "the agent to score, if the ledger has several"],
      tokenCost: ["N", "its mean tokens for a call, which only the efficiency score needs"],
      from: ["TIME", "count only what was verified since then; the whole ledger's score is shown too"],
      now: ["TIME", "the time of computing; later verifications do not count (default: the clock)"],
    }),
    ...buyerOptions,
    format: {
      value: "FORMAT",
      choices: ["json", "text", "html", "report"],
      help: "the record (default), a table, a page, or all the figures as JSON",
    },
    out: outOption,
    force: forceOption,
  },
  examples: [
    "crossfoot aap reputation ledger.jsonl --format text",
    "crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900",
    "crossfoot aap reputation seller/ --questions questions.csv --trust frost.pub --trust authority.pem --out frost.html",
  ],
  run: (paths, values, io) =>
    failIfContradicted(io, async () => {
      const { out, trust, agent, tokenCost, from, now } = values;
      if (out !== undefined) {
        // Not even --force may replace an input.
        const inputs = await findInputs(paths, () => undefined);
        const named = inputs.filter(({ path, walked }) => !walked || /\.(jsonl|ndjson)$/i.test(path));
        refuseToOverwrite(out, [...named.map(({ path }) => path), ...trust, values.questions]);
      }
      const options = { agent, tokenCost, from, now };
      const report = await scorePaths(paths, { ...values, options }, io, reputationScorer, scoreEvidence);
      const format = chooseFormat(values);
      if (format !== undefined && format !== "json") deliver(WRITERS[format](report), out, io, values);
      else if (report.record) deliver(toPrintableJson(report.record), out, io, values);
      else {
        // Who asked for JSON gets no table in its place.
        if (format === undefined) io.out(`${reputationText(report)}\n`);
        else reputationText(report).split("\n").forEach(io.say);
        io.flush();
        throw explainMissingInputs(report);
      }
      if (format !== "text" && (out !== undefined || format === undefined || format === "json"))
        summaryLines(summarize(report)).forEach(io.say);
      return 0;
    }),
});

function explainMissingInputs({ figures, basis }: ReputationReport): InputError {
  const missing = [...new Set(figures.flatMap((figure) => figure.missing ?? []))];
  const hint =
    basis.tokenCost === undefined
      ? "Give the agent's mean tokens for a call as --token-cost N, or use --format text for the scores alone."
      : "Use --format text for the scores alone.";
  return new InputError(`no reputation record was written: it needs ${formatList(missing)}`, { hint });
}
