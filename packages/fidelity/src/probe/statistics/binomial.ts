/** The chance of `k` or more in `n` independent tries, each with the chance `p`, which is above 0 and below 1. */
export function chanceOfAtLeast(k: number, n: number, p: number): number {
  const logOdds = Math.log(p / (1 - p));
  let [logTerm, sum] = [n * Math.log(p), 0];
  for (let count = n; count >= Math.max(k, 0); count--) {
    sum += Math.exp(logTerm);
    logTerm += Math.log(count / (n - count + 1)) - logOdds;
  }
  return Math.min(sum, 1);
}
