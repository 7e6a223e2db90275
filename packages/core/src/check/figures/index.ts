export { grouped } from "../wording.js";
export { describeRate, percent } from "./percent.js";
export { agreesWith, decimalsOf, roundFigure } from "./rounding.js";
export { wilson, Z_95, type Interval } from "./wilson.js";

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}
