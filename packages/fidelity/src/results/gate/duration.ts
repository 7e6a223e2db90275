import { InputError, show } from "@crossfoot/core";

const UNITS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 } as const;

/** Milliseconds, from a number of them or from a text such as `30m`, `1h` or `7d`. */
export function durationMs(duration: string | number): number {
  if (typeof duration === "number" && duration >= 0) return duration;
  const [, count, unit] = /^(\d+(?:\.\d+)?) ?([wdhms])$/.exec(String(duration)) ?? [];
  if (count !== undefined) return Number(count) * UNITS[unit as keyof typeof UNITS];
  throw new InputError(`an age is a number and one of s, m, h, d or w, as in 30m, 1h or 7d, not ${show(duration)}`, {
    reason: "invalid-option",
  });
}

/** In the largest unit, days at most, that it has at least two of. */
export function durationText(ms: number): string {
  const unit = (["d", "h", "m"] as const).find((name) => ms >= 2 * UNITS[name] || ms === UNITS[name]) ?? "s";
  return `${Number((ms / UNITS[unit]).toFixed(1))}${unit}`;
}
