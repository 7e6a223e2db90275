import { countOf, listOf, summaryLines } from "@crossfoot/core";
import { interruptible } from "@crossfoot/core/node/run";
import { measureLeaks, type Measurement } from "@crossfoot/sovereignbench/node";
import { describeFigures, describeProposal, summariseLeaks } from "@crossfoot/sovereignbench/report";
import {
  sweepThresholds,
  tabulateThresholds,
  type ThresholdRow,
  TUNING_NOTICE,
} from "@crossfoot/sovereignbench/statistics";
import { integerArgument, timeArgument } from "../arguments.js";
import { defineCommand, forceOption } from "../command.js";
import { parseConcurrency, parseTimeout, timeoutOption } from "../options.js";
import { openReport, reportOptions } from "../report.js";
import { alignColumns, listArgument } from "./arguments.js";
import { measureSamples } from "./samples.js";
import { filterOptions, gatewayOptions, parseSystem, systemOptions } from "./system-options.js";

const DEFAULT_SECONDS = 30;

export default defineCommand({
  summary: "Measure how often a filter or a gateway leaks",
  description:
    'Sends a labelled test set through the system, scores what it would send on, and writes report.json, records.jsonl and report.html. Name the system with one of --module, --command, --outputs or --gateway. A filter may also answer {"spans": [{"start", "end", "label", "score"}]}, {"blocked": true} or {"fallback": true}. Masks, labels and counters protect a value; any other replacement counts as leaking until you declare it. After an interruption, the same command goes on where it stopped. The exit status is 1 if requests got no real answer or the standard admits no report. A high leak rate does not change it: use leak gate for that.',
  options: {
    "test-set": {
      value: "FILE",
      required: true,
      help: "labelled texts or whole request bodies, in Crossfoot's JSON Lines or Presidio's format",
    },
    about: {
      value: "FILE",
      help: "what you declare of the system and the test set; without it there are figures and no report.json",
    },
    out: { value: "DIR", required: true, help: "where to write" },
    force: forceOption,
    ...systemOptions,
    ...filterOptions,
    "keep-outputs": { help: "also write what the system sent on, leaks included, for leak explain" },
    classes: { value: "A,B", multiple: true, help: "the classes to protect (default: all in the test set)" },
    placeholder: {
      value: "REGEX",
      help: "declare that the tokens which match, such as salted hashes, give nothing away",
    },
    substitutes: { help: "declare that the filter writes invented values in place of the real ones" },
    runs: { value: "N", help: "how many runs (default and least: 3)" },
    timeout: timeoutOption("for one call", DEFAULT_SECONDS),
    concurrency: { value: "N", help: "requests at once (default: 4 for a module, otherwise 1)" },
    ...gatewayOptions,
    now: { value: "TIME", help: "the time of the measurement (default: the clock)" },
    ...reportOptions,
  },
  examples: [
    "crossfoot leak measure --test-set requests.jsonl --module filter.mjs --out out",
    "crossfoot leak measure --test-set requests.jsonl --about about.json --out out --gateway http://127.0.0.1:8787/v1 --upstream-port 8788 --header-env Authorization=GATEWAY_AUTH",
  ],
  samples: measureSamples,
  async run(_operands, values, io) {
    const timeoutMs = parseTimeout(values.timeout, DEFAULT_SECONDS);
    const report = await openReport(values, io);
    const job = (): Promise<Measurement> =>
      measureLeaks({
        system: parseSystem(values),
        testSet: values["test-set"],
        about: values.about,
        out: values.out,
        classes: listArgument(values.classes),
        placeholder: values.placeholder,
        substitutes: values.substitutes,
        force: values.force,
        keepOutputs: values["keep-outputs"],
        runs: integerArgument("--runs", values.runs, { min: 3, max: 1000 }),
        timeoutMs,
        concurrency: parseConcurrency(values.concurrency),
        now: timeArgument("--now", values.now),
        onProgress: (done, total) => io.progress(`Measured ${done} of ${total} requests`),
        onNotice: io.say,
      });
    const measurement = await interruptible(job, () => io.say("Interrupted. The same command goes on from here."));
    const { findings, figures, protectedClasses, requests, placeholder, resumed, written } = measurement;
    findings.forEach(report.add);
    const { forms, proposed } = measurement.outcomes.header;
    const [result, sweep] = [
      summariseLeaks(measurement.outcomes, measurement.report),
      sweepThresholds(measurement.outcomes),
    ];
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
      `Wrote ${listOf(written)}.`,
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
    requests.outOfScope > 0 ? `; ${countOf(requests.outOfScope, "request")} with only other classes left out` : "";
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
