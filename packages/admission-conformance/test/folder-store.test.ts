import { fork } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { StateStore, StateWrite } from "../src/admit/index.js";
import { digestOf, digestOfBytes } from "../src/check/canonical/index.js";
import { folderReplayStore } from "../src/node/folder-store.js";
import { UsedKeys } from "../src/node/used-keys.js";
import { kill } from "./backends.js";
import { auditShop, refundTool, settingsOf, shop, START, usd } from "./shop.js";

const NOW = Date.now();
const write = (store: StateStore, writes: StateWrite[], receipts: string[] = []) =>
  store.update([], async () => ({ writes, receipts, durable: false }), NOW);
async function read(store: StateStore, ...wanted: string[]) {
  let found: readonly unknown[] = [];
  await store.update(wanted, async (values) => ((found = values), { writes: [], receipts: [], durable: false }), NOW);
  return found;
}
const readLog = (folder: string) =>
  readdirSync(join(folder, "receipts")).flatMap((name) =>
    readFileSync(join(folder, "receipts", name), "utf8")
      .split("\n")
      .slice(0, -1),
  );
const open = (folder: string) => shop({ store: folderReplayStore(folder), receipts: undefined });

/** A store in which 30 of 50 are spent. */
async function used() {
  const folder = scratchFolder();
  await (await open(folder)).refund("30");
  return { folder, journal: join(folder, "store/journal"), log: join(folder, "receipts/00000001.jsonl") };
}

/** Writes over a journal, `offset` bytes from the end of its last line. */
function overwrite(journal: string, offset: number, text: string) {
  const bytes = readFileSync(journal);
  bytes.write(text, bytes.lastIndexOf("\n") + 1 + offset);
  writeFileSync(journal, bytes);
}

describe("after a crash", () => {
  it("what a power cut left beyond a page that it lost is dropped, and never read as a later commit", async () => {
    const { folder, journal } = await used();
    overwrite(journal, 40, "the end of a line\n".repeat(1000));
    await write(folderReplayStore(folder), [{ key: "a", value: "1", keepUntil: Infinity }]);
    expect(await read(folderReplayStore(folder), "a")).toEqual(["1"]);
    expect(await (await open(folder)).operator.status()).toMatchObject({ budgets: [{ spent: "30" }], open: [] });
  });

  it("zeros with commits after them are damage, also in a store that keeps no receipts", async () => {
    const folder = scratchFolder();
    const [store, journal] = [folderReplayStore(folder), join(folder, "store/journal")];
    for (const value of ["lost", "2", "3"]) await write(store, [{ key: "a", value, keepUntil: Infinity }]);
    writeFileSync(journal, readFileSync(journal, "utf8").replace("lost", "\0\0\0\0"));
    await expect(read(folderReplayStore(folder), "a")).rejects.toThrow("a line of its journal is damaged");
  });

  it("half a line of the journal is dropped, and the receipts are made whole from it", async () => {
    const { folder, journal, log } = await used();
    overwrite(journal, 0, 'crc32=123\t[["budget');
    truncateSync(log, 2000);
    const { refund, ran } = await open(folder);
    await refund("30");
    expect([ran[0]?.amount, (await auditShop(readLog(folder))).verdict]).toEqual(["20", "verified"]);
  });

  it("a settlement that a power cut took from the journal leaves its call open", async () => {
    const { folder, journal } = await used();
    overwrite(journal, -100, "\0".repeat(100));
    expect(await (await open(folder)).operator.status()).toMatchObject({
      budgets: [{ spent: "30" }],
      open: [{ state: "running" }],
    });
    expect(readLog(folder)).toHaveLength(1);
  });

  it.each<[string, (paths: Awaited<ReturnType<typeof used>>) => void]>([
    [
      "is damaged",
      ({ journal }) => writeFileSync(journal, readFileSync(journal, "utf8").replace('USD\\":\\"30', 'USD\\":\\"00')),
    ],
    ["has no snapshot", ({ journal }) => truncateSync(journal)],
    ["no journal", ({ journal }) => rmSync(journal)],
    ["older than its receipts", ({ journal }) => truncateSync(journal, readFileSync(journal).indexOf("\n") + 1)],
    ["older than its receipts", ({ journal }) => overwrite(journal, -3000, "\0")],
    ["no such file", ({ folder }) => rmSync(join(folder, "store/used"))],
  ])("a store of which it must be said that %j refills nothing", async (words, damage) => {
    const paths = await used();
    damage(paths);
    const { refund, errors } = await open(paths.folder);
    expect([(await refund("1")).code, readLog(paths.folder).length]).toEqual(["REPLAY_STATE_UNAVAILABLE", 2]);
    expect(String(errors)).toContain(words);
  });

  it("a stray file is not taken for the lock, and a lock that is lost is named", async () => {
    const folder = scratchFolder();
    const store = folderReplayStore(folder);
    renameSync(join(folder, "store/lock/free"), join(folder, "store/lock/.DS_Store"));
    let time = performance.now();
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 1000));
    await expect(store.list("", 0).finally(() => clock.mockRestore())).rejects.toThrow("has lost its file");
    rmSync(join(folder, "store/lock"), { recursive: true });
    expect(await folderReplayStore(folder).list("", 0)).toEqual([]);
  });

  it("the lock of a process in another container is seized, and what that process still writes is void", async () => {
    const { folder } = await used();
    const lock = join(folder, "store/lock");
    let goOn = (): void => undefined;
    const stalled = folderReplayStore(folder).update(
      [],
      async () => {
        renameSync(join(lock, readdirSync(lock)[0]!), join(lock, "1-1-abc-123"));
        await new Promise<void>((resolve) => (goOn = resolve));
        return { writes: [{ key: "late", value: "1", keepUntil: Infinity }], receipts: ["late"], durable: true };
      },
      NOW,
    );
    await vi.waitUntil(() => readdirSync(lock)[0] === "1-1-abc-123");
    let time = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 1000));
    const store = folderReplayStore(folder);
    await write(store, [{ key: "early", value: "1", keepUntil: Infinity }]).finally(() => clock.mockRestore());
    goOn();
    await expect(stalled).rejects.toThrow();
    expect([await read(folderReplayStore(folder), "early", "late"), readLog(folder).length]).toEqual([
      ["1", undefined],
      2,
    ]);
  });

  it("a running guard notices that an older copy of the whole folder was put back", async () => {
    const [folder, backup] = [scratchFolder(), scratchFolder()];
    const { refund, errors } = await open(folder);
    cpSync(folder, backup, { recursive: true });
    await refund("50");
    rmSync(folder, { recursive: true });
    cpSync(backup, folder, { recursive: true });
    expect([(await refund("50")).code, String(errors)]).toEqual([
      "REPLAY_STATE_UNAVAILABLE",
      expect.stringContaining("forgotten"),
    ]);
  });

  it(
    "processes that are killed again and again, among snapshots, leave one chain and a true budget",
    { timeout: 120_000 },
    async () => {
      const [folder, paid] = [scratchFolder(), join(scratchFolder(), "paid.log")];
      writeFileSync(paid, "");
      const job = { settings: settingsOf({ max_total: usd("1000000") }), folder, tool: refundTool, paid, now: START };
      function start() {
        const child = fork(join(import.meta.dirname, "busy-replica.mjs"), { execArgv: [] });
        onTestFinished(() => kill(child));
        child.send(job);
        return child;
      }
      const countPaid = () => statSync(paid).size;
      const replicas = [start(), start()];
      for (let round = 1; round <= 6; round++) {
        await vi.waitUntil(() => countPaid() > 250 * round, { interval: 5, timeout: 100_000 });
        await kill(replicas[round % 2]!);
        if (round < 5) replicas[round % 2] = start();
      }
      const { operator } = await open(folder);
      const { budgets, open: cutOff } = await operator.status();
      const receipts = readLog(folder).map((line) => JSON.parse(line));
      const settled = receipts.filter(({ reservation }) => reservation === "settled").length;
      expect(readdirSync(join(folder, "receipts")).length).toBeGreaterThan(1);
      expect(receipts.filter(({ log }, index) => log.entry !== index + 1)).toEqual([]);
      expect(Number(budgets[0]?.spent)).toBe(settled + cutOff.length);
      expect([settled <= countPaid(), countPaid() <= settled + cutOff.length]).toEqual([true, true]);
    },
  );
});

describe("a snapshot", () => {
  it("keeps what is in force, moves used keys out of memory, and is followed by another process", async () => {
    const folder = scratchFolder();
    const [store, other] = [folderReplayStore(folder), folderReplayStore(folder)];
    const entry = (key: string, value: string | undefined, keepUntil = Infinity) => ({ key, value, keepUntil });
    const fill = () => write(store, [], ["x".repeat(5e6)]);
    await write(other, [
      entry("old", "1", NOW - 1),
      entry("live", "2"),
      entry('["a"]', "used"),
      entry('["b"]', "used"),
      entry('["c"]', "held"),
    ]);
    await fill();
    await write(other, [entry('["b"]', undefined)]);
    await fill();
    expect(await read(other, "old", "live", '["a"]', '["b"]', '["c"]')).toEqual([
      undefined,
      "2",
      "used",
      undefined,
      "held",
    ]);
    const journal = readFileSync(join(folder, "store/journal"), "utf8").replaceAll("\0", "");
    expect([journal.length < 300, journal.includes("used"), readLog(folder).length]).toEqual([true, false, 2]);
  });

  it("has a table of used keys that agrees with a Set through three tiers, and reuses what has expired", () => {
    const path = join(scratchFolder(), "used");
    const [table, model] = [new UsedKeys(path, true), new Set<string>()];
    const names = Array.from({ length: 60_000 }, (_, index) => `key ${index}`);
    for (const name of names.slice(0, 50_000)) {
      table.add(name, 100, 0);
      model.add(name);
    }
    for (const name of names.filter((_, index) => index % 7 === 0)) {
      table.remove(name);
      model.delete(name);
    }
    expect(names.filter((name) => table.has(name) !== model.has(name))).toEqual([]);
    const { size } = statSync(path);
    for (const name of names.slice(0, 50_000)) table.add(`new ${name}`, Infinity, 200);
    expect([
      names.slice(0, 50_000).every((name) => table.has(`new ${name}`)),
      statSync(path).size < 1.01 * size,
    ]).toEqual([true, true]);
    table.close();
  }, 60_000);
});

it("denies on a damaged budget of the release before, and does not refill it", async () => {
  const [folder, { authority }] = [scratchFolder(), await shop()];
  const key = `evidence:${digestOf(JSON.parse(authority.content)).value}`;
  writeFileSync(join(folder, `${digestOfBytes(key).value}.claim`), "");
  expect((await (await open(folder)).refund("1")).code).toBe("REPLAY_STATE_UNAVAILABLE");
});

it("shows a call that was deleted from the middle of the log", async () => {
  const { folder } = await used();
  const { refund } = await open(folder);
  for (const amount of ["1", "2"]) await refund(amount);
  const lines = readLog(folder);
  expect((await auditShop(lines)).verdict).toBe("verified");
  expect((await auditShop(lines.toSpliced(2, 2))).verdict).toBe("failed");
});
