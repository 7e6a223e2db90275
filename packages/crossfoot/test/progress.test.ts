import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

/** Four seconds pass whenever the clock is read. */
const SLOW_CLOCK = "const now = Date.now; let calls = 0; Date.now = () => now() + 4000 * calls++;";

async function measure(...flags: string[]) {
  const cwd = scratchFolder({ "clock.cjs": SLOW_CLOCK });
  const stored = (name: string) => repositoryPath("tooling/compat/stored/leak", name);
  const args = ["leak", "measure", "--test-set", stored("requests.jsonl"), "--module", stored("toy-filter.mjs")];
  const nodeArgs = ["--require", join(cwd, "clock.cjs")];
  const { status, stderr } = await crossfoot([...args, "--out", "run", "--timeout", "86400", ...flags], {
    cwd,
    nodeArgs,
  });
  expect(status, stderr).toBe(0);
  return stderr.split("\n").filter((line) => /\d+ of \d+/.test(line));
}

it("long work prints whole lines of progress to a log, unless it is told to be quiet", async () => {
  const lines = await measure();
  expect(lines.length).toBeGreaterThan(1);
  expect(lines.join("")).toMatch(/^[ -~]+$/);
  expect(await measure("--quiet")).toEqual([]);
});
