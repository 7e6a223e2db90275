import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { withLock } from "../src/node/lock.js";
import { newTicket } from "../src/node/lock-owner.js";

function lockedBy(ticket: string) {
  const path = join(scratchFolder(), "file");
  mkdirSync(`${path}.lock`);
  writeFileSync(join(`${path}.lock`, ticket), "");
  return { path, run: () => withLock(path, 50, () => Promise.resolve("done")) };
}

it("lets callers work one at a time", async () => {
  const path = join(scratchFolder(), "file");
  let count = 0;
  const addOne = async () => {
    const read = count;
    await sleep(2);
    count = read + 1;
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(path, 60_000, addOne)));
  expect([count, existsSync(`${path}.lock`)]).toEqual([8, false]);
});

it("is not taken from a live process", async () => {
  await expect(lockedBy(newTicket()).run()).rejects.toThrow(`process ${process.pid}`);
});

it("is not taken from another machine, whose processes cannot be seen", async () => {
  await expect(lockedBy("4000000-1-abc-abc").run()).rejects.toThrow("another machine");
});

if (process.platform === "linux") {
  it("is taken from a dead process whose id has been given to another", async () => {
    const { path, run } = lockedBy(newTicket().replace(/-\d+-/, "-1-"));
    expect([await run(), existsSync(`${path}.lock`)]).toEqual(["done", false]);
  });
}
