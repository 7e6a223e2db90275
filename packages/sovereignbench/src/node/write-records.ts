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
): Generator<string> {
  yield JSON.stringify(header);
  // Most requests fare alike in every run, and their lines then differ only in the run's number.
  const firstLines: string[] = [];
  for (const [run, ofRun] of scores.entries()) {
    for (const [at, score] of ofRun.entries()) {
      let line = score === scores[0]?.[at] ? firstLines[at] : undefined;
      if (line === undefined) {
        const { index = 0, request, duplicateOf } = cases[at] ?? {};
        const { verdict, cause, failure, values } = score;
        const record: Omit<RawRecord, "run"> = {
          request: index,
          id: request?.id,
          verdict,
          cause,
          failure,
          duplicateOf,
          values,
        };
        line = JSON.stringify(record);
        if (run === 0) firstLines.push(line);
      }
      yield `{"run":${run + 1},${line.slice(1)}`;
    }
  }
}

/** What went on in place of each request. The first line ties them to their raw records. */
export function* keptOutputsOf(
  rawRecordsSha256: string,
  cases: readonly Case[],
  runs: number,
  observed: Observed,
): Generator<string> {
  yield JSON.stringify({ format: "crossfoot-leak-outputs", formatVersion: 1, rawRecordsSha256 });
  for (let run = 0; run < runs; run++) {
    for (const { index } of cases) {
      const { sent = [], added = [], elsewhere = [] } = observed(run, index) ?? {};
      const others = [...new Set([...added, ...elsewhere])];
      yield JSON.stringify({ run: run + 1, request: index, sent, ...(others.length > 0 && { elsewhere: others }) });
    }
  }
}

/** Writes the lines, all or nothing. Returns the file's hash. */
export async function writeLines(
  path: string,
  lines: Iterable<string>,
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
      if ((held += `${line}\n`).length < CHUNK) continue;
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
