const FEWEST_DECIMALS = 2;
const MOST_DECIMALS = 17;
const DUST = 1e-12;
const TIE = 1e-9;
/** By number of decimals. A table, as raising to a power costs more than the rest of a check. */
const HALF_UNITS = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => 0.5 * 10 ** -decimals);

/** The decimals that a figure is stated to: at least two, and without the dust of floating point. */
export function decimalsOf(figure: number): number {
  let decimals = FEWEST_DECIMALS;
  for (let scale = 100; decimals < MOST_DECIMALS && !hasDecimalsWithin(figure, scale); scale *= 10) decimals++;
  return decimals;
}

function hasDecimalsWithin(figure: number, scale: number): boolean {
  const scaled = Math.abs(figure) * scale;
  return Math.abs(scaled - Math.round(scaled)) <= scaled * DUST;
}

/** Whether `stated` is `exact` to within half a unit of its last decimal. A tie may go either way. */
export function agreesWith(stated: number, exact: number): boolean {
  const distance = Math.abs(stated - exact);
  // Counting decimals is slow. The usual figure is exact, or has at most four and is right to all four.
  if (distance <= TIE || (distance <= 0.5e-4 && hasDecimalsWithin(stated, 1e4))) return true;
  return distance <= (HALF_UNITS[decimalsOf(stated)] ?? 0) + TIE;
}

/** A figure as Crossfoot writes it: four decimals, or more where that keeps three significant digits. */
export function roundFigure(figure: number): number {
  return Number(Math.abs(figure) >= 0.01 ? figure.toFixed(4) : figure.toPrecision(3));
}
