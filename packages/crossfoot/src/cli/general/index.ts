import type { CommandSet } from "../command.js";

/** The commands that serve every standard. They are typed without a group's name. */
export const commands = {
  check: () => import("./check.js"),
  rules: () => import("./rules.js"),
  explain: () => import("./explain.js"),
  schema: () => import("./schema.js"),
} satisfies CommandSet;
