export { describeRate, grouped, percent } from "./percent.js";
export { agreesWith, decimalsOf, roundFigure } from "./rounding.js";
export { wilson, Z_95, type Interval } from "./wilson.js";
