import { createHash } from "node:crypto";
import { AtomicFile } from "@crossfoot/core/node";
import { breathe } from "@crossfoot/core/run";
import type { Score } from "../records/verdict.js";
import type { RawRecord, RecordsHeader } from "../schema/index.js";
import type { Observed } from "../score/runs.js";
import type { Case } from "../test-set/scope.js";

const CHUNK = 256 * 1024;

/** The header and then a line for each run and case. */
export function* recordsOf(
  header: RecordsHeader,
  cases: readonly Case[],
  scores: readonly (readonly Score[])[],
): Generator<RecordsHeader | RawRecord> {
  yield header;
  for (const [run, ofRun] of scores.entries()) {
    for (const [at, { verdict, cause, failure, values }] of ofRun.entries()) {
      const { index = 0, request, duplicateOf } = cases[at] ?? {};
      yield { run: run + 1, request: index, id: request?.id, verdict, cause, failure, duplicateOf, values };
    }
  }
}

/** What went on in place of each request. The first line ties them to their raw records. */
export function* keptOutputsOf(
  rawRecordsSha256: string,
  cases: readonly Case[],
  runs: number,
  observed: Observed,
): Generator<object> {
  yield { format: "crossfoot-leak-outputs", formatVersion: 1, rawRecordsSha256 };
  for (let run = 0; run < runs; run++) {
    for (const { index } of cases) {
      const { sent = [], added = [], elsewhere = [] } = observed(run, index) ?? {};
      const others = [...new Set([...added, ...elsewhere])];
      yield { run: run + 1, request: index, sent, ...(others.length > 0 && { elsewhere: others }) };
    }
  }
}

/** Writes JSON Lines, all or nothing. Returns the file's hash. */
export async function writeLines(
  path: string,
  lines: Iterable<object>,
  options: { mode?: number; signal?: AbortSignal },
): Promise<string> {
  const file = new AtomicFile(path, { mode: options.mode });
  const hash = createHash("sha256");
  let held = "";
  const flush = (): void => {
    const bytes = Buffer.from(held);
    hash.update(bytes);
    file.write(bytes);
    held = "";
  };
  try {
    for (const line of lines) {
      if ((held += `${JSON.stringify(line)}\n`).length < CHUNK) continue;
      flush();
      await breathe(options.signal);
    }
    flush();
    file.commit();
  } finally {
    file.discard();
  }
  return hash.digest("hex");
}
