import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { freshClone, run } from "./user.js";

let clone: string;
beforeAll(async () => {
  clone = await freshClone();
});

const start = (args: string[], folder = ".", input = "") =>
  run(join(clone, folder), ["npm", "start", "-s", "--", ...args], input);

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

it("builds again when a source has changed", async () => {
  writeFileSync(join(clone, "packages/crossfoot/src/cli/version.ts"), 'export const VERSION = "edited";\n');
  expect((await start(["--version"])).stdout).toContain("edited");
});
