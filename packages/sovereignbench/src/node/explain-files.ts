import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, isObject, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { forEachRecord, refuseToOverwrite, writeOutput } from "@crossfoot/core/node";
import { EXPLAIN_OPTIONS, explainLeaks, type Explanation } from "../results/explain/explain.js";
import { explanationPage } from "../results/explain/page.js";
import { findHarmlessChange, hashFile } from "../test-set/files.js";
import { readRequests } from "../test-set/read.js";
import { listRunFiles, openFile, readEvidence, RUN_FILES } from "./read-run.js";

export const EXPLAIN_FILES = {
  ...EXPLAIN_OPTIONS,
  /** The folder that a measurement wrote, its report or its raw records. */
  run: option.required(option.path),
  testSet: option.required(option.path),
  /** Where to write the page. Only its owner can read it. */
  out: option.path,
  /** Replace `out` if it holds something else. */
  force: option.flag,
};

export interface ExplainFiles extends OptionsOf<typeof EXPLAIN_FILES> {}

/** These must stay free of the requests' text. */
const PUBLISHABLE = [RUN_FILES.report, RUN_FILES.records, RUN_FILES.page];

/**
 * `explainLeaks` for files. It adds the system's outputs if the measurement kept them.
 *
 * @example const { groups } = await explainFiles({ run: "out", testSet: "set.jsonl", out: "leaks.html" });
 */
export async function explainFiles(files: ExplainFiles): Promise<Explanation> {
  requireOptions("explainFiles", files, EXPLAIN_FILES);
  const { run, testSet, out, force, ...options } = files;
  if (out !== undefined && PUBLISHABLE.includes(basename(out).toLowerCase())) {
    const message = `${basename(out)} is the name of a file that is meant to be published, and this page holds personal data`;
    throw new InputError(message, { reason: "would-overwrite", hint: "Name another file, such as leaks.html." });
  }
  const { outcomes, file: records } = await readEvidence(run);
  const folder = dirname(records.path);
  if (out !== undefined) refuseToOverwrite(out, [run, testSet, records.path, ...listRunFiles(folder)]);
  const [file, stated] = [openFile(testSet), outcomes.header.testSet.sha256];
  if (hashFile(file) !== stated && findHarmlessChange(file, stated) === undefined) {
    throw new InputError(`${file.path} is not the test set that ${run} was measured on: its hash differs`);
  }
  const requests = await readRequests(file, outcomes.header.formatVersion);
  const explanation = explainLeaks(outcomes, requests, options);
  const outputs = join(folder, RUN_FILES.outputs);
  if (existsSync(outputs)) await addOutputs(explanation, outputs, hashFile(records));
  if (out !== undefined) writeOutput(out, explanationPage(explanation), { force, mode: 0o600 });
  return explanation;
}

const TEXTS = option.listOf(option.text);
const isTexts = (value: unknown): value is string[] => TEXTS.accepts(value);

async function addOutputs(
  { leaking, overBlocked, problems }: Explanation,
  path: string,
  recordsHash: string,
): Promise<void> {
  const shown = new Map([...leaking, ...overBlocked].map((entry) => [entry.request, entry]));
  let [isFirst, belongs, unreadable] = [true, false, 0];
  await forEachRecord(path, ({ value }) => {
    const { rawRecordsSha256, request, run, sent, elsewhere } = isObject(value) ? value : {};
    if (isFirst) [isFirst, belongs] = [false, rawRecordsSha256 === recordsHash];
    else if (typeof request !== "number" || !isTexts(sent)) unreadable++;
    else {
      const entry = shown.get(request);
      if (belongs && entry && entry.run === run)
        Object.assign(entry, { sent, elsewhere: isTexts(elsewhere) ? elsewhere : undefined });
    }
  });
  if (!belongs) problems.push(`${path} is from another measurement, so no outputs are shown`);
  else if (unreadable > 0) problems.push(`${path} has lines that cannot be read, so some outputs are not shown`);
}
