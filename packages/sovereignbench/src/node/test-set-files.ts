import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, option, type OptionsOf, parseJson, requireOptions } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import {
  displayName,
  forEachRecord,
  readBytes,
  readChunks,
  readPieces,
  refuseToOverwrite,
  writeOutput,
} from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import type { TestRequest } from "../check/schema/index.js";
import { IMPORT_OPTIONS, type Imported, importSource } from "../test-set/import/import.js";
import { findTagNames } from "../test-set/import/parquet.js";
import { type ClassMap, classMapOption } from "../test-set/import/requests.js";
import { wrapBytes } from "../test-set/import/sources.js";

const IMPORT_FILE_OPTIONS = {
  ...IMPORT_OPTIONS,
  /** The labelled file, or `-` for standard input. */
  source: option.required(option.text),
  /** Where to write the test set. Nothing is written if there are bad rows and `skipBad` is not set. */
  out: option.required(option.text),
  /** A JSON or YAML file that holds a map. Entries of `map` go before it. */
  mapFile: option.text,
  /** Replace `out` if it holds something else. */
  force: option.flag,
};

export interface ImportFile extends OptionsOf<typeof IMPORT_FILE_OPTIONS> {}

const LARGEST_HELD = 2 ** 30;

/**
 * `importTestSet` from a file to a file. Whoever cannot read the source cannot read the test set.
 *
 * @example const { counts } = await importFile({ source: "test.conll", out: "requests.jsonl" });
 */
export async function importFile(options: ImportFile): Promise<Imported> {
  requireOptions("importFile", options, IMPORT_FILE_OPTIONS);
  const { source: path, out, mapFile, force, ...rest } = options;
  refuseToOverwrite(out, [path, mapFile]);
  const map = { ...(mapFile === undefined ? {} : await readMap(mapFile)), ...rest.map };
  const stats = path === "-" ? undefined : statSync(path, { throwIfNoEntry: false });
  const [name, whole] = [displayName(path), (): Uint8Array => readBytes(path, LARGEST_HELD)];
  // A pipe can be read only once, so it is held.
  const source = stats?.isFile()
    ? { name, whole, chunks: () => readChunks(path), pieces: () => readPieces(path) }
    : wrapBytes(whole(), name);
  const imported = await importSource(source, {
    ...rest,
    map,
    tagNames: rest.tagNames ?? (stats && readTagNames(path)),
  });
  if (imported.readLines) writeOutput(out, imported.readLines(), { force, mode: 0o600 | ((stats?.mode ?? 0) & 0o044) });
  return imported;
}

/** From the description that Hugging Face's `datasets` saves beside its files. Parquet has its own. */
function readTagNames(source: string): readonly string[] | undefined {
  const paths = ["dataset_info.json", "dataset_infos.json"].map((name) => join(dirname(source), name));
  const path = source.endsWith(".parquet") ? undefined : paths.find(existsSync);
  return path === undefined ? undefined : findTagNames(parseJson(decodeText(readBytes(path))));
}

async function readMap(path: string): Promise<ClassMap> {
  const maps: unknown[] = [];
  await forEachRecord(path, ({ value, faults }) => {
    const findings = faults.map((fault) => ({ file: path, ...fault }));
    if (findings.length > 0) throw new InputError(`${path} is not a usable map`, { reason: "invalid-input", findings });
    maps.push(value);
  });
  if (maps.length === 1 && classMapOption.accepts(maps[0])) return maps[0] as ClassMap;
  throw new InputError(`${path} must hold ${classMapOption.wanted}`, {
    reason: "invalid-input",
    hint: 'For example: {"person": "PERSON", "product": null}',
  });
}

interface WriteOptions {
  /** Replace a file that holds something else. */
  force?: boolean;
  /** The file's permissions, such as 0o600. */
  mode?: number;
}

/**
 * Writes requests as JSON Lines, and returns how many. A test set is frozen once a report has its hash, so a file that
 * holds anything else is replaced only with `force`.
 *
 * @example writeTestSet("requests.jsonl", generateRequests({ count: 1000 }));
 */
export function writeTestSet(path: string, requests: Iterable<TestRequest>, options: WriteOptions = {}): number {
  requireOptions("writeTestSet", options, { force: option.flag, mode: option.integer(0, 0o777) });
  let count = 0;
  function* formatLines(): Generator<string> {
    for (const request of requests) {
      count++;
      yield `${stringifyJson(request)}\n`;
    }
  }
  writeOutput(path, formatLines(), options);
  return count;
}
