import type { CommandSet } from "../command.js";

export const commands: CommandSet = {
  proxy: () => import("./proxy.js"),
  limits: () => import("./limits.js"),
  run: () => import("./run.js"),
  index: () => import("./index-corpus.js"),
  compare: () => import("./compare.js"),
  "verify-bundle": () => import("./verify-bundle.js"),
  test: () => import("./test.js"),
  "fixture-mode": () => import("./fixture-mode.js"),
  keygen: () => import("./keygen.js"),
  rotate: () => import("./rotate.js"),
  revoke: () => import("./revoke.js"),
  sign: () => import("./sign.js"),
  admit: () => import("./admit.js"),
  approve: () => import("./approve.js"),
  status: () => import("./status.js"),
  settle: () => import("./settle.js"),
  grant: () => import("./grant.js"),
  link: () => import("./link.js"),
  audit: () => import("./audit.js"),
};
