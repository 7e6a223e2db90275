/** Whole numbers that were measured under the same conditions, in an earlier and a later run. */
export interface Stratum {
  before: readonly number[];
  after: readonly number[];
}

/** By sum, the chance that `size` values drawn at random without replacement add up to it. */
function sumsOfDraws(values: readonly number[], size: number): number[] {
  // chances[drawn][sum], over the values seen so far.
  let chances: number[][] = [[1]];
  for (const [seen, value] of values.entries()) {
    const next: number[][] = Array.from({ length: size + 1 }, () => []);
    for (const [drawn, row] of chances.entries()) {
      const take = (size - drawn) / (values.length - seen);
      row.forEach((chance, sum) => {
        if (take < 1) add(next[drawn], sum, chance * (1 - take));
        if (take > 0) add(next[drawn + 1], sum + value, chance * take);
      });
    }
    chances = next;
  }
  return chances[size] ?? [];
}

function add(row: number[] | undefined, sum: number, chance: number): void {
  if (row) row[sum] = (row[sum] ?? 0) + chance;
}

/**
 * The exact one-sided permutation test within strata: the chance that the later run's sum would be so high, if each
 * stratum's values were dealt to the two runs at random. For values of 0 and 1 it is Fisher's exact test.
 */
export function chanceOfRise(strata: readonly Stratum[]): number {
  let [chances, observed] = [[1], 0];
  for (const { before, after } of strata) {
    const values = [...before, ...after];
    if (values.every((value) => value === values[0])) continue;
    const draws = sumsOfDraws(values, after.length);
    const next: number[] = [];
    chances.forEach((chance, sum) => draws.forEach((own, more) => add(next, sum + more, chance * own)));
    chances = next;
    observed += after.reduce((sum, value) => sum + value, 0);
  }
  const tail = chances.reduce((sum, chance, total) => (total >= observed ? sum + chance : sum), 0);
  return Math.min(tail, 1);
}
