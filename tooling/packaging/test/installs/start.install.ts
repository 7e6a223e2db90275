import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { folder, freshClone, run } from "./user.js";

let clone: string;
beforeAll(async () => {
  clone = await freshClone();
});

const start = (args: string[], at = ".", input = "") =>
  run(join(clone, at), ["npm", "start", "-s", "--", ...args], input);

it("sets up once for two first runs, and leaves them their folder, input, output and status", async () => {
  const wrong = readFileSync(join(clone, "examples/leak/wrong.json"), "utf8");
  const [named, piped] = await Promise.all([
    start(["check", "right.json", "--format", "json"], "examples/leak"),
    start(["check", "-", "--format", "json"], ".", wrong),
  ]);
  expect([named, piped]).toMatchObject([
    { status: 0, stderr: "" },
    { status: 1, stderr: "" },
  ]);
  expect([named, piped].map(({ stdout }) => JSON.parse(stdout).summary.records)).toEqual([1, 1]);
  expect(existsSync(join(clone, "node_modules/turbo")), "it installed a contributor's tools").toBe(false);
});

/** Runs the step of the action as GitHub's runner does, with `cwd` as the workspace. */
export function runAction(cwd: string, given: Record<string, string>) {
  const { inputs, runs } = parse(readFileSync(join(clone, "action.yml"), "utf8"));
  const [step] = runs.steps;
  const variables = Object.entries<string>(step.env).map(([name, expression]) => {
    const input = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression)![1]!;
    return `${name}=${given[input] ?? inputs[input].default}`;
  });
  const runner = [`GITHUB_ACTION_PATH=${clone}`, `GITHUB_STEP_SUMMARY=${join(cwd, "summary.md")}`];
  return run(cwd, ["env", ...runner, ...variables, "bash", "-eo", "pipefail", "-c", step.run]);
}

it("the GitHub Action annotates, sums up, writes SARIF and fails as check does", async () => {
  const example = (name: string) => readFileSync(join(clone, "examples/leak", name), "utf8");
  const cwd = folder("workspace", { "a report.json": example("right.json"), "-$(b).json": example("wrong.json") });
  const written = (name: string) => readFileSync(join(cwd, name), "utf8");

  const failed = await runAction(cwd, {
    paths: "a report.json\n\n-$(b).json\n",
    "sarif-file": "new folder/out.sarif",
  });
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining("::error file=-$(b).json,line=") });
  expect(written("summary.md")).toContain("## Crossfoot: failed");
  expect(JSON.parse(written("new folder/out.sarif")).runs[0].properties.summary).toMatchObject({ files: 2, errors: 1 });

  const readStatus = async (inputs: Record<string, string>) =>
    (await runAction(cwd, { paths: "a report.json", ...inputs })).status;
  expect(await readStatus({})).toBe(0);
  expect(await readStatus({ "sarif-file": "another/out.sarif" })).toBe(0);
  expect(await readStatus({ command: "verify" })).toBe(1);
  expect(written("summary.md")).toContain("## Crossfoot: unproven");
  expect(await readStatus({ command: "verify", trust: "gone.pub" })).toBe(2);
  for (const wrong of [{ paths: "" }, { paths: "gone.json" }, { strict: "yes" }, { command: "rules" }]) {
    expect(await readStatus(wrong)).toBe(2);
  }
});

it("builds again when a source has changed", async () => {
  writeFileSync(join(clone, "packages/crossfoot/src/cli/version.ts"), 'export const VERSION = "edited";\n');
  expect((await start(["--version"])).stdout).toContain("edited");
});
