import type { ReplayStore } from "./types.js";

const FIRST_SWEEP = 1024;

/** A store for one process. It forgets everything on a restart; `folderReplayStore` of `/node` does not. */
export function memoryReplayStore(): ReplayStore {
  const claimed = new Map<string, number>();
  let sweepAt = FIRST_SWEEP;
  return {
    claim(key, keepUntil, now) {
      if (claimed.has(key)) return false;
      claimed.set(key, keepUntil);
      if (claimed.size >= sweepAt) {
        for (const [old, end] of claimed) if (end < now) claimed.delete(old);
        sweepAt = Math.max(FIRST_SWEEP, 2 * claimed.size);
      }
      return true;
    },
  };
}
