const MEBIBYTE = 2 ** 20;
/** V8's limit includes its young generation, where nothing stays. That has up to this size, by Node's version. */
const YOUNG_GENERATION = 192 * MEBIBYTE;
const PROGRAM = 16 * MEBIBYTE;

/** The bytes of heap that a job can keep. Node aborts when they run out, so refuse a job that needs more. */
export function getUsableHeap(): number {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const stated = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=([1-9]\d*)/g)].at(-1)?.[1];
  if (stated !== undefined) return Number(stated) * MEBIBYTE - PROGRAM;
  const limit = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  return Math.max(limit - YOUNG_GENERATION, limit / 2) - PROGRAM;
}
