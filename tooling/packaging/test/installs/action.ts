import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { run } from "./user.js";

/** Runs the step of the action in `clone` as GitHub's runner does, with `cwd` as the workspace. */
export function runAction(clone: string, cwd: string, given: Record<string, string>) {
  const { inputs, runs } = parse(readFileSync(join(clone, "action.yml"), "utf8"));
  const [step] = runs.steps;
  const variables = Object.entries<string>(step.env).map(([name, expression]) => {
    const input = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression)![1]!;
    return `${name}=${given[input] ?? inputs[input].default}`;
  });
  const runner = [`GITHUB_ACTION_PATH=${clone}`, `GITHUB_STEP_SUMMARY=${join(cwd, "summary.md")}`];
  return run(cwd, ["env", ...runner, ...variables, "bash", "-eo", "pipefail", "-c", step.run]);
}
