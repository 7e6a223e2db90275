// What `#heap` is in Node, which aborts when its heap is full. The one rule against that: a job may keep only a share of it.
import { InputError } from "../check/errors.js";

const MEBIBYTE = 2 ** 20;
/** V8's limit includes its young generation, where nothing stays. That has up to this size, by Node's version. */
const YOUNG_GENERATION = 192 * MEBIBYTE;

/**
 * The share of the heap that a job may keep, and the higher one at which that is measured, so that each forced
 * collection buys some progress. A job's last step comes after its input is read, and needs room of its own.
 */
const STAGES = {
  reading: { words: "two thirds", mostKept: 2 / 3, collectAt: 3 / 4 },
  "last step": { words: "four fifths", mostKept: 4 / 5, collectAt: 0.86 },
};
const BYTES_BETWEEN_LOOKS = 256 * 1024;

/** A small job never looks, and so never loads `node:v8`. */
let untilNextLook = MEBIBYTE;
let limit: number | undefined;

/**
 * Says that a job has taken in about `bytes` more, and throws an `InputError` once it keeps too much of the heap.
 * Core's readers and its pool call this, so a standard needs to only in a loop that grows without them.
 */
export function watchHeap(bytes: number, stage: keyof typeof STAGES = "reading"): void {
  if ((untilNextLook -= bytes) > 0) return;
  untilNextLook = BYTES_BETWEEN_LOOKS;
  reserveHeap(0, stage);
}

/** As `watchHeap`, before a step that takes about `bytes` at once and cannot be watched on the way. */
export function reserveHeap(bytes: number, stage: keyof typeof STAGES = "reading"): void {
  const { words, mostKept, collectAt } = STAGES[stage];
  limit ??= findHeapLimit();
  if (measureHeap() + bytes < collectAt * limit) return;
  collectGarbage();
  if (measureHeap() + bytes < mostKept * limit) return;
  const mebibytes = Math.round(limit / MEBIBYTE);
  throw new InputError(`this job keeps more than ${words} of Node's heap of ${mebibytes} MiB, which is the limit`, {
    reason: "too-large",
    hint: `Split the input, or give Node more memory, as in NODE_OPTIONS=--max-old-space-size=${4 * mebibytes}.`,
  });
}

function findHeapLimit(): number {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const stated = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=([1-9]\d*)/g)].at(-1)?.[1];
  if (stated !== undefined) return Number(stated) * MEBIBYTE;
  const whole = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  return Math.max(whole - YOUNG_GENERATION, whole / 2);
}

/** With the young generation, since all that is in it may move to the old one at once. */
function measureHeap(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().used_heap_size;
}

/** Only a collection tells what is kept from what is garbage. V8 gives the function to contexts made after the flag. */
function collectGarbage(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc()");
}
