import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { formatList } from "@crossfoot/core";
import { quoteForShell } from "@crossfoot/core/report";
import { writeExample } from "../../node/init.js";
import { defineCommand } from "../command.js";

const LOCAL_COMMANDS = join("node_modules", ".bin");

export default defineCommand({
  summary: "Write a small working example of a standard",
  description:
    "STANDARD is leak (SovereignBench), aap, fidelity or vate. FOLDER is the current one by default. If it has files, the example gets a folder of its own there. The command prints what to run next, and none of that needs a network or a model.",
  operands: ["STANDARD", "[FOLDER]"],
  options: {},
  examples: ["crossfoot init leak", "crossfoot init fidelity my-probe"],
  run([standard = "", place = "."]) {
    const { folder, written, steps, next } = writeExample(standard, place);
    const launcher = chooseLauncher(resolve(folder));
    const spell = (text: string): string => text.replace(/(?<=^|\s)crossfoot(?= )/g, () => launcher);
    const script = steps.flatMap(({ purpose, commands }) => ["", `# ${purpose}`, ...commands.map(spell)]);
    if (folder !== ".") script.unshift("", `cd ${quoteForShell(folder)}`);
    const indented = script.map((line) => line && `  ${line}`);
    return { lines: [`Wrote ${formatList(written)}.`, "", "Now run these:", ...indented, "", spell(next)] };
  },
});

/** The words that start this program from the user's own shell, in `folder`. */
function chooseLauncher(folder: string): string {
  // npx and pnpm put the project's commands on PATH for this process alone.
  const lasting = (process.env.PATH ?? "").split(delimiter).filter((path) => !path.endsWith(LOCAL_COMMANDS));
  if (lasting.some((path) => existsSync(join(path, "crossfoot")))) return "crossfoot";
  return isInProject(folder) ? "npx --no -- crossfoot" : `node ${quoteForShell(process.argv[1] ?? "crossfoot")}`;
}

function isInProject(folder: string): boolean {
  if (existsSync(join(folder, LOCAL_COMMANDS, "crossfoot"))) return true;
  return dirname(folder) !== folder && isInProject(dirname(folder));
}
