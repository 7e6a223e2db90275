// Real processes, racing and being killed.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const example = (name: string) => readFileSync(repositoryPath("examples/aap", name), "utf8");
const history = example("ledger.jsonl");
const [contract, outcome] = ["contract.json", "outcome.json"].map((name) => JSON.parse(example(name)));

/** The files `NAME.contracts` and `NAME.outcomes`, for the contracts numbered from `first`. */
function batch(name: string, first: number, count: number) {
  const ids = Array.from({ length: count }, (_, index) => `ctr_${String(first + index).padStart(12, "0")}`);
  const lines = (record: object) =>
    ids.map((contract_id) => `${JSON.stringify({ ...record, contract_id })}\n`).join("");
  return { [`${name}.contracts`]: lines(contract), [`${name}.outcomes`]: lines(outcome) };
}

const settle = (name: string) =>
  `aap settle ${name}.contracts --outcome ${name}.outcomes --ledger ledger.jsonl`.split(" ");

async function expectSound(cwd: string, added: number) {
  const { json } = await crossfoot(["aap", "audit", "ledger.jsonl", "--format", "json"], { cwd });
  expect(json()).toMatchObject({ findings: [], ledger: { contracts: 30 + added, verifications: 30 + added } });
  expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8").startsWith(history)).toBe(true);
  expect(existsSync(join(cwd, "ledger.jsonl.lock"))).toBe(false);
}

/** Starts a writer and kills it the moment that `ready` holds. Nobody reads its output, so it cannot finish first. */
function killWhen(cwd: string, name: string, ready: () => boolean) {
  const child = spawn(process.execPath, [executable, ...settle(name)], { cwd });
  const giveUp = Date.now() + 60_000;
  while (!ready() && Date.now() < giveUp);
  child.kill("SIGKILL");
  return once(child, "exit");
}

function tickets(cwd: string) {
  try {
    return readdirSync(join(cwd, "ledger.jsonl.lock"));
  } catch {
    return [];
  }
}

describe("writers to one ledger", () => {
  it("lose nothing and count nothing twice when their batches overlap", async () => {
    const names = ["a", "b", "c", "d", "e", "f"];
    const batches = names.map((name, index) => batch(name, index * 200, 500));
    const cwd = scratchFolder(Object.assign({ "ledger.jsonl": history }, ...batches));
    const results = await Promise.all(names.map((name) => crossfoot(settle(name), { cwd })));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0, 0]);
    await expectSound(cwd, 1500);
  });

  it("get past the lock of one that was killed, all at once", async () => {
    const cwd = scratchFolder({ "ledger.jsonl": history, ...batch("big", 0, 8000), ...batch("small", 8000, 50) });
    await killWhen(cwd, "big", () => tickets(cwd).length > 0);
    expect(tickets(cwd)).toHaveLength(1);
    const results = await Promise.all(
      ["small", "big", "small", "small"].map((name) => crossfoot(settle(name), { cwd })),
    );
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    await expectSound(cwd, 8050);
  });

  it("finish the batch of one that was killed while it wrote, again and again", async () => {
    const cwd = scratchFolder({ "ledger.jsonl": history, ...batch("big", 0, 8000) });
    const size = () => statSync(join(cwd, "ledger.jsonl")).size;
    for (let round = 0; round < 3 && (round === 0 || size() < 4e6); round++) {
      const before = size();
      expect(await killWhen(cwd, "big", () => size() > before)).toEqual([null, "SIGKILL"]);
    }
    expect((await crossfoot(settle("big"), { cwd })).status).toBe(0);
    await expectSound(cwd, 8000);
  });

  it("leave the ledger as it was when the disk takes only a part", () => {
    const cwd = scratchFolder({ "ledger.jsonl": history, ...batch("big", 0, 500) });
    const limited = ["-c", 'ulimit -f 100; exec "$@"', "bash", process.execPath, executable, ...settle("big")];
    const { status, stderr } = spawnSync("bash", limited, { cwd, encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot append to ledger.jsonl")]);
    expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8")).toBe(history);
  });
});
