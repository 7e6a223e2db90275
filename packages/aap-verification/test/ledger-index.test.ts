import {
  appendFileSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { readAppendOnly } from "@crossfoot/core/node/run";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it, vi } from "vitest";
import { audit } from "../src/audit.js";
import { declare } from "../src/declare.js";
import { defaultMethods } from "../src/methods.js";
import { declareInto, settleFiles, settleInto } from "../src/node/index.js";
import { settle } from "../src/settle.js";
import { declaration, idOf, lines, outcome } from "./games.js";
import { contractNumber, NOW, randomNumbers, verificationNumber } from "./generate.js";

vi.mock("@crossfoot/core/node/run", { spy: true });

const now = NOW;
const random = randomNumbers(4);
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);
const draft = (index: number) =>
  declaration(
    index,
    { predicted_value: ((index * 37) % 100) / 100, description: "Gelée?" },
    { agent_id: `agent-${index % 3}` },
  );
const contracts = range(0, 400).map((index) => declare(draft(index), { now }).contract);
const settled = settle(
  contracts,
  range(0, 390).map((index) => outcome(index, random() < 0.5)),
  { now },
);
const history = lines([...contracts, ...settled.map(({ verification }) => verification)]);

async function indexed(content = history) {
  const ledger = join(scratchFolder({ ledger: content }), "ledger");
  await declareInto(ledger, [draft(400)], { now });
  expect(existsSync(`${ledger}.index/state`)).toBe(true);
  vi.mocked(readAppendOnly).mockClear();
  return ledger;
}

const reads = () => vi.mocked(readAppendOnly).mock.calls.length;

function expectSound(ledger: string, verifications: number) {
  const records = readFileSync(ledger, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(audit(records, { now, partial: true })).toMatchObject({
    findings: [{ severity: "info" }],
    totals: { verifications, recomputedDeltas: verifications },
  });
}

describe("the index", { timeout: 60_000 }, () => {
  it("counts a copy of a verification once, and one that differs as a call whose contract is absent", async () => {
    const { verification } = settled[0]!;
    const ledger = await indexed(history + lines([verification, { ...verification, contract_id: idOf(9999) }]));
    const { settlements, historyGaps } = await settleInto(ledger, [outcome(393, true)], { now });
    expect([settlements[0]!.verification.outcome_result.calibration, historyGaps]).toMatchObject([{ history: 130 }, 1]);
  });

  it("lets writers append without reading the ledger, as its table grows, and gives the same ledger", async () => {
    const [fast, slow] = [await indexed(), await indexed()];
    const steps = [
      (ledger: string) => settleInto(ledger, [outcome(395, true)], { now }),
      (ledger: string) => declareInto(ledger, range(401, 2000).map(draft), { now }),
      (ledger: string) =>
        settleInto(
          ledger,
          [1999, 395, 400].map((index) => outcome(index, true)),
          { now },
        ),
      (ledger: string) => declareInto(ledger, [draft(7)], { now }),
    ];
    for (const step of steps) await step(fast);
    await expect(settleInto(fast, [outcome(395, false)], { now })).rejects.toThrow("cannot be settled");
    expect(reads()).toBe(0);
    for (const step of steps) {
      rmSync(`${slow}.index`, { recursive: true });
      await step(slow);
    }
    expect(readFileSync(fast, "utf8")).toBe(readFileSync(slow, "utf8"));
    expectSound(fast, 393);
  });

  it.each<[string, (ledger: string) => unknown]>([
    ["a half line", (ledger) => appendFileSync(ledger, '{"contract_id":"ctr')],
    [
      "a writer that died before it updated the index",
      (ledger) => appendFileSync(ledger, lines([declare(draft(900), { now }).contract])),
    ],
    [
      "a writer with another method",
      (ledger) =>
        settleInto(ledger, [outcome(400, null)], {
          now,
          methods: { calibration: { ...defaultMethods.calibration } },
        }).then(() => vi.mocked(readAppendOnly).mockClear()),
    ],
    [
      "an emptied table",
      (ledger) => writeFileSync(`${ledger}.index/table`, Buffer.alloc(statSync(`${ledger}.index/table`).size)),
    ],
    ["a cut state", (ledger) => truncateSync(`${ledger}.index/state`, 300)],
    [
      "a changed state",
      (ledger) =>
        writeFileSync(
          `${ledger}.index/state`,
          readFileSync(`${ledger}.index/state`, "utf8").replace('"history":130', '"history":131'),
        ),
    ],
  ])("is made again after %s", async (what, spoil) => {
    const ledger = await indexed();
    await spoil(ledger);
    await settleInto(ledger, [outcome(390, true)], { now });
    await settleInto(ledger, [outcome(391, true)], { now });
    expect(reads()).toBe(1);
    expectSound(ledger, what.includes("method") ? 393 : 392);
  });

  it("sees an edit that keeps the size and the modification time", async () => {
    const ledger = await indexed();
    const { atime, mtime } = statSync(ledger);
    writeFileSync(ledger, readFileSync(ledger, "utf8").replace("ctr_000000000399", "ctr_000000000999"));
    utimesSync(ledger, atime, mtime);
    expect((await settleInto(ledger, [outcome(999, true)], { now })).added).toBe(1);
  });

  it("finds records behind a byte order mark, CRLF and a missing last line end", async () => {
    const ledger = await indexed(`\uFEFF${history.replaceAll("\n", "\r\n").trimEnd()}`);
    const again = [0, 389].map((index) => outcome(index, settled[index]!.verification.outcome_result.actual_value));
    expect((await settleInto(ledger, [...again, outcome(400, true)], { now })).added).toBe(1);
    expect(reads()).toBe(0);
  });

  it("costs no record if it cannot be written", async () => {
    const ledger = join(scratchFolder({ ledger: history, "ledger.index": "in the way" }), "ledger");
    await settleInto(ledger, [outcome(390, true)], { now });
    expectSound(ledger, 391);
  });

  it("does not keep history that only the contract file supplied", async () => {
    const ledger = await indexed(history + lines([verificationNumber(800, { agent_id: "agent-0" })]));
    writeFileSync(`${ledger}.c`, lines([contractNumber(800, { agent_id: "agent-0" })]));
    writeFileSync(`${ledger}.o`, lines([outcome(390, true)]));
    expect((await settleFiles(`${ledger}.c`, `${ledger}.o`, { ledger, now })).historyGaps).toBe(0);
    expect((await settleInto(ledger, [outcome(393, true)], { now })).historyGaps).toBe(1);
  });
});
