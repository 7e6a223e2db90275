const SERIES_BELOW = 3;
const TERMS = 80;

/** The chance that a standard normal variable lies further from 0 than `z`. */
export function twoSidedTail(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  let sum = 0;
  if (x < SERIES_BELOW) {
    for (let n = 0, term = x; n < TERMS; term *= (x * x) / (2 * ++n + 1)) sum += term;
    return 1 - 2 * density * sum;
  }
  // Laplace's continued fraction, which keeps its precision far out in the tail.
  for (let n = TERMS; n > 0; n--) sum = n / (x + sum);
  return (2 * density) / (x + sum);
}

/** The `z` whose two-sided tail is `level`: 1.96 for 0.05. */
export function criticalValue(level: number): number {
  let [low, high] = [0, 40];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (twoSidedTail(middle) > level) low = middle;
    else high = middle;
  }
  return high;
}
