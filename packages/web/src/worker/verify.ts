import { addUp } from "@crossfoot/core/figures";
import type { SentFile } from "@crossfoot/core/verify";
import { verify } from "crossfoot/verify";
import { MOST_RECORDS } from "../limits.js";
import { read, readRecords, type Sent } from "./files.js";
import { type Outcome, toOutcome } from "./outcome.js";

export async function verifyFiles(sent: readonly Sent[]): Promise<Outcome> {
  const readAll = (trusted: boolean): Promise<SentFile[]> =>
    Promise.all(sent.filter((file) => file.trusted === trusted).map(read));
  const [files, trusted] = [await readAll(false), await readAll(true)];
  await requireFewRecords(files);
  const verification = await withWebCrypto(() => verify(files, { trusted, charts: true }));
  return toOutcome(verification);
}

async function requireFewRecords(files: readonly SentFile[]): Promise<void> {
  if (addUp(files, ({ bytes }) => bytes.length) <= 2 * MOST_RECORDS) return;
  let count = 0;
  for (const file of files) {
    for (const records = readRecords(file); !(await records.next()).done;) {
      if (++count > MOST_RECORDS)
        throw new Error("the page takes 500,000 records at most; the command crossfoot verify takes more");
    }
  }
}

const WITHHELD =
  "the browser does not check signatures for a page on plain HTTP; open the page over HTTPS, or save it and open it from your disk";

/** Browsers withhold Web Crypto from a page on plain HTTP. A result that asked for it there would blame the files. */
async function withWebCrypto<Result>(work: () => Promise<Result>): Promise<Result> {
  if ("subtle" in Crypto.prototype) return work();
  const asked = new Set<string | symbol>();
  const subtle = new Proxy({}, { get: (_, name) => void asked.add(name) });
  Object.defineProperty(crypto, "subtle", { value: subtle, configurable: true });
  const result = await work();
  if (asked.size > 0) throw new Error(WITHHELD);
  return result;
}
