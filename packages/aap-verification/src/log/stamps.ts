// Finds what the time stamps among some files prove.
import { type Finding } from "@crossfoot/core";
import { decodeText } from "@crossfoot/core/text";
import { timeStamp } from "../check/track-record-rules.js";
import { logFinding } from "./checkpoint.js";
import type { TimeStamp } from "./timestamp.js";

/** A trusted authority saw the records that are numbered from `start` to before `end` at this time. */
export interface Stamp {
  start: number;
  end: number;
  time: number;
}

/** For a record's number, the earliest time that a stamp gives it, or `Infinity`. */
export function findProofOfTime(stamps: readonly Stamp[]): (record: number) => number {
  const times = new Float64Array(stamps.reduce((most, { end }) => Math.max(most, end), 0)).fill(Infinity);
  const filledTo = new Map<number, number>();
  for (const { start, end, time } of stamps.toSorted((a, b) => a.time - b.time)) {
    const from = filledTo.get(start) ?? start;
    times.fill(time, from, end);
    filledTo.set(start, Math.max(from, end));
  }
  return (record) => times[record] ?? Infinity;
}

interface File {
  path: string;
  bytes: Uint8Array;
}

export interface StampFiles<Checkpoint extends File> {
  stamps: readonly File[];
  checkpoints: readonly Checkpoint[];
  /** The reader's own certificates. */
  roots: readonly File[];
  /** Those that were sent. They can only complete a chain. */
  certificates: readonly File[];
}

export interface CheckedStamps<Checkpoint> {
  trusted: { checkpoint: Checkpoint; time: number }[];
  /** Sound stamps that prove nothing, and why. */
  untrusted: { path: string; reason: string }[];
  findings: Finding[];
}

export async function checkStamps<Checkpoint extends File>(
  files: StampFiles<Checkpoint>,
): Promise<CheckedStamps<Checkpoint>> {
  const checked: CheckedStamps<Checkpoint> = { trusted: [], untrusted: [], findings: [] };
  if (files.stamps.length === 0) return checked;
  const { checkTimeStamp, hasSafeHash, isStampOf, parseCertificates, parseTimeStamp } = await import("./timestamp.js");
  const [roots = [], others] = [files.roots, files.certificates].map((pems) =>
    pems.flatMap(({ bytes }) => parseCertificates(decodeText(bytes))),
  );
  const byPath = new Map(files.checkpoints.map((checkpoint) => [`${checkpoint.path}.tsr`, checkpoint]));

  async function findCheckpoint(stamp: TimeStamp, beside: Checkpoint | undefined): Promise<Checkpoint | undefined> {
    for (const one of beside ? [beside, ...files.checkpoints] : files.checkpoints) {
      if (await isStampOf(stamp, one.bytes)) return one;
    }
    return undefined;
  }

  for (const { path, bytes } of files.stamps) {
    const refuse = (why: string): number =>
      checked.findings.push(logFinding(timeStamp, `the time stamp is not valid: ${why}`, path));
    const [stamp, beside] = [parseTimeStamp(bytes), byPath.get(path)];
    if (typeof stamp === "string") {
      refuse(stamp);
      continue;
    }
    const checkpoint = await findCheckpoint(stamp, beside);
    if (checkpoint) {
      const result = await checkTimeStamp(stamp, checkpoint.bytes, roots, others);
      if (result.status === "trusted") checked.trusted.push({ checkpoint, time: stamp.time });
      else if (result.status === "broken") refuse(result.reason);
      else checked.untrusted.push({ path, reason: result.reason });
    } else if (!hasSafeHash(stamp))
      checked.untrusted.push({ path, reason: "its hash is not SHA-256, SHA-384 or SHA-512" });
    else if (beside) refuse(`it is a stamp of other bytes than ${beside.path}`);
    else checked.untrusted.push({ path, reason: "its checkpoint is not among the files" });
  }
  return checked;
}
