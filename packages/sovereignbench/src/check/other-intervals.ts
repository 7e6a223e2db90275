import { agreesWith, countStatedDecimals, type Interval, wilson, Z_95 } from "@crossfoot/core/figures";
import { binomialCdf, DUST } from "./figures.js";

const Z_90 = 1.6448536269514722;
const Z_99 = 2.5758293035489004;
const TAIL = 0.025;
/** Past this the methods agree to more decimals than anyone states, and the exact one gets slow. */
const LARGEST_EXACT_N = 1e7;

/** The methods, other than the right one, that give `stated` for `k` of `n`. Coarse figures can fit several. */
export function findMatchingMethods(stated: Interval, k: number, n: number): string[] {
  const gives = (method: (z: number) => Interval, ...quantiles: number[]): boolean =>
    quantiles.some((z) => {
      const bounds = method(z);
      return [bounds, bounds.map(clamp)].some((each) => each.every((bound, i) => agreesWith(stated[i] ?? 0, bound)));
    });
  if (gives((z) => computeWald(k, n, z), Z_95, 1.96)) return ["the Wald interval"];
  const methods = {
    "the Clopper–Pearson interval": n <= LARGEST_EXACT_N && isClopperPearson(stated, k, n),
    "the continuity-corrected interval": gives((z) => correctForContinuity(k, n, z), Z_95, 1.96),
    "the Agresti–Coull interval": gives((z) => computeWald(k + (z * z) / 2, n + z * z, z), Z_95, 1.96),
    "the 90% interval": gives((z) => wilson(k, n, z), Z_90, 1.645, 1.64, 1.65),
    "the 99% interval": gives((z) => wilson(k, n, z), Z_99, 2.576, 2.58),
    "the rule of three": k === 0 && gives(() => [0, 3 / n], Z_95),
  };
  return Object.entries(methods).flatMap(([name, fits]) => (fits ? name : []));
}

function clamp(bound: number): number {
  return Math.min(1, Math.max(0, bound));
}

function computeWald(k: number, n: number, z: number): Interval {
  const rate = k / n;
  const spread = z * Math.sqrt((rate * (1 - rate)) / n);
  return [rate - spread, rate + spread];
}

/** The correction moves the count half a request outward for each bound. */
function correctForContinuity(k: number, n: number, z: number): Interval {
  return [wilson(Math.max(0, k - 0.5), n, z)[0], wilson(Math.min(n, k + 0.5), n, z)[1]];
}

/** An exact bound is where a tail holds 2.5%, so it is enough to see the tail cross that within the rounding. */
function isClopperPearson([lower, upper]: Interval, k: number, n: number): boolean {
  const crosses = (bound: number, count: number, level: number): boolean => {
    const slack = 0.5 * 10 ** -countStatedDecimals(bound) + DUST;
    return binomialCdf(count, n, bound - slack) >= level && binomialCdf(count, n, bound + slack) <= level;
  };
  const lowerFits = k === 0 ? agreesWith(lower, 0) : crosses(lower, k - 1, 1 - TAIL);
  return lowerFits && (k === n ? agreesWith(upper, 1) : crosses(upper, k, TAIL));
}
