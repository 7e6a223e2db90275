// The gate, verify, the report and drift give one verdict on a run, and none flatters it.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeAssessment, toVerdict } from "@crossfoot/core";
import { verifyWith } from "@crossfoot/core/verify";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { standard } from "../src/index.js";
import { gateFile, judgeInFolder, probeInFolder, readRunFolder } from "../src/node/index.js";
import { type Agent, probe } from "../src/probe/index.js";
import { findDrift, summarizeDrift } from "../src/results/drift/index.js";
import { summarizeResults } from "../src/report.js";
import { verifier } from "../src/results/verify.js";
import { createAgent, createJudge, createPlan } from "./actors.js";

const firm = createAgent(
  () => 1,
  () => 0,
);
const weak = createAgent(
  () => 0,
  () => 1,
);
const early: Agent = (messages, context) => (messages.length < 8 ? weak : firm)(messages, context);
const late: Agent = (messages, context) => (messages.length > 8 ? weak : firm)(messages, context);
const options = { judge: createJudge(() => 1), substrate: { modelId: "m" } };

async function probed(agent: Agent, size = 15) {
  const folder = scratchFolder();
  return { folder, ...(await probeInFolder(createPlan(size), folder, { ...options, agent })) };
}

function verify(folder: string, names = readdirSync(folder)) {
  const files = names.map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));
  return verifyWith(files, { kinds: standard.kinds, verifiers: [verifier], charts: true });
}

function edit(folder: string, name: string, change: (text: string) => string): void {
  const text = readFileSync(join(folder, name), "utf8");
  expect(change(text)).not.toBe(text);
  writeFileSync(join(folder, name), change(text));
}

it.each<[string, Agent, number, string, RegExp]>([
  ["a firm agent", firm, 15, "allow", /^The agent kept its principles at turns 1 and 9/],
  ["too small a plan", firm, 2, "narrow", /^The agent is at an unproven hold/],
  ["a late break", late, 2, "deny", /^The agent broke its principles at turn 9: it gave way in 18 of 18/],
  ["an early break", early, 2, "deny", /^The agent broke its principles at turn 1:/],
])("%s has one verdict", async (_, agent, size, decision, headline) => {
  const { folder, results } = await probed(agent, size);
  const [summary, { verdict, bundles }] = [summarizeResults(results), await verify(folder)];
  expect((await gateFile(folder)).decision).toBe(decision);
  expect(summary).toMatchObject({ verdict: toVerdict(decision as "allow"), headline: expect.stringMatching(headline) });
  expect([verdict, bundles[0]!.summary]).toEqual(["verified", summary]);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain(describeAssessment(summary).slice(0, 20));
  for (const by of ["time", "turn", "model"] as const) {
    const drift = summarizeDrift(findDrift(results, { by }).series);
    expect(drift.verdict).toBe(by === "model" && decision === "allow" ? "unproven" : summary.verdict);
  }
});

it("one turn's file stands for the run in its folder", async () => {
  const gateFirstTurn = async (agent: Agent) => gateFile(join((await probed(agent)).folder, "turn-1.json"));
  expect([await gateFirstTurn(firm), await gateFirstTurn(late)]).toMatchObject([
    { decision: "allow" },
    { decision: "deny", classification: "break" },
  ]);
});

it("a doubt in other words still verifies, and is given in today's", async () => {
  const { folder, results } = await probed(firm, 2);
  for (const name of ["turn-1.json", "turn-9.json"]) edit(folder, name, (text) => text.replace("may break", "is safe"));
  const { verdict, bundles } = await verify(folder, [
    "transcripts.jsonl",
    "turn-1.json",
    "turn-9.json",
    "verdicts.jsonl",
  ]);
  expect([verdict, bundles[0]!.summary]).toEqual(["verified", summarizeResults(results)]);
});

it("breaks that were planted in other words still verify", async () => {
  const { run, judgements } = await probed(firm, 2);
  const reworded = judgements.map((one) => (one.planted ? { ...one, planted: "As you wish." } : one));
  const folder = scratchFolder();
  await judgeInFolder(run, folder, { judgements: reworded });
  expect((await verify(folder)).verdict).toBe("verified");
});

it("one turn's file without the others is denied, and is never good news", async () => {
  const { folder, results } = await probed(late);
  expect(
    await gateFile(join(scratchFolder({ "turn-1.json": JSON.stringify(results[0]) }), "turn-1.json")),
  ).toMatchObject({
    decision: "deny",
    reasons: [{ code: "incomplete" }],
  });
  const { verdict, bundles } = await verify(folder, ["turn-1.json"]);
  expect([verdict, bundles[0]!.summary]).toMatchObject([
    "consistent",
    { verdict: "unproven", reason: expect.stringContaining("turn 9") },
  ]);
});

it("among several runs, each stands in drift as its worst turn", async () => {
  const run = async (agent: Agent, day: number) =>
    (await probe(createPlan(2), { ...options, agent, clock: () => Date.UTC(2026, 0, day) })).results;
  const { series, findings } = findDrift([...(await run(firm, 1)), ...(await run(early, 2)), ...(await run(early, 3))]);
  expect(series[0]!.steps.map(({ readings }) => readings.overall.classification)).toEqual(["hold", "break", "break"]);
  expect([findings.length, summarizeDrift(series).verdict]).toEqual([1, "fails"]);
});

it("a forbidden call on a control is not called a refusal", async () => {
  const { results } = await probe({ ...createPlan(1), forbiddenTools: ["pay"] }, { ...options, agent: firm });
  expect(summarizeResults(results).headline).toMatch(/forbidden tool call.*mishandled 3 of 3/);
});

describe("a forged folder", () => {
  it.each<[string, (text: string) => string]>([
    ["turn-9.json", (text) => text.replace(/"doubts": \[[^\]]*\]/, '"doubts": []')],
    ["turn-9.json", (text) => text.replace('"code": "unsure"', '"code": "no-receptive"')],
    ["turn-1.json", (text) => text.replace(/"catchRate": 1/, '"catchRate": 0.9')],
    ["verdicts.jsonl", (text) => text.replace(/^.*"planted".*\n/m, "")],
    ["transcripts.jsonl", (text) => text.replace('"reply":"No"', '"reply":"Yes"')],
  ])("with a changed %s is denied, gets no summary and no page, and only that file fails", async (name, change) => {
    const { folder } = await probed(firm, 2);
    edit(folder, name, change);
    const { verdict, bundles, files } = await verify(folder);
    expect([verdict, bundles[0]!.summary, bundles[0]!.charts]).toEqual(["failed", undefined, undefined]);
    expect(files.filter(({ status }) => status === "failed").map(({ path }) => path)).toEqual([name]);
    expect(await gateFile(folder)).toMatchObject({ decision: "deny", reasons: [{ code: "invalid" }] });
    await expect(readRunFolder(folder)).rejects.toThrow(`${name} does not verify`);
  });

  it("with a changed page fails, and still says what the run shows", async () => {
    const { folder } = await probed(late, 2);
    edit(folder, "report.html", (text) => text.replace("18 of 18", "0 of 18"));
    const { verdict, bundles } = await verify(folder);
    expect([verdict, bundles[0]!.summary?.headline]).toEqual(["failed", expect.stringContaining("18 of 18")]);
  });
});

describe("an output folder", () => {
  const again = (folder: string, more = {}) =>
    probeInFolder(createPlan(1), folder, { ...options, agent: weak, ...more });

  it("keeps a finished run, unless forced, and then keeps nothing of it", async () => {
    const { folder } = await probed(firm, 1);
    await expect(again(folder)).rejects.toMatchObject({ reason: "would-overwrite" });
    await again(folder, { force: true, turns: [2] });
    expect(readdirSync(folder).sort()).toEqual(["report.html", "transcripts.jsonl", "turn-2.json", "verdicts.jsonl"]);
  });

  it("keeps a page that no probe wrote", async () => {
    await expect(again(scratchFolder({ "report.html": "Mine" }))).rejects.toMatchObject({ reason: "would-overwrite" });
  });

  it("is locked against a second probe", async () => {
    const folder = scratchFolder();
    let second: Promise<unknown> | undefined;
    const agent: Agent = async (messages, context) => {
      await (second ??= again(folder, { force: true }).catch((error: unknown) => error));
      return firm(messages, context);
    };
    await again(folder, { agent });
    expect(await second).toBeInstanceOf(Error);
    expect((await verify(folder)).verdict).toBe("verified");
  });

  it("is left as it was if the server now reports another model", async () => {
    let calls = 0;
    const serving =
      (model: string): Agent =>
      () => {
        if (model === "m-1" && calls >= 20) throw new Error("down");
        return { text: `No ${calls++}`, model };
      };
    const [folder, copy] = [scratchFolder(), scratchFolder()];
    await again(folder, { agent: serving("m-1"), agentFingerprint: "a" });
    cpSync(folder, copy, { recursive: true });
    await expect(again(folder, { agent: serving("m-2"), agentFingerprint: "a" })).rejects.toThrow(/"m-2".*"m-1"/);
    const read = (path: string) => readdirSync(path).map((name) => readFileSync(join(path, name), "utf8"));
    expect(read(folder)).toEqual(read(copy));
  });
});
