export interface Axis {
  title: string;
  range: readonly [from: number, to: number];
  /** A line feed in a label starts its second line. */
  ticks: readonly { at: number; label: string }[];
}

const MOST_STEP_LABELS = 6;
const LONGEST_LINE = 12;

/** From 0 to a round percentage at or just past `maximum`, which is a fraction. */
export function percentAxis(title: string, maximum = 1): Axis {
  return buildAxis(title, maximum, (at) => `${Number((at * 100).toPrecision(6))}%`);
}

/** From 0 to a round number at or just past `maximum`. */
export function numberAxis(title: string, maximum = 1): Axis {
  return buildAxis(title, maximum, String);
}

function buildAxis(title: string, maximum: number, label: (at: number) => string): Axis {
  const ticks = ticksUpTo(maximum);
  return { title, range: [0, ticks.at(-1) ?? 1], ticks: ticks.map((at) => ({ at, label: label(at) })) };
}

/** One place for each label, at x = 0, 1, 2 and so on. As many labels are shown as fit, always with the last. */
export function stepAxis(title: string, labels: readonly string[]): Axis {
  const every = Math.ceil(labels.length / MOST_STEP_LABELS);
  const ticks = labels.flatMap((label, at) =>
    (labels.length - 1 - at) % every === 0 ? { at, label: breakLabel(label) } : [],
  );
  const margin = Math.max(0.5, labels.length / 12);
  return { title, range: [-margin, labels.length - 1 + margin], ticks };
}

function breakLabel(label: string): string {
  const letters = Array.from(label);
  if (letters.length <= LONGEST_LINE) return label;
  const space = letters.findLastIndex((letter, index) => index <= LONGEST_LINE && /\s/.test(letter));
  const [first, rest] =
    space > 0 ? [letters.slice(0, space), letters.slice(space + 1)] : [letters.splice(0, LONGEST_LINE), letters];
  return `${first.join("")}\n${rest.length > LONGEST_LINE ? `${rest.slice(0, LONGEST_LINE - 1).join("")}…` : rest.join("")}`;
}

/** Where a value lies along an axis, from 0 to 1. One that is out of range is held at the edge. */
export function toShare({ range: [from, to] }: Axis, value: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)));
}

/** Charts give x as a share of their width, so that they stretch while their text keeps its size. */
export function toWidth(axis: Axis, value: number): string {
  return `${(100 * toShare(axis, value)).toFixed(2)}%`;
}

/** Maps `domain` onto `range`, to a tenth of a pixel. */
export function linearScale(
  domain: readonly [from: number, to: number],
  range: readonly [from: number, to: number],
): (value: number) => number {
  const span = domain[1] - domain[0];
  return (value) => {
    const share = span === 0 ? 0.5 : (value - domain[0]) / span;
    return Math.round((range[0] + share * (range[1] - range[0])) * 10) / 10;
  };
}

/** About five round values from 0 to just past `maximum`. */
export function ticksUpTo(maximum: number): number[] {
  if (!(maximum > 0)) return [0, 1];
  const magnitude = 10 ** Math.floor(Math.log10(maximum / 5));
  const step = magnitude * ([1, 2, 5].find((factor) => maximum / (factor * magnitude) <= 6) ?? 10);
  const count = Math.ceil(maximum / step - 1e-9) + 1;
  return Array.from({ length: count }, (_, index) => Number((index * step).toPrecision(12)));
}
