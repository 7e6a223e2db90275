import { randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, readSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { InputError, option, type OptionsOf, parseJson, requireOptions } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import {
  forEachRecord,
  readBytes,
  refuseToOverwrite,
  withFileErrors,
  writeFully,
  writeOutput,
} from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import type { TestRequest } from "../check/schema/index.js";
import { requireSound } from "../test-set/files.js";
import type { Spool } from "../test-set/import/builder.js";
import { type ClassMap, classMapOption } from "../test-set/import/classes.js";
import { IMPORT_OPTIONS, importRows, type ImportSummary } from "../test-set/import/import.js";
import { findTagNames } from "../test-set/import/parquet.js";
import { openFile } from "./read-run.js";

export const IMPORT_FILE_OPTIONS = {
  ...IMPORT_OPTIONS,
  /** The labelled file, or `-` for standard input. */
  source: option.required(option.path),
  /** Where to write the test set. Nothing is written if there are bad rows and `skipBad` is not set. */
  out: option.required(option.path),
  /** A JSON or YAML file that holds a map. Entries of `map` go before it. */
  mapFile: option.path,
  /** Replace `out` if it holds something else. */
  force: option.flag,
};

export interface ImportFile extends OptionsOf<typeof IMPORT_FILE_OPTIONS> {}

/**
 * `importTestSet` from a file to a file. Whoever cannot read the source cannot read the test set.
 *
 * @example const { counts } = await importFile({ source: "test.conll", out: "requests.jsonl" });
 */
export async function importFile(options: ImportFile): Promise<ImportSummary> {
  requireOptions("importFile", options, IMPORT_FILE_OPTIONS);
  const { source, out, mapFile, force } = options;
  refuseToOverwrite(out, [source, mapFile]);
  const map = { ...(mapFile === undefined ? {} : await readMap(mapFile)), ...options.map };
  const file = openFile(source);
  const tagNames = options.tagNames ?? readTagNames(source);
  const mode = 0o600 | (source === "-" ? 0 : statSync(source).mode & 0o044);
  return withSpool((spool) =>
    importRows(file, { ...options, map, tagNames }, spool, (parts) => writeOutput(out, parts, { force, mode })),
  );
}

/** The spool is a temporary file. It holds personal data, so it loses its name at once, and no kill can leave it behind. */
async function withSpool<T>(work: (spool: Spool) => Promise<T>): Promise<T> {
  const path = join(tmpdir(), `crossfoot-${randomUUID()}`);
  const descriptor = withFileErrors("write", path, () => openSync(path, "wx+", 0o600));
  let [size, scratch] = [0, Buffer.alloc(0)];
  const readPart = (start: number, length: number) => (): Uint8Array =>
    scratch.subarray(0, readSync(descriptor, scratch, 0, length, start));
  try {
    rmSync(path);
    return await work((text) => {
      // With room for the worst case, the text need not be measured first.
      if (scratch.length < 3 * text.length) scratch = Buffer.allocUnsafe(4 * text.length);
      const length = scratch.write(text);
      withFileErrors("write", path, () => writeFully(descriptor, scratch.subarray(0, length)));
      size += length;
      return readPart(size - length, length);
    });
  } finally {
    closeSync(descriptor);
  }
}

/** From the description that Hugging Face's `datasets` saves beside its files. Parquet has its own. */
function readTagNames(source: string): readonly string[] | undefined {
  const paths = ["dataset_info.json", "dataset_infos.json"].map((name) => join(dirname(source), name));
  const path = source === "-" || source.endsWith(".parquet") ? undefined : paths.find(existsSync);
  return path === undefined ? undefined : findTagNames(parseJson(decodeText(readBytes(path))));
}

async function readMap(path: string): Promise<ClassMap> {
  const maps: unknown[] = [];
  await forEachRecord(path, (source) => maps.push(requireSound(source, path, "map")));
  if (maps.length === 1 && classMapOption.accepts(maps[0])) return maps[0] as ClassMap;
  throw new InputError(`${path} must hold ${classMapOption.wanted}`, {
    hint: 'For example: {"person": "PERSON", "product": null}',
  });
}

const WRITE_OPTIONS = {
  /** Replace a file that holds something else. */
  force: option.flag,
  /** The file's permissions, such as 0o600. */
  mode: option.integer(0, 0o777),
};

/**
 * Writes requests as JSON Lines, and returns how many. A test set is frozen once a report has its hash, so a file that
 * holds anything else is replaced only with `force`.
 *
 * @example writeTestSet("requests.jsonl", generateRequests({ count: 1000 }));
 */
export function writeTestSet(
  path: string,
  requests: Iterable<TestRequest>,
  options: OptionsOf<typeof WRITE_OPTIONS> = {},
): number {
  requireOptions("writeTestSet", options, WRITE_OPTIONS);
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
