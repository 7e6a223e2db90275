// Every command. Each is bundled on its own, and loads only when it is called.
import { commands as aap } from "./aap/index.js";
import type { Command, CommandSet } from "./command.js";
import { commands as fidelity } from "./fidelity/index.js";
import { commands as leak } from "./leak/index.js";
import { commands as vate } from "./vate/index.js";

/** Commands of one word. */
export const commands: CommandSet = {
  check: () => import("./general/check.js"),
  verify: () => import("./general/verify.js"),
  rules: () => import("./general/rules.js"),
  explain: () => import("./general/explain.js"),
  schema: () => import("./general/schema.js"),
  init: () => import("./general/init.js"),
  mcp: () => import("./general/mcp.js"),
};

/** Commands of two words, by their first. */
export const groups: Readonly<Record<string, { summary: string; commands: CommandSet }>> = {
  leak: { summary: "SovereignBench: measure and verify leak rates", commands: leak },
  aap: { summary: "AAP: settle contracts, audit ledgers, score agents", commands: aap },
  fidelity: { summary: "Relational Fidelity: probe, score and gate agents", commands: fidelity },
  vate: { summary: "VATE: limit an agent's tools, audit receipts, test verifiers", commands: vate },
};

/** For the bundler and the tests. `name` is the words that call a command. */
export function loadAllCommands(): Promise<{ name: string; command: Command }[]> {
  const grouped = Object.entries(groups).flatMap(([first, group]) =>
    Object.entries(group.commands).map(([second, load]) => [`${first} ${second}`, load] as const),
  );
  const loaders = [...Object.entries(commands), ...grouped];
  return Promise.all(loaders.map(async ([name, load]) => ({ name, command: (await load()).default })));
}
