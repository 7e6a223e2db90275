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
