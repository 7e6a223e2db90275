import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  measure: () => import("./measure.js"),
  report: () => import("./report.js"),
  verify: () => import("./verify.js"),
  compare: () => import("./compare.js"),
  interval: () => import("./interval.js"),
  plan: () => import("./plan.js"),
  generate: () => import("./generate.js"),
};
