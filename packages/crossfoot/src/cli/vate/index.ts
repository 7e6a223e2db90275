import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  run: () => import("./run.js"),
  index: () => import("./index-corpus.js"),
  compare: () => import("./compare.js"),
  "verify-bundle": () => import("./verify-bundle.js"),
};
