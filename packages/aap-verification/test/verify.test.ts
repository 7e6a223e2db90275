import { TRUSTED_KEY } from "@crossfoot/core/verify";
import { describe, expect, it } from "vitest";
import { declare } from "../src/declare.js";
import { checkpointOf, generateKeys, proveRecord } from "../src/log/index.js";
import { reputationOf, reputationPage } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { createAuthority } from "./authority.js";
import { type Folder, inChunks, toFiles, verifyFiles, verifyFolder } from "./folders.js";
import { declaration, idOf, lines, outcome } from "./games.js";
import { NOW, randomNumbers } from "./generate.js";

const authority = createAuthority();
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
    "ledger.checkpoint.tsr": authority.stamp(checkpoint),
    "key.pub": publicKey,
    "page.html": reputationPage(report),
    "call.tlog-proof": proveRecord(ledger, { id: idOf(1), checkpoint }),
    "reputation.json": JSON.stringify(report.record),
    "report.json": JSON.stringify(report),
  };
  return { records, files };
}

const { records, files: honest } = honestFolder("ash");
const questions = [
  "target,closes,outcome",
  ...[0, 1, 2, 3, 4, 5].map((at) => `night ${at},2098-01-01,${at % 3 > 0}`),
].join("\n");
const own = { "my.pub": honest["key.pub"], "root.pem": authority.root, "questions.csv": questions };
const verify = (folder: Folder, trusted: Folder = {}) => verifyFolder(folder, { ...own, ...trusted });
const verdict = async (changes: Folder, trusted?: Folder) => (await verify({ ...honest, ...changes }, trusted)).verdict;
const alone = (record: unknown) => verdict({ "report.json": undefined, "reputation.json": JSON.stringify(record) });

const [secondThought, unlisted] = ["night 1", "night 99"].map(
  (target, at) =>
    declare(declaration(20 + at, { predicted_value: 1, target }, { agent_id: "ash" }), { now: now + 1 }).contract,
);

describe("verifying a folder", { timeout: 60_000 }, () => {
  it("verifies an honest one, and uses every file", async () => {
    const { verdict, files, findings } = await verify(honest);
    expect([verdict, findings, files.filter(({ status }) => status !== "verified")]).toEqual(["verified", [], []]);
  });

  it.each([
    ["my.pub", TRUSTED_KEY],
    ["root.pem", "root certificate"],
    ["questions.csv", "your own table"],
  ] as const)("takes %s as only the seller's word if it came with the ledger", async (name, words) => {
    const { verdict, bundles } = await verify({ ...honest, [`sent-${name}`]: own[name] }, { [name]: undefined });
    expect([verdict, bundles.map(({ lacking }) => lacking)]).toEqual([
      "consistent",
      [[expect.stringContaining(words)]],
    ]);
  });

  it("fails an edited page, and blames only the page", async () => {
    const page = honest["page.html"];
    for (const edited of [
      page.replace(/\d+\.\d%/, "99.9%"),
      page.replace("Not shown.", "Yes."),
      page.replace(/<p hidden.*?<\/p>/, ""),
    ]) {
      const { files, bundles } = await verify({ ...honest, "page.html": edited });
      expect(files.filter(({ status }) => status === "failed").map(({ path }) => path)).toEqual(["page.html"]);
      expect(bundles[0]!.summary!.headline).toContain("On 6 questions");
    }
  });

  it("shows nothing of a ledger that lost a call after its checkpoint", async () => {
    const { verdict, bundles } = await verify({
      ...honest,
      "ledger.jsonl": lines(records.filter(({ contract_id }) => contract_id !== idOf(3))),
    });
    expect([verdict, bundles[0]!.summary, bundles[0]!.charts]).toEqual(["failed", undefined, undefined]);
  });

  it("lists an error that comes after more warnings than it lists, and says what it left out", async () => {
    const { bundles, findings } = await verify({
      "l.jsonl": lines([...Array(5002).fill(records[0]), { ...records[0], agent_id: "elm" }]),
    });
    expect([findings.length, findings.at(-1)!.rule]).toEqual([5001, "aap/duplicate-id"]);
    expect(bundles[0]!.caveats).toContainEqual(expect.stringContaining("Only 5,000 of the 5,001"));
  });

  it("gives the line of a lone finding in the midst of a long ledger that is not signed", async () => {
    const many = Array.from({ length: 3000 }, (_, index) => ({ ...records[0], contract_id: idOf(index) }));
    const { findings } = await verify({ "l.jsonl": lines(many.with(2500, { ...many[7]!, agent_id: "elm" })) });
    expect(findings).toMatchObject([{ rule: "aap/duplicate-id", line: 2501 }]);
  });

  it("gives the same result from a ledger's chunks, wherever they are cut, and never asks for it whole", async () => {
    const late = lines([{ ...records[0], agent_id: "elm" }]);
    const ledger = honest["ledger.jsonl"];
    for (const text of [ledger, ledger.replaceAll("\n", "\r\n"), `${ledger}\n${late.trim()}`]) {
      const sent = { ...honest, "ledger.jsonl": text };
      const { verdict, findings, bundles } = await verify(sent);
      expect(verdict).toBe(text.includes("elm") ? "failed" : "verified");
      for (const step of [1 + Math.floor(random() * 99), 500 + Math.floor(random() * 999)]) {
        const files = toFiles(sent).map((file) => (file.path === "ledger.jsonl" ? inChunks(file, step) : file));
        const streamed = await verifyFiles(files, own);
        expect([streamed.verdict, streamed.findings]).toEqual([verdict, findings]);
        expect(streamed.bundles.map(({ checked }) => checked)).toEqual(bundles.map(({ checked }) => checked));
      }
    }
  });

  it("fails a forged report that follows an honest one in its file", async () => {
    const forged = honest["report.json"].replace(/"skill":[^,]+/, '"skill":0.9');
    expect(await verdict({ "report.json": `${honest["report.json"]}\n${forged}\n` })).toBe("failed");
  });

  it("says what a reputation states when it comes alone", async () => {
    const { bundles } = await verifyFolder({ "reputation.json": honest["reputation.json"] }, {});
    expect(bundles).toMatchObject([
      { lacking: ["the ledger"], summary: { verdict: "unproven", headline: expect.stringContaining("states") } },
    ]);
  });

  it("keeps two folders apart", async () => {
    const inside = (name: string, folder: Folder) =>
      Object.entries(folder).map(([path, text]) => [`${name}/${path}`, text]);
    const other = honestFolder("elm").files;
    const both = Object.fromEntries([...inside("a", honest), ...inside("b", other)]);
    expect((await verify(both, { "elm.pub": other["key.pub"] })).bundles.map(({ verdict }) => verdict)).toEqual([
      "verified",
      "verified",
    ]);
  });

  it.each(["ledger.jsonl", "ledger.checkpoint", "key.pub", "call.tlog-proof"] as const)(
    "fails if any byte of %s is changed",
    async (name) => {
      const text = honest[name];
      for (const at of [0, text.length - 1, ...Array.from({ length: 25 }, () => Math.floor(random() * text.length))]) {
        const changed = text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
        expect(await verdict({ [name]: changed }, { "my.pub": undefined }), `at ${at}`).toBe("failed");
      }
    },
  );

  it.each([
    ["report.json", {}],
    ["reputation.json", {}],
    ["reputation.json", { "report.json": undefined }],
  ] as const)("fails if any figure of %s is changed, with %j", async (name, more) => {
    const unsigned = {
      "ledger.checkpoint": undefined,
      "ledger.checkpoint.tsr": undefined,
      "call.tlog-proof": undefined,
      ...more,
    };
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
    ["a time stamp", { "ledger.checkpoint.tsr": undefined }],
    ["the ledger", { "ledger.jsonl": undefined }],
    ["for 1 scored call", { "ledger.jsonl": honest["ledger.jsonl"] + lines([secondThought]) }],
    ["for 1 scored call", { "more.json": JSON.stringify(secondThought) }],
    ["leaves out its last 1 record", { "ledger.jsonl": honest["ledger.jsonl"] + lines([unlisted]) }],
    ["the method", { "report.json": honest["report.json"].replace("brier-skill/1", "mine/1") }],
  ])("is only consistent for lack of %s", async (words, changes) => {
    const { verdict, bundles } = await verify({ ...honest, ...changes });
    expect([verdict, bundles[0]!.lacking]).toEqual([
      "consistent",
      expect.arrayContaining([expect.stringContaining(words)]),
    ]);
  });

  it("does not let lines that hold no record stretch a stamp over later calls", async () => {
    const { privateKey, publicKey } = generateKeys("example.com/ash");
    const stamped =
      lines([unlisted]) +
      "\uFEFF\n".repeat(20) +
      lines([declare(declaration(8, undefined, { agent_id: "ash" }), { now }).contract]);
    const checkpoint = checkpointOf(stamped, { privateKey });
    const signed = { "l.checkpoint": checkpoint, "l.checkpoint.tsr": authority.stamp(checkpoint) };
    const { bundles } = await verify(
      { ...signed, "l.jsonl": stamped + lines([secondThought]) },
      { "my.pub": publicKey },
    );
    expect(bundles[0]!.lacking).toEqual([expect.stringContaining("for 1 scored call")]);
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

  it("fails a ledger that was signed again, against what the reader has kept", async () => {
    const forged = honestFolder("ash").files;
    expect(await verdict(forged)).toBe("failed");
    const trusting = { "my.pub": forged["key.pub"] };
    expect(await verdict(forged, trusting)).toBe("verified");
    for (const name of ["ledger.checkpoint", "ledger.jsonl"] as const) {
      expect(await verdict(forged, { ...trusting, [`kept/${name}`]: honest[name] }), name).toBe("failed");
      expect(await verdict({}, { [`kept/${name}`]: honest[name] }), name).toBe("verified");
    }
  });

  it("holds a ledger against an older export beside it", async () => {
    expect(await verdict({ "old.jsonl": lines(records.slice(0, 8)) })).toBe("verified");
    const unsigned = {
      "old.jsonl": honest["ledger.jsonl"],
      "new.jsonl": lines(records.filter(({ contract_id }) => contract_id !== idOf(3))),
    };
    expect((await verifyFolder(unsigned, {})).verdict).toBe("failed");
  });
});
