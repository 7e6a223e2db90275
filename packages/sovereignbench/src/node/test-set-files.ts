import { statSync } from "node:fs";
import { InputError, option, requireOptions } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { displayName, forEachRecord, readBytes, refuseToOverwrite, writeOutput } from "@crossfoot/core/node";
import type { TestRequest } from "../check/schema/index.js";
import { type Imported, type ImportOptions, importTestSet } from "../test-set/import/index.js";
import { type ClassMap, classMapOption } from "../test-set/import/requests.js";

export interface ImportFile extends Omit<ImportOptions, "name"> {
  /** The labelled file, or `-` for standard input. */
  source: string;
  /** Where to write the test set. Nothing is written if there are bad rows and `skipBad` is not set. */
  out: string;
  /** A JSON or YAML file that holds a map. Entries of `map` go before it. */
  mapFile?: string;
  /** Replace `out` if it holds something else. */
  force?: boolean;
}

const LARGEST_SOURCE = 2 ** 30;

/**
 * `importTestSet` from a file to a file. Whoever cannot read the source cannot read the test set.
 *
 * @example const { counts } = await importFile({ source: "test.conll", out: "requests.jsonl" });
 */
export async function importFile(options: ImportFile): Promise<Imported> {
  const path = option.required(option.text);
  requireOptions("importFile", options, {
    ...{ source: path, out: path, mapFile: option.text, force: option.flag, map: classMapOption },
    ...{ from: option.any, textField: option.any, skipBad: option.any },
  });
  const { source, out, mapFile, force, ...rest } = options;
  refuseToOverwrite(out, [source, mapFile]);
  const map = { ...(mapFile === undefined ? {} : await readMap(mapFile)), ...rest.map };
  const imported = await importTestSet(readBytes(source, LARGEST_SOURCE), { ...rest, map, name: displayName(source) });
  const mode = source === "-" ? 0o600 : 0o600 | (statSync(source).mode & 0o044);
  if (imported.requests) writeTestSet(out, imported.requests, { force, mode });
  return imported;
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

export interface WriteOptions {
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
