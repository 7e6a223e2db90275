import { countOf, listOf } from "@crossfoot/core";
import { interruptible } from "@crossfoot/core/node/run";
import { type Measurement, measureLeaks } from "@crossfoot/sovereignbench/node";
import { describeFigures } from "@crossfoot/sovereignbench/report";
import { integerArgument, numberArgument, timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { measureSamples } from "./samples.js";
import { headed, listArgument } from "./shared.js";
import { filterOptions, gatewayOptions, systemOf, systemOptions } from "./system-options.js";

export default defineCommand({
  summary: "Measure how often a filter or a gateway leaks",
  description:
    'Sends a labelled test set through the system, scores what it would send on, and writes report.json, records.jsonl and report.html. Name the system with one of --module, --command, --outputs or --gateway. A filter may also answer {"spans": [{"start", "end"}]}, {"blocked": true} or {"fallback": true}. After an interruption, the same command goes on where it stopped. The exit status is 1 if requests got no real answer or the standard admits no report. A high leak rate does not change it: use leak gate for that.',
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
    ...systemOptions,
    ...filterOptions,
    "keep-outputs": { help: "also write what the system sent on, leaks included, for leak explain" },
    classes: { value: "A,B", multiple: true, help: "the classes to protect (default: all in the test set)" },
    placeholder: {
      value: "REGEX",
      help: "what the filter puts in place of a value (default: learnt from its outputs)",
    },
    runs: { value: "N", help: "how many runs (default and least: 3)" },
    timeout: { value: "SECONDS", help: "for one call (default: 30)" },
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
    const seconds = numberArgument("--timeout", values.timeout, { min: 0.001, max: 86_400 });
    const report = await openReport(values, io);
    const job = (): Promise<Measurement> =>
      measureLeaks({
        system: systemOf(values),
        testSet: values["test-set"],
        about: values.about,
        out: values.out,
        classes: listArgument(values.classes),
        placeholder: values.placeholder,
        keepOutputs: values["keep-outputs"],
        runs: integerArgument("--runs", values.runs, { min: 3, max: 1000 }),
        timeoutMs: seconds && seconds * 1000,
        concurrency: integerArgument("--concurrency", values.concurrency, { min: 1, max: 256 }),
        now: timeArgument("--now", values.now),
        onProgress: (done, total) => io.progress(`Measured ${done} of ${total} requests`),
        onNotice: io.say,
      });
    const measurement = await interruptible(job, () => io.say("Interrupted. The same command goes on from here."));
    const { findings, figures, protectedClasses, requests, placeholder, resumed, written } = measurement;
    findings.forEach(report.add);
    const data = { figures, protectedClasses, requests, placeholder: placeholder?.source, resumed, written };
    const records = (requests.total - requests.outOfScope) * figures.runs.length;
    return report.close({ files: 1, records }, { notes: notesOn(measurement, values.about !== undefined), data });
  },
});

function notesOn({ figures, protectedClasses, requests, written }: Measurement, isDeclared: boolean): string[] {
  const leftOut =
    requests.outOfScope > 0 ? `; ${countOf(requests.outOfScope, "request")} with only other classes left out` : "";
  return [
    ...headed([...describeFigures(figures), ["Classes", protectedClasses.join(", ") + leftOut]]),
    "",
    `Wrote ${listOf(written)}.`,
    ...(isDeclared ? [] : ["For a report.json, add --about FILE. crossfoot leak about writes one to fill in."]),
  ];
}
