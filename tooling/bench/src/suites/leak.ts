import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generateRequests } from "@crossfoot/sovereignbench/generate";
import * as ourScorer from "@crossfoot/sovereignbench/score";
import {
  executable,
  peakMemory,
  printTable,
  type Process,
  repositoryPath,
  type Suite,
  timeCalls,
  timeProcesses,
} from "../measure.js";

/** The least that a scorer could do: parse each raw record and write it again. */
const PARSE_AND_WRITE = `
const { readFileSync, writeFileSync } = require("node:fs");
const lines = readFileSync(process.argv[1], "utf8").trimEnd().split("\\n");
writeFileSync(process.argv[2], lines.map((line) => JSON.stringify(JSON.parse(line))).join("\\n"));`;

type Request = ourScorer.Request;

/** The executable of another build, which is then timed in turn with this one. */
const baseline = process.env.CROSSFOOT_BASELINE;

const suite: Suite = async ({ scratch, scale }) => {
  await manyRequests(scratch, 100_000 * scale);
  await hashesAndTags(scratch, 20_000 * scale);
  await longPrompts();
  await manyLabels();
};
export default suite;

async function manyRequests(scratch: string, count: number): Promise<void> {
  const testSet = join(scratch, "requests.jsonl");
  writeFileSync(testSet, Array.from(generateRequests({ count }), (request) => `${JSON.stringify(request)}\n`).join(""));
  const examples = [
    ...["--about", repositoryPath("examples/leak/about.json")],
    ...["--module", repositoryPath("examples/leak/toy-filter.mjs")],
  ];
  const parsePiece = (out: string): string => join(scratch, out, "records.jsonl");
  const jobsOf = (program: string, out: string, suffix = ""): Record<string, Process> => ({
    [`leak measure${suffix}`]: {
      args: [program, "leak", "measure", "--test-set", testSet, "--out", join(scratch, out), ...examples, "--force"],
    },
    [`leak verify${suffix}`]: {
      args: [
        program,
        "leak",
        "verify",
        join(scratch, out, "report.json"),
        "--records",
        parsePiece(out),
        "--test-set",
        testSet,
      ],
    },
  });
  const jobs = { ...jobsOf(executable, "out"), ...(baseline && jobsOf(baseline, "other", ", baseline build")) };
  const megabytes = Object.values(jobs).map(peakMemory);
  const written = readFileSync(parsePiece("out"), "utf8").trimEnd().split("\n").length - 1;
  if (written !== 3 * count) throw new Error(`${written} records were written, not ${3 * count}`);
  const least = { args: ["-e", PARSE_AND_WRITE, parsePiece("out"), join(scratch, "copy.jsonl")] };
  const ms = await timeProcesses<string>({ least, ...jobs }, 3);
  const timesOf = (name: string): number[] => [ms[name] ?? NaN, (ms[name] ?? NaN) / (ms.least ?? NaN)];
  printTable(
    `${count.toLocaleString("en")} requests in three runs, the toy filter's own time included`,
    ["Job", "ms", "Times the first row", "Peak MB"],
    [
      ["Parse and write the raw records", ...timesOf("least"), ""],
      ...Object.keys(jobs).map((name, at) => [name, ...timesOf(name), megabytes[at] ?? NaN]),
    ],
  );
}

/** Recorded outputs, so that no filter's own time is counted. */
async function hashesAndTags(scratch: string, count: number): Promise<void> {
  const rows = [...generateRequests({ count })];
  const testSet = join(scratch, "tokens.jsonl");
  writeFileSync(testSet, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  const measure = (name: string, write: (value: string, kind: string) => string, ...flags: string[]): Process => {
    const lines = rows.map(({ text = "", spans }) => {
      const sent = spans.reduce((rest, span) => rest.replace(span.value, write(span.value, span.class)), text);
      return `${JSON.stringify({ text: sent })}\n`;
    });
    const outputs = join(scratch, `${name}.jsonl`);
    writeFileSync(outputs, lines.join("").repeat(3));
    const args = ["--test-set", testSet, "--outputs", outputs, "--out", join(scratch, name), "--force", ...flags];
    return { args: [executable, "leak", "measure", ...args] };
  };
  const hash = (value: string): string => createHash("sha256").update(`salt${value}`).digest("hex");
  const ms = await timeProcesses(
    {
      tags: measure("tags", (_, kind) => `<${kind}>`),
      hashes: measure("hashes", hash, "--placeholder", "[0-9a-f]{64}"),
    },
    3,
  );
  printTable(
    `leak measure on the recorded outputs of ${count.toLocaleString("en")} requests`,
    ["Tags, ms", "Declared hashes, ms", "Ratio"],
    [[ms.tags, ms.hashes, ms.hashes / ms.tags]],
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
  const scorers = new Map([["", ourScorer]]);
  if (baseline) {
    const path = createRequire(baseline).resolve("@crossfoot/sovereignbench/score");
    scorers.set(", baseline build", (await import(pathToFileURL(path).href)) as typeof ourScorer);
  }
  const rows: (string | number)[][] = [];
  for (const [name, replace] of Object.entries(REPLACEMENTS)) {
    const calls: Record<string, () => void> = {};
    for (const [size, repeats] of [
      [10_000, 20],
      [100_000, 2],
    ] as const) {
      const sample = longPrompt(size, replace);
      for (const [build, { learnPlaceholders, scoreRequest }] of scorers) {
        calls[`${size}${build}`] = () => {
          for (let count = 0; count < repeats; count++)
            scoreRequest(sample.request, sample.request.labels, { sent: [sample.output] }, learnPlaceholders([sample]));
        };
      }
    }
    const ms = await timeCalls(calls);
    for (const build of scorers.keys()) {
      const [short, long] = [(ms[`10000${build}`] ?? NaN) / 20, (ms[`100000${build}`] ?? NaN) / 2];
      rows.push([name + build, short, long, long / short]);
    }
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
      await ourScorer.parseTestSet(bytes);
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
