import type { SentFile } from "@crossfoot/core/verify";
import { verify } from "crossfoot/verify";
import { MOST_RECORDS } from "../limits.js";
import { type Outcome, outcomeOf } from "./outcome.js";
import { read, recordsIn, type Sent } from "./sent.js";
import { withWebCrypto } from "./web-crypto.js";

export async function verifyFiles(sent: readonly Sent[]): Promise<Outcome> {
  const readAll = (trusted: boolean): Promise<SentFile[]> =>
    Promise.all(sent.filter((file) => file.trusted === trusted).map(read));
  const [files, trusted] = [await readAll(false), await readAll(true)];
  await requireFewRecords(files);
  const verification = await withWebCrypto(() => verify(files, { trusted, charts: true }));
  return outcomeOf(verification);
}

async function requireFewRecords(files: readonly SentFile[]): Promise<void> {
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) <= 2 * MOST_RECORDS) return;
  let count = 0;
  for (const file of files) {
    for (const records = recordsIn(file); !(await records.next()).done;) {
      if (++count > MOST_RECORDS)
        throw new Error("the page takes 500,000 records at most; the command crossfoot verify takes more");
    }
  }
}
