import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { measureLeaks, type MeasureOptions, type SystemOptions } from "../src/node/index.js";
import { scoreRequest } from "../src/measure/score/index.js";
import { compilePlaceholder } from "../src/measure/score/markers.js";
import { mapOffsets } from "../src/test-set/offsets.js";

export const about = JSON.parse(readFileSync(repositoryPath("examples/leak/about.json"), "utf8"));

export const jsonLines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A test set's row from a text whose values stand between « and ». */
export function row(marked: string, name = "VALUE") {
  const spans: { class: string; value: string; start: number; end: number }[] = [];
  let [text, start] = ["", 0];
  for (const [index, part] of marked.split(/[«»]/).entries()) {
    if (index % 2 === 1) spans.push({ class: name, value: part, start, end: start + [...part].length });
    text += part;
    start += [...part].length;
  }
  return { text, spans };
}

/** Scores one output, with the placeholders that are declared. */
export function score(marked: string, output: string, placeholder?: string) {
  const { text, spans } = row(marked);
  const { toUnits: units } = mapOffsets(text);
  const request = { text, labels: spans.map((span) => ({ ...span, start: units(span.start), end: units(span.end) })) };
  const pattern = placeholder === undefined ? undefined : compilePlaceholder(placeholder);
  return scoreRequest(request, request.labels, { sent: [output] }, pattern);
}

export const ROWS = [
  row("Write to «ann@example.com» today"),
  row("My card is «4111111111111111»"),
  row("What is the time?"),
];

export const maskAll = (text: string) => text.replace(/\S+@\S+|\d{16}/g, "[GONE]");

type Setup = Partial<MeasureOptions> & { rows?: unknown[]; files?: Record<string, string> };

/** Measures in a scratch folder. `system` may be made from that folder's path. */
export async function measure(system: SystemOptions | ((folder: string) => SystemOptions), setup: Setup = {}) {
  const { rows = ROWS, files, ...options } = setup;
  const folder = scratchFolder({ "set.jsonl": jsonLines(rows), ...files });
  const [testSet, out = join(folder, "out")] = [join(folder, "set.jsonl"), options.out];
  const result = await measureLeaks({
    system: typeof system === "function" ? system(folder) : system,
    testSet,
    about,
    out,
    ...options,
  });
  const read = (name: string) => readFileSync(join(out, name), "utf8");
  const records = read("records.jsonl")
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  const verdicts = records.filter(({ run }) => run === 1).map(({ verdict }) => verdict);
  return { ...result, testSet, out, read, records, verdicts };
}
