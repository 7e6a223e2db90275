import { createHash } from "node:crypto";
import { AtomicFile } from "@crossfoot/core/node";
import type { Score } from "../records/verdict.js";
import type { RawRecord, RecordsHeader } from "../schema/index.js";
import type { Case } from "../test-set/scope.js";

const CHUNK = 256 * 1024;

/** Writes the header and then a line for each run and case. Returns the file's hash. */
export function writeRecords(
  path: string,
  header: RecordsHeader,
  cases: readonly Case[],
  scores: readonly (readonly Score[])[],
): string {
  const file = new AtomicFile(path);
  const hash = createHash("sha256");
  let held = `${JSON.stringify(header)}\n`;
  const flush = (): void => {
    const bytes = Buffer.from(held);
    hash.update(bytes);
    file.write(bytes);
    held = "";
  };
  try {
    for (const [run, ofRun] of scores.entries()) {
      for (const [at, { verdict, cause, values }] of ofRun.entries()) {
        const { index = 0, request } = cases[at] ?? {};
        const record: RawRecord = { run: run + 1, request: index, id: request?.id, verdict, cause, values };
        held += `${JSON.stringify(record)}\n`;
        if (held.length > CHUNK) flush();
      }
    }
    flush();
    file.commit();
  } finally {
    file.discard();
  }
  return hash.digest("hex");
}
