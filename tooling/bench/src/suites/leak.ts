import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateRequests } from "@crossfoot/sovereignbench/generate";
import { learnPlaceholders, parseTestSet, type Request, scoreRequest } from "@crossfoot/sovereignbench/score";
import {
  executable,
  peakMemory,
  printTable,
  repositoryPath,
  type Suite,
  timeCalls,
  timeProcesses,
} from "../measure.js";

/** The least that a scorer could do: parse each raw record and write it again. */
const BASELINE = `
const { readFileSync, writeFileSync } = require("node:fs");
const lines = readFileSync(process.argv[1], "utf8").trimEnd().split("\\n");
writeFileSync(process.argv[2], lines.map((line) => JSON.stringify(JSON.parse(line))).join("\\n"));`;

const suite: Suite = async ({ scratch, scale }) => {
  await manyRequests(scratch, 100_000 * scale);
  await longPrompts();
  await manyLabels();
};
export default suite;

async function manyRequests(scratch: string, count: number): Promise<void> {
  const [testSet, out] = [join(scratch, "requests.jsonl"), join(scratch, "out")];
  writeFileSync(testSet, Array.from(generateRequests({ count }), (request) => `${JSON.stringify(request)}\n`).join(""));
  const examples = [
    "--about",
    repositoryPath("examples/leak/about.json"),
    "--module",
    repositoryPath("examples/leak/toy-filter.mjs"),
  ];
  const measure = { args: [executable, "leak", "measure", "--test-set", testSet, "--out", out, ...examples] };
  const megabytes = peakMemory(measure);
  const records = join(out, "records.jsonl");
  const written = readFileSync(records, "utf8").trimEnd().split("\n").length - 1;
  if (written !== 3 * count) throw new Error(`${written} records were written, not ${3 * count}`);
  const verify = {
    args: [executable, "leak", "verify", join(out, "report.json"), "--records", records, "--test-set", testSet],
  };
  const ms = await timeProcesses(
    { baseline: { args: ["-e", BASELINE, records, join(scratch, "copy.jsonl")] }, measure, verify },
    2,
  );
  printTable(
    `${count.toLocaleString("en")} requests in three runs, the toy filter's own time included`,
    ["Job", "ms", "Times the baseline", "Peak MB"],
    [
      ["Parse and write the raw records", ms.baseline, 1, ""],
      ["leak measure", ms.measure, ms.measure / ms.baseline, megabytes],
      ["leak verify", ms.verify, ms.verify / ms.baseline, peakMemory(verify)],
    ],
  );
}

/** One for each way of aligning. */
const REPLACEMENTS: Record<string, (value: string, index: number) => string> = {
  Placeholders: (_, index) => `[VALUE_${index}]`,
  Masks: (value) => "*".repeat(value.length),
  Deletion: () => "",
};

/** Generated requests joined into one, and its output with nine values in ten replaced. */
function longPrompt(
  size: number,
  replace: (value: string, index: number) => string,
): { request: Request; output: string } {
  const labels: Request["labels"][number][] = [];
  let text = "";
  for (const { text: part = "", spans } of generateRequests({ count: size })) {
    for (const { class: name, value } of spans) {
      const start = text.length + part.indexOf(value);
      labels.push({ class: name, start, end: start + value.length });
    }
    if ((text += `${part}\n`).length >= size) break;
  }
  const parts = labels.map(({ start, end }, index) => {
    const value = text.slice(start, end);
    return text.slice(labels[index - 1]?.end, start) + (index % 10 === 9 ? value : replace(value, index));
  });
  return { request: { text, labels }, output: parts.join("") + text.slice(labels.at(-1)?.end) };
}

async function longPrompts(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [name, replace] of Object.entries(REPLACEMENTS)) {
    const scoring = (size: number, repeats: number) => {
      const sample = longPrompt(size, replace);
      return () => {
        for (let count = 0; count < repeats; count++) {
          scoreRequest(sample.request, sample.request.labels, { sent: [sample.output] }, learnPlaceholders([sample]));
        }
      };
    };
    const ms = await timeCalls({ short: scoring(10_000, 20), long: scoring(100_000, 2) });
    rows.push([name, ms.short / 20, ms.long / 2, (10 * ms.long) / ms.short]);
  }
  printTable(
    "One long prompt, learning its placeholders included",
    ["Filter", "10 KB, ms", "100 KB, ms", "Ratio"],
    rows,
  );
}

/** Reading is asynchronous, so this takes the best of a few single readings. */
async function manyLabels(): Promise<void> {
  const msFor = async (count: number): Promise<number> => {
    const values = Array.from({ length: count }, (_, index) => `user${index}@example.com`);
    const row = { text: values.join(" and "), spans: values.map((value) => ({ class: "EMAIL_ADDRESS", value })) };
    const bytes = Buffer.from(`${JSON.stringify(row)}\n`);
    let best = Infinity;
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      await parseTestSet(bytes);
      best = Math.min(best, performance.now() - start);
    }
    return best;
  };
  const [few, many] = [await msFor(1000), await msFor(10_000)];
  printTable(
    "Reading one request whose labels have no offsets",
    ["1,000 labels, ms", "10,000 labels, ms", "Ratio"],
    [[few, many, many / few]],
  );
}
