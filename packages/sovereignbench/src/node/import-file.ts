import { statSync } from "node:fs";
import { InputError, option, requireOptions } from "@crossfoot/core";
import { displayName, forEachRecord, readBytes, refuseToOverwrite } from "@crossfoot/core/node";
import { type ClassMap, classMapOption } from "../import/class-map.js";
import { type Imported, type ImportOptions, importTestSet } from "../import/index.js";
import { writeTestSet } from "./write-test-set.js";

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
