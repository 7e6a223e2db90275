import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  import: () => import("./import.js"),
  generate: () => import("./generate.js"),
  about: () => import("./about.js"),
  measure: () => import("./measure.js"),
  explain: () => import("./explain.js"),
  thresholds: () => import("./thresholds.js"),
  gate: () => import("./gate.js"),
  report: () => import("./report.js"),
  verify: () => import("./verify.js"),
  compare: () => import("./compare.js"),
  interval: () => import("./interval.js"),
  plan: () => import("./plan.js"),
};
