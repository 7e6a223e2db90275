import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  probe: () => import("./probe.js"),
  judge: () => import("./judge.js"),
  compare: () => import("./compare.js"),
  review: () => import("./review.js"),
  report: () => import("./report.js"),
  labels: () => import("./labels.js"),
  agreement: () => import("./agreement.js"),
  score: () => import("./score.js"),
  drift: () => import("./drift.js"),
  gate: () => import("./gate.js"),
  profile: () => import("./profile.js"),
  claim: () => import("./claim.js"),
};
