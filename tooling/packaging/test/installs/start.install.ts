import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { runAction } from "./action.js";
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

it("the GitHub Action annotates, sums up, writes SARIF and fails as check does", async () => {
  const example = (name: string) => readFileSync(join(clone, "examples/leak", name), "utf8");
  const cwd = folder("workspace", { "a report.json": example("right.json"), "-$(b).json": example("wrong.json") });
  const written = (name: string) => readFileSync(join(cwd, name), "utf8");

  const failed = await runAction(clone, cwd, {
    paths: "a report.json\n\n-$(b).json\n",
    "sarif-file": "new folder/out.sarif",
  });
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining("::error file=-$(b).json,line=") });
  expect(written("summary.md")).toContain("## Crossfoot: failed");
  expect(JSON.parse(written("new folder/out.sarif")).runs[0].properties.summary).toMatchObject({ files: 2, errors: 1 });

  const readHttpStatus = async (inputs: Record<string, string>) =>
    (await runAction(clone, cwd, { paths: "a report.json", ...inputs })).status;
  expect(await readHttpStatus({})).toBe(0);
  expect(await readHttpStatus({ "sarif-file": "another/out.sarif" })).toBe(0);
  expect(await readHttpStatus({ command: "verify" })).toBe(1);
  expect(written("summary.md")).toContain("## Crossfoot: unproven");
  expect(await readHttpStatus({ command: "verify", trust: "gone.pub" })).toBe(2);
  for (const wrong of [{ paths: "" }, { paths: "gone.json" }, { strict: "yes" }, { command: "rules" }]) {
    expect(await readHttpStatus(wrong)).toBe(2);
  }
});

it("builds again when a source has changed", async () => {
  writeFileSync(join(clone, "packages/crossfoot/src/cli/version.ts"), 'export const VERSION = "edited";\n');
  expect((await start(["--version"])).stdout).toContain("edited");
});
