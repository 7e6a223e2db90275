import { execFile, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { withLock } from "../lock.js";

function holder(job: string): string[] {
  const script = `
    import { appendFileSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { withLock } from "${new URL("../lock.js", import.meta.url)}";
    await withLock("lock", async () => { ${job} });`;
  return ["--input-type=module", "--eval", script];
}

it("lets one process in at a time", async () => {
  const cwd = scratchFolder();
  const args = holder('appendFileSync("log", "("); await sleep(200); appendFileSync("log", ")");');
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args, { cwd })));
  expect(readFileSync(join(cwd, "log"), "utf8")).toBe("()()()");
});

it("takes over the lock of a process that was killed", async () => {
  const cwd = scratchFolder();
  spawnSync(process.execPath, holder('process.kill(process.pid, "SIGKILL");'), { cwd });
  const lock = join(cwd, "lock");
  expect(existsSync(lock)).toBe(true);
  let owner = "";
  await withLock(lock, () => void (owner = readFileSync(lock, "utf8")));
  expect(owner).toBe(String(process.pid));
});

it.each(["process.exit(2);", 'throw new Error("failed");'])("lets go after %s", (job) => {
  const cwd = scratchFolder();
  spawnSync(process.execPath, holder(`appendFileSync("log", "in"); ${job}`), { cwd });
  expect([existsSync(join(cwd, "log")), existsSync(join(cwd, "lock"))]).toEqual([true, false]);
});
