import type { CommandSet } from "./command.js";
import type { SUMMARIES } from "./summaries.js";

interface Group {
  summary: string;
  /** Each group is bundled on its own, so that one job does not load another's code. */
  load: () => Promise<{ commands: CommandSet }>;
}

/** Commands of two words, by their first. */
export const groups: Readonly<Record<string, Group>> = {
  leak: { summary: "SovereignBench: measure and verify leak rates", load: () => import("./leak/index.js") },
  aap: { summary: "AAP: settle contracts, audit ledgers, score agents", load: () => import("./aap/index.js") },
  fidelity: { summary: "Relational Fidelity: probe, score and gate agents", load: () => import("./fidelity/index.js") },
  vate: {
    summary: "VATE: limit an agent's tools, audit receipts, test verifiers",
    load: () => import("./vate/index.js"),
  },
};

/** Commands of one word. Each is bundled on its own too. */
export const commands: Record<keyof typeof SUMMARIES, CommandSet[string]> = {
  check: () => import("./general/check.js"),
  verify: () => import("./general/verify.js"),
  rules: () => import("./general/rules.js"),
  explain: () => import("./general/explain.js"),
  schema: () => import("./general/schema.js"),
  init: () => import("./general/init.js"),
  mcp: () => import("./general/mcp.js"),
};
