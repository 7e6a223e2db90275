import { SENDERS_KEY, verifyWith } from "@crossfoot/core/verify";
import { describe, expect, it } from "vitest";
import { declare } from "../src/declare/index.js";
import { standard } from "../src/index.js";
import { checkpointOf, generateKeys, proveRecord } from "../src/log/index.js";
import { methodsNamed } from "../src/methods/index.js";
import { reputationOf } from "../src/reputation/index.js";
import { settle } from "../src/settle/index.js";
import { verifier } from "../src/verify/index.js";
import { declaration, idOf, lines, outcome } from "./games.js";
import { NOW, randomNumbers } from "./generate.js";

type Folder = Record<string, string | undefined>;

const now = NOW;
const random = randomNumbers(19);

function honestFolder(agent_id: string) {
  const declared = Array.from({ length: 6 }, (_, index) =>
    declare(declaration(index, { predicted_value: 0.15 * (index + 1) }, { agent_id }), { now, seal: index === 2 }),
  );
  const contracts = declared.map(({ contract }) => contract);
  const outcomes = declared.map(({ opening }, index) =>
    outcome(index, index % 3 > 0, { ...opening, execution_time_ms: 0 }),
  );
  const records = [...contracts, ...settle(contracts, outcomes, { now }).map(({ verification }) => verification)];
  const { privateKey, publicKey } = generateKeys(`example.com/${agent_id}`);
  const [ledger, report] = [lines(records), reputationOf(records, { now, tokenCost: 900 })];
  const checkpoint = checkpointOf(ledger, { privateKey });
  const files = {
    "ledger.jsonl": ledger,
    "ledger.checkpoint": checkpoint,
    "key.pub": publicKey,
    "call.tlog-proof": proveRecord(ledger, { id: idOf(1), checkpoint }),
    "reputation.json": JSON.stringify(report.record),
    "report.json": JSON.stringify(report),
  };
  return { records, files };
}

const { records, files: honest } = honestFolder("ash");
const sent = (folder: Folder) =>
  Object.entries(folder).flatMap(([path, text]) => (text === undefined ? [] : { path, bytes: Buffer.from(text) }));
const verify = (folder: Folder, trusted: Folder = {}) =>
  verifyWith(sent(folder), { kinds: standard.kinds, verifiers: [verifier], trusted: sent(trusted), now });
const verdict = async (changes: Folder, trusted?: Folder) => (await verify({ ...honest, ...changes }, trusted)).verdict;
const alone = (record: unknown) => verdict({ "report.json": undefined, "reputation.json": JSON.stringify(record) });

describe("verifying a folder", { timeout: 60_000 }, () => {
  it("verifies an honest one, uses every file, and says that its key proves nothing", async () => {
    const { verdict, files, bundles, findings } = await verify(honest);
    expect([verdict, findings, files.filter(({ status }) => status !== "verified")]).toEqual(["verified", [], []]);
    expect(bundles[0]!.caveats).toContain(SENDERS_KEY);
    expect((await verify(honest, { mine: honest["key.pub"] })).bundles[0]!.caveats).not.toContain(SENDERS_KEY);
  });

  it("keeps two folders apart", async () => {
    const inside = (name: string, folder: Folder) =>
      Object.entries(folder).map(([path, text]) => [`${name}/${path}`, text]);
    const both = Object.fromEntries([...inside("a", honest), ...inside("b", honestFolder("elm").files)]);
    expect((await verify(both)).bundles.map(({ verdict }) => verdict)).toEqual(["verified", "verified"]);
  });

  it.each(["ledger.jsonl", "ledger.checkpoint", "key.pub", "call.tlog-proof"] as const)(
    "fails if any byte of %s is changed",
    async (name) => {
      const text = honest[name];
      for (const at of [0, text.length - 1, ...Array.from({ length: 25 }, () => Math.floor(random() * text.length))]) {
        const changed = text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
        expect(await verdict({ [name]: changed }), `at ${at}`).toBe("failed");
      }
    },
  );

  it.each([
    ["report.json", {}],
    ["reputation.json", {}],
    ["reputation.json", { "report.json": undefined }],
  ] as const)("fails if any figure of %s is changed, with %j", async (name, more) => {
    const unsigned = { "ledger.checkpoint": undefined, "call.tlog-proof": undefined, ...more };
    const figures = [...honest[name].matchAll(/"(\w+)":(-?\d[\d.e-]*)/g)];
    expect(figures.length).toBeGreaterThan(7);
    for (const { 0: whole, 1: key, 2: value, index } of figures) {
      // Without the report, nothing states the token cost.
      if (key === "agentic_efficiency_score" && "report.json" in more) continue;
      const other =
        Number.isInteger(Number(value)) && Number(value) > 1 ? Number(value) * 2 : Math.abs(Number(value) - 0.1);
      const changed = `${honest[name].slice(0, index)}"${key}":${other}${honest[name].slice(index + whole.length)}`;
      expect(await verdict({ ...unsigned, [name]: changed }), whole).toBe("failed");
    }
  });

  it.each<[string, Folder]>([
    ["a signed checkpoint", { "ledger.checkpoint": undefined }],
    ["public key", { "key.pub": undefined }],
    ["the ledger", { "ledger.jsonl": undefined }],
    [
      "the last 1 record",
      {
        "ledger.jsonl":
          honest["ledger.jsonl"] + lines([declare(declaration(9, undefined, { agent_id: "elm" }), { now }).contract]),
      },
    ],
    [
      "outside the ledger",
      { "more.json": JSON.stringify(declare(declaration(9, undefined, { agent_id: "elm" }), { now }).contract) },
    ],
    ["the method", { "report.json": honest["report.json"].replace("brier-skill/1", "mine/1") }],
  ])("is only consistent for lack of %s", async (words, changes) => {
    const { verdict, bundles } = await verify({ ...honest, ...changes });
    expect([verdict, bundles[0]!.lacking]).toEqual(["consistent", [expect.stringContaining(words)]]);
  });

  it("knows a reputation by the first release's methods", async () => {
    const { record } = reputationOf(records, { now, tokenCost: 1, methods: methodsNamed(["v1"]) });
    expect(await verdict({ "report.json": undefined, "reputation.json": JSON.stringify(record) })).toBe("verified");
  });

  it("does not fail a reputation by the sender's own method, with or without its report", async () => {
    const stability = { name: "half", version: 1, summary: "Always a half", score: () => 0.5 };
    const report = reputationOf(records, { now, tokenCost: 1, methods: { stability } });
    for (const sentReport of [JSON.stringify(report), undefined]) {
      const folder = { "report.json": sentReport, "reputation.json": JSON.stringify(report.record) };
      expect(await verdict(folder)).toBe("consistent");
    }
    expect(await alone({ ...report.record, risk_classification_integrity: 0.5 })).toBe("failed");
  });

  it("recomputes a reputation by a mix of our methods", async () => {
    const { record } = reputationOf(records, { now, tokenCost: 1, methods: methodsNamed(["brier-lower-bound/1"]) });
    expect([await alone(record), await alone({ ...record, reputation_score: 0.99 })]).toEqual(["verified", "failed"]);
  });

  it("neither fails nor verifies a first-release record with one score of unknown origin", async () => {
    const { record } = reputationOf(records, { now, tokenCost: 1, methods: methodsNamed(["v1"]) });
    expect(await alone({ ...record, reputation_stability_index: 0.5 })).toBe("consistent");
  });

  it("fails a ledger that was signed again, against what the reader has kept", async () => {
    const forged = honestFolder("ash").files;
    expect(await verdict(forged)).toBe("verified");
    for (const name of ["key.pub", "ledger.checkpoint", "ledger.jsonl"] as const) {
      expect(await verdict(forged, { [`kept/${name}`]: honest[name] }), name).toBe("failed");
      expect(await verdict({}, { [`kept/${name}`]: honest[name] }), name).toBe("verified");
    }
  });

  it("holds a ledger against an older export beside it", async () => {
    expect(await verdict({ "old.jsonl": lines(records.slice(0, 8)) })).toBe("verified");
    const unsigned = {
      "old.jsonl": honest["ledger.jsonl"],
      "new.jsonl": lines(records.filter(({ contract_id }) => contract_id !== idOf(3))),
    };
    expect((await verify(unsigned)).verdict).toBe("failed");
  });
});
