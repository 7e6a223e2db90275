export type Interval = [lower: number, upper: number];

/** The 97.5% point of the standard normal distribution. */
export const Z_95 = 1.959963984540054;

/**
 * Wilson's score interval for `k` of `n`, at 95% unless another `z` is given.
 *
 * @example wilson(15, 148) // [0.0624…, 0.1605…]
 */
export function wilson(k: number, n: number, z: number = Z_95): Interval {
  if (!(n > 0 && k >= 0 && k <= n)) throw new RangeError(`an interval needs 0 ≤ k ≤ n and n > 0, not ${k} of ${n}`);
  const centre = k + (z * z) / 2;
  const spread = z * Math.sqrt(k * ((n - k) / n) + (z * z) / 4);
  const total = n + z * z;
  return [k === 0 ? 0 : (centre - spread) / total, k === n ? 1 : (centre + spread) / total];
}
