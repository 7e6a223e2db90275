import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  audit: () => import("./audit.js"),
  settle: () => import("./settle.js"),
  reputation: () => import("./reputation.js"),
};
