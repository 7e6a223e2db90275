/** The chance of a false finding that every test here allows itself. */
export const LEVEL = 0.05;

/** Holm's correction for testing several things at once. The adjusted p-values are in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  for (const [place, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - place)));
    adjusted[index] = highest;
  }
  return adjusted;
}
