import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "@crossfoot/launcher/workspace";
import { expect, it } from "vitest";
import { folder, freshClone, run, succeed } from "./user.js";

const hasPreCommit = spawnSync("pre-commit", ["--version"]).status === 0;
const example = (name: string) => readFileSync(join(root, "examples/leak", name), "utf8");

it.skipIf(!hasPreCommit)("pre-commit installs the hook, which passes other JSON and stops a wrong record", async () => {
  const clone = await freshClone();
  const rev = (await succeed(clone, ["git", "rev-parse", "HEAD"])).trim();
  const project = folder("hooked", {
    ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo: clone, rev, hooks: [{ id: "crossfoot" }] }] }),
    "package.json": '{ "name": "other" }',
  });
  await succeed(project, ["git", "init", "-q"]);
  async function hook(report?: string) {
    if (report) writeFileSync(join(project, "report.json"), example(report));
    await succeed(project, ["git", "add", "-A"]);
    return run(project, ["env", `PRE_COMMIT_HOME=${folder("pre-commit")}`, "pre-commit", "run"]);
  }
  const passed = { status: 0, stdout: expect.stringContaining("Passed") };
  expect(await hook()).toMatchObject(passed);
  expect(await hook("right.json")).toMatchObject(passed);
  expect(await hook("wrong.json")).toMatchObject({ status: 1, stdout: expect.stringContaining("Wald") });
});
