import { formatCount, formatList, pickOptions, summaryLines } from "@crossfoot/core";
import { runInterruptibly } from "@crossfoot/core/node/run";
import { alignColumns } from "@crossfoot/core/report";
import { MEASURE_OPTIONS, measureLeaks, type Measurement } from "@crossfoot/sovereignbench/node";
import { describeFigures, describeProposal, summarizeLeaks } from "@crossfoot/sovereignbench/report";
import {
  sweepThresholds,
  tabulateThresholds,
  type ThresholdRow,
  TUNING_NOTICE,
} from "@crossfoot/sovereignbench/statistics";
import { defineCommand, forceOption } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { concurrencyFlag, timeoutFlag } from "../options.js";
import { openReport, reportOptions } from "../report.js";
import { measureSamples } from "./options.js";
import { filterFlags, gatewayFlags, parseSystem, systemFlags } from "./system-options.js";

export default defineCommand({
  summary: "Measure how often a filter or a gateway leaks",
  description:
    'Sends a labelled test set through the system, scores what it would send on, and writes report.json, records.jsonl and report.html. Name the system with one of --module, --command, --outputs or --gateway. A filter may also answer {"spans": [{"start", "end", "label", "score"}]}, {"blocked": true} or {"fallback": true}. Masks, labels and counters protect a value; any other replacement counts as leaking until you declare it. After an interruption, the same command goes on where it stopped. The exit status is 1 if requests got no real answer or the standard admits no report. A high leak rate does not change it: use leak gate for that.',
  options: {
    ...toFlags(MEASURE_OPTIONS, {
      testSet: ["FILE", "labelled texts or whole request bodies, in Crossfoot's JSON Lines or Presidio's format"],
      about: [
        "FILE",
        "what you declare of the system and the test set; without it there are figures and no report.json",
      ],
      out: ["DIR", "where to write"],
    }),
    force: forceOption,
    ...systemFlags,
    ...filterFlags,
    ...toFlags(MEASURE_OPTIONS, {
      keepOutputs: "also write what the system sent on, leaks included, for leak explain",
      classes: ["A,B", "the classes to protect (default: all in the test set)"],
      placeholder: ["REGEX", "declare that the tokens which match, such as salted hashes, give nothing away"],
      substitutes: "declare that the filter writes invented values in place of the real ones",
      runs: ["N", "how many runs (default and least: 3)"],
    }),
    timeoutMs: timeoutFlag("for one call", 30),
    concurrency: concurrencyFlag("requests at once (default: 4 for a module, otherwise 1)"),
    ...gatewayFlags,
    now: toFlag(MEASURE_OPTIONS.now, ["TIME", "the time of the measurement (default: the clock)"]),
    ...reportOptions,
  },
  examples: [
    "crossfoot leak measure --test-set requests.jsonl --module filter.mjs --out out",
    "crossfoot leak measure --test-set requests.jsonl --about about.json --out out --gateway http://127.0.0.1:8787/v1 --upstream-port 8788 --header-env Authorization=GATEWAY_AUTH",
  ],
  samples: measureSamples,
  async run(_operands, values, io) {
    const report = await openReport(values, io);
    const job = (): Promise<Measurement> =>
      measureLeaks({
        ...pickOptions(MEASURE_OPTIONS, values),
        system: parseSystem(values),
        onProgress: (done, total) => io.progress(`Measured ${done} of ${total} requests`),
        onNotice: io.say,
      });
    const measurement = await runInterruptibly(job, () => io.say("Interrupted. The same command goes on from here."));
    const { findings, figures, protectedClasses, requests, placeholder, resumed, written } = measurement;
    findings.forEach(report.add);
    const { forms, proposed } = measurement.outcomes.header;
    const result = summarizeLeaks(measurement.outcomes, measurement.report);
    const sweep = sweepThresholds(measurement.outcomes);
    const thresholds = sweep.length > 0 ? sweep : undefined;
    const data = {
      result,
      figures,
      thresholds,
      protectedClasses,
      requests,
      placeholder: placeholder?.source ?? null,
      forms,
      proposed,
      resumed,
      written,
    };
    const notes = [
      ...describeMeasurement(measurement),
      ...describeSweep(sweep, values.out),
      ...summaryLines(result),
      "",
      `Wrote ${formatList(written)}.`,
    ];
    if (proposed) notes.push(`To measure into ${values.out} again, add --force.`);
    if (values.about === undefined)
      notes.push("For a report.json, add --about FILE. crossfoot leak about writes one to fill in.");
    const records = (requests.total - requests.outOfScope) * figures.runs.length;
    return report.close({ files: 1, records }, { notes, data });
  },
});

function describeMeasurement({ figures, protectedClasses, requests, outcomes }: Measurement): string[] {
  const leftOut =
    requests.outOfScope > 0 ? `; ${formatCount(requests.outOfScope, "request")} with only other classes left out` : "";
  const classes = ["Classes", protectedClasses.join(", ") + leftOut] as const;
  return [...alignColumns([...describeFigures(figures), ...describeProposal(outcomes.header), classes]), ""];
}

function describeSweep(sweep: readonly ThresholdRow[], out: string): string[] {
  const [overall] = tabulateThresholds(sweep);
  if (!overall) return [];
  return [
    ...alignColumns(overall.rows),
    TUNING_NOTICE,
    `crossfoot leak thresholds ${out} gives each class and label.`,
    "",
  ];
}
