import { spawnSync } from "node:child_process";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";

it.each([
  ["", 0],
  ["1", 1],
])("with CROSSFOOT_NO_SKIPS=%s, a run with a skipped test exits %i", (value, status) => {
  const folder = scratchFolder({
    "test/a.test.ts": 'it("runs", () => {}); describe.skip("b", () => it("c", () => {}));',
  });
  const config = repositoryPath("tooling/testing/vitest.js");
  const args = [repositoryPath("node_modules/vitest/vitest.mjs"), "run", "--globals", "--config", config];
  const result = spawnSync(process.execPath, args, { cwd: folder, env: { ...process.env, CROSSFOOT_NO_SKIPS: value } });
  expect(result.status, String(result.stderr)).toBe(status);
});
