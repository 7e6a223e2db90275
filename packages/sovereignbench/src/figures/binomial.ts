const NEGLIGIBLE = 1e-17;
const STIRLING_FROM = 20;

/** The chance of at most `k` successes in `n` trials. Its time grows with the square root of `n`. */
export function binomialCdf(k: number, n: number, p: number): number {
  if (k < 0) return 0;
  if (k >= n || p <= 0) return 1;
  if (p >= 1) return 0;
  return k <= n * p ? lowerTail(k, n, p) : 1 - lowerTail(n - k - 1, n, 1 - p);
}

/** Below the mean the terms only shrink, so the sum can stop once they no longer count. */
function lowerTail(k: number, n: number, p: number): number {
  const logChoose = logFactorial(n) - logFactorial(k) - logFactorial(n - k);
  let term = Math.exp(logChoose + k * Math.log(p) + (n - k) * Math.log1p(-p));
  let sum = 0;
  for (let i = k; i >= 0 && term > sum * NEGLIGIBLE; i--) {
    sum += term;
    term *= (i * (1 - p)) / ((n - i + 1) * p);
  }
  return Math.min(sum, 1);
}

function logFactorial(n: number): number {
  if (n < STIRLING_FROM) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + series;
}
