import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@crossfoot/core/node";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { declareInto, settleFiles, settleInto } from "../src/node/index.js";
import { declaration, idOf, outcome as outcomeOf } from "./games.js";
import { contractNumber, NOW, verificationNumber } from "./generate.js";

const lines = (...records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const history = lines(contractNumber(0), verificationNumber(0));
const outcome = { predicted_value: 'gelée "}"', actual_value: "gelée", realized_risk: "low" };

function setUp(ledgerContent?: string | Uint8Array) {
  const folder = scratchFolder({ "contract.json": lines(contractNumber(1)), "outcome.json": lines(outcome) });
  const ledger = join(folder, "ledger.jsonl");
  if (ledgerContent !== undefined) writeFileSync(ledger, ledgerContent);
  const run = (options = {}) =>
    settleFiles(join(folder, "contract.json"), join(folder, "outcome.json"), { ledger, now: NOW, ...options });
  return { folder, ledger, run };
}

describe("appending to a ledger", () => {
  it("hands each settlement to onSettled, and then keeps none", async () => {
    const seen: unknown[] = [];
    const streamed = await setUp().run({ onSettled: (one: unknown) => seen.push(one) });
    expect([streamed.settlements, streamed.added, seen]).toEqual([[], 2, (await setUp().run()).settlements]);
  });

  it("gives each contract's verification once as a line, whether it is new or was there", async () => {
    const { ledger } = setUp();
    await declareInto(ledger, [declaration(1), declaration(2)], { now: NOW });
    const settle = (...indexes: number[]) =>
      settleInto(
        ledger,
        indexes.map((index) => outcomeOf(index, true)),
        { now: NOW },
      );
    await settle(1);
    const { count, readLines } = await settle(2, 1, 2);
    const [, , first, second] = readFileSync(ledger, "utf8").split("\n");
    expect([count, [...readLines()]]).toEqual([2, [second, first]]);
  });

  it("writes and finds lines of any length and script in one batch", async () => {
    const { ledger } = setUp();
    const descriptions = ["霜", "霜".repeat(80_000), "é😀".repeat(9000), "霜".repeat(200_000), "frost"];
    const drafts = descriptions.map((description, index) => declaration(index, { predicted_value: 0.8, description }));
    const { declared, readLines } = await declareInto(ledger, drafts, { now: NOW });
    const text = lines(...declared.map(({ contract }) => contract));
    expect([readFileSync(ledger, "utf8"), `${[...readLines()].join("\n")}\n`]).toEqual([text, text]);
    expect((await declareInto(ledger, drafts, { now: NOW })).added).toBe(0);
  });

  it("names a pending note that is no part of an outcome", async () => {
    const { ledger } = setUp();
    await declareInto(ledger, [declaration(1)], { now: NOW, seal: true });
    writeFileSync(join(`${ledger}.pending`, idOf(1)), '{"execution_time_ms": "soon"}');
    await expect(settleInto(ledger, [outcomeOf(1, true)], { now: NOW })).rejects.toThrow("is damaged");
  });

  it("makes it, adds the contract and the verification once, and leaves nothing else", async () => {
    const { folder, ledger, run } = setUp();
    const [{ contract, verification }] = (await run()).settlements as [any];
    expect((await run({ now: NOW + 5 })).settlements).toEqual([{ contract, verification, repeated: true }]);
    expect(readFileSync(ledger, "utf8")).toBe(lines(contract, verification));
    expect(readdirSync(folder)).toEqual(["contract.json", "ledger.jsonl", "outcome.json"]);
  });

  it("ends up the same wherever an earlier write was cut off", async () => {
    const { ledger, run } = setUp(history);
    await run();
    const whole = readFileSync(ledger);
    const secondLine = whole.indexOf("\n", history.length) + 1;
    const nearEdges = [history.length, secondLine, whole.length, whole.indexOf("é"), whole.indexOf('\\"}')];
    for (let cut = history.length; cut <= whole.length; cut++) {
      if (cut % 23 !== 0 && !nearEdges.some((edge) => Math.abs(cut - edge) <= 4)) continue;
      writeFileSync(ledger, whole.subarray(0, cut));
      writeFileSync(`${ledger}.torn`, "");
      const { tornLineIn } = await run();
      const mended = readFileSync(ledger);
      expect(mended.toString().trimEnd(), `cut at ${cut}`).toBe(whole.toString().trimEnd());
      const lost = whole.subarray(whole.lastIndexOf("\n", cut - 1) + 1, cut);
      if (tornLineIn) expect(readFileSync(tornLineIn).subarray(0, -1)).toEqual(lost);
    }
  });

  it.each([
    ["a byte order mark and CRLF", `\uFEFF${history.replaceAll("\n", "\r\n")}`],
    ["no last line end", history.trimEnd()],
    ["blank lines", `\n${history}\n  `],
  ])("keeps every byte of one with %s", async (_, content) => {
    const { ledger, run } = setUp(content);
    const [{ contract, verification }] = (await run()).settlements as [any];
    expect(verification.calibration_delta).toBe(-0.1);
    const between = content.endsWith("}") ? "\n" : "";
    expect(readFileSync(ledger, "utf8")).toBe(content + between + lines(contract, verification));
  });

  it.each([
    ["indented JSON", JSON.stringify(contractNumber(0), null, 2)],
    ["an array", JSON.stringify([contractNumber(0)])],
    ["UTF-16", Buffer.from(`\uFEFF${history}`, "utf16le")],
    ["old Mac line ends", history.replaceAll("\n", "\r")],
    ["records with no line ends", history.replaceAll("\n", "")],
    ["a broken line inside", `{"contract_id": "ctr\n${history}`],
    ["another kind of file", '{"name": "crossfoot"}\n'],
    ["plain text", "notes"],
  ])("refuses %s, and leaves it as it was", async (_, content) => {
    const { ledger, run } = setUp(content);
    await expect(run()).rejects.toThrow(`cannot append to ${ledger}`);
    expect(readFileSync(ledger)).toEqual(Buffer.from(content));
  });

  it("says how much of the history has no contract", async () => {
    expect((await setUp(history + lines(verificationNumber(5))).run()).historyGaps).toBe(1);
  });

  it("takes the contract from the ledger itself", async () => {
    const { folder, ledger } = setUp(history + lines(contractNumber(1)));
    writeFileSync(join(folder, "outcome.json"), lines({ ...outcome, contract_id: contractNumber(1).contract_id }));
    const [{ contract, verification }] = (await settleFiles(ledger, join(folder, "outcome.json"), { ledger }))
      .settlements as [any];
    expect(readFileSync(ledger, "utf8")).toBe(history + lines(contract, verification));
  });

  it("refuses a contract that differs from the one in the ledger", async () => {
    const { run } = setUp(lines(contractNumber(1, { confidence_band: { lower: 0, upper: 1, point_estimate: 1 } })));
    await expect(run()).rejects.toMatchObject({ findings: [{ message: expect.stringContaining("two different") }] });
  });
});

describe("the lock", () => {
  it("lets one of many calls settle", async () => {
    const { run } = setUp(history);
    const results = await Promise.all(Array.from({ length: 8 }, (_, index) => run({ now: NOW + index })));
    expect(results.filter(({ settlements }) => !settlements[0]!.repeated)).toHaveLength(1);
  });

  it("holds by whatever name the ledger is given", async () => {
    const { folder, ledger, run } = setUp(history);
    symlinkSync(ledger, join(folder, "link.jsonl"));
    const settling = withLock(ledger, 50, () => run({ timeoutMs: 50, ledger: join(folder, "link.jsonl") }));
    await expect(settling).rejects.toThrow(`process ${process.pid}`);
    expect(readFileSync(ledger, "utf8")).toBe(history);
  });
});
