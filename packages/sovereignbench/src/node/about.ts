import { basename } from "node:path";
import { InputError, option, optionError, type OptionsOf, requireOptions, usable } from "@crossfoot/core";
import { sha256Hex } from "@crossfoot/core/hash";
import { readRecord, writeOutput } from "@crossfoot/core/node";
import { aboutKind, countsKind } from "../check/kinds.js";
import type { About } from "../check/schema/index.js";
import { readRawRecords } from "../measure/records.js";
import { buildLeakReport, type Built, toBasis } from "../measure/report.js";
import { hashFile } from "../test-set/files.js";
import { inferLanguage } from "../test-set/generate/languages.js";
import { readRequests } from "../test-set/read.js";
import { openFile } from "./read-run.js";

/** The declarations, from a file or as they are given. Throws an `InputError` unless they are complete. */
export async function loadAbout(about: string | About): Promise<About> {
  return typeof about === "string" ? readRecord(about, aboutKind) : usable(aboutKind, about);
}

/**
 * Writes an about file in which each declaration is a question that starts with TODO. A measurement refuses the file
 * until all are answered. With `testSet`, its name and languages are filled in. Only `force` replaces a file.
 *
 * @example await writeAbout("about.json", { testSet: "requests.jsonl" });
 */
export async function writeAbout(path: string, options: { testSet?: string; force?: boolean } = {}): Promise<void> {
  requireOptions("writeAbout", options, { testSet: option.text, force: option.flag });
  const { testSet, force } = options;
  const requests = testSet === undefined ? [] : await readRequests(openFile(testSet));
  const languages = new Set(requests.map(({ language, id }) => language ?? inferLanguage(id)));
  const template = {
    system: {
      name: "TODO: the filter or gateway",
      version: "TODO: its release number",
      build: "TODO: the commit or build that you measure",
      channel: "TODO: release or development",
      configuration: "TODO: every setting that affects what is masked",
    },
    testSet: {
      name: testSet === undefined || testSet === "-" ? "TODO: what the test set is known as" : basename(testSet),
      languages:
        languages.size === 0 || languages.has(undefined)
          ? ["TODO: each language of its requests, such as en"]
          : [...languages].sort(),
      origin: "TODO: synthetic, real or mixed",
      frozenBeforeMeasurement: "TODO: true if the set was final before the first run, or false (without quotes)",
      usedForTuning: "TODO: true if the system was adjusted with this set in view, or false (without quotes)",
    },
    provenance: {
      evaluatedBy: "TODO: who takes the measurement",
      independent: "TODO: false if you make the system, or true (without quotes)",
    },
  };
  writeOutput(path, `${JSON.stringify(template, null, 2)}\n`, { force });
}

export const aboutOption = option.either(option.path, option.typed<About>(option.object));

export const REPORT_FILES = {
  /** The declarations, or the path of their file. */
  about: option.required(aboutOption),
  /** Raw records in any format. Crossfoot's own need no `counts` and no `testSet`. */
  records: option.required(option.path),
  counts: option.path,
  /** In any format: it is only hashed. */
  testSet: option.path,
};

/**
 * Builds a report from records and counts that exist already.
 *
 * @example const { report } = await reportFromFiles({ about: "about.json", records: "out/records.jsonl" });
 */
export async function reportFromFiles(files: OptionsOf<typeof REPORT_FILES>): Promise<Built> {
  requireOptions("reportFromFiles", files, REPORT_FILES);
  const about = await loadAbout(files.about);
  const file = openFile(files.records);
  const [name, rawRecordsSha256] = [file.path, hashFile(file)];
  if (rawRecordsSha256 === sha256Hex("")) throw new InputError(`${name} is empty`);
  const testSetHash = files.testSet === undefined ? undefined : hashFile(openFile(files.testSet));
  const records = await readRawRecords(file);
  if (records) {
    const { testSet } = records.header;
    if (files.counts !== undefined) throw optionError(`${name} holds its own counts, so leave out --counts`);
    if (testSetHash !== undefined && testSetHash !== testSet.sha256)
      throw new InputError(`${name} comes from another test set than ${files.testSet ?? ""}`);
    return buildLeakReport(about, toBasis(records, rawRecordsSha256));
  }
  if (files.counts === undefined || testSetHash === undefined) {
    throw optionError(
      `${name} is not in Crossfoot's format, so the report needs --counts and --test-set`,
      "See crossfoot leak report --help.",
    );
  }
  const counts = await readRecord(files.counts, countsKind);
  return buildLeakReport(about, { ...counts, testSet: { sha256: testSetHash }, rawRecordsSha256 });
}
