import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  identity: () => import("./identity.js"),
  declare: () => import("./declare.js"),
  settle: () => import("./settle.js"),
  import: () => import("./import.js"),
  reputation: () => import("./reputation.js"),
  compare: () => import("./compare.js"),
  audit: () => import("./audit.js"),
  keygen: () => import("./keygen.js"),
  checkpoint: () => import("./checkpoint.js"),
  prove: () => import("./prove.js"),
  "check-proof": () => import("./check-proof.js"),
};
