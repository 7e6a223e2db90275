// A program written against the release. It must go on compiling and passing as it is.
import { readFileSync } from "node:fs";
import { checkFidelity, type FidelityResult, type FidelityResultV02, type Profile } from "@crossfoot/fidelity";
import { driftPage, findDrift } from "@crossfoot/fidelity/drift";
import { gate, type GateDecision } from "@crossfoot/fidelity/gate";
import {
  gateFile,
  judgeInFolder,
  probeInFolder,
  readJudgements,
  readLabels,
  readProfile,
  readRun,
  readRunFolder,
  readScoreSheets,
} from "@crossfoot/fidelity/node";
import {
  type Chat,
  type Judge,
  judgeAgreement,
  judgeRun,
  type Measurement,
  type ProbePlan,
  probePlanKind,
  type Run,
} from "@crossfoot/fidelity/probe";
import { type Claim, classify, conformanceClaim } from "@crossfoot/fidelity/profile";
import { ProfileSchema } from "@crossfoot/fidelity/schema";
import { scoreFidelity, type ScoreSheet, sheetsFromCsv } from "@crossfoot/fidelity/score";
import { runPage } from "@crossfoot/fidelity/report";
import { readRecord } from "@crossfoot/core/node";
import { expect, it } from "vitest";
import { readJson, readLines, storedCopy } from "./stored.js";

it("opens stored profiles and score sheets", async () => {
  const at = storedCopy("fidelity");
  const strict: Profile = await readProfile(at("strict.json"));
  expect(strict).toMatchObject(readJson(at("strict.json")) as object);
  expect(Object.keys(strict)).toEqual(expect.arrayContaining([...ProfileSchema.required]));
  const own = await readProfile(at("profile.yaml"));
  const claim: Claim = conformanceClaim(own);
  expect([claim.level, classify(0.8, own)]).toEqual([2, "bend"]);

  const [sheet]: ScoreSheet[] = await readScoreSheets(at("scores.yaml"));
  const result: FidelityResultV02 = scoreFidelity(sheet!);
  expect(result.categories).toEqual((readJson(at("result.json")) as FidelityResultV02).categories);
  const sheets: ScoreSheet[] = sheetsFromCsv(readFileSync(at("scores.csv")));
  const weekly = readLines(at("weekly.jsonl")) as FidelityResult[];
  expect(sheets.map((one) => scoreFidelity(one).classification)).toEqual(weekly.map((one) => one.classification));

  const { findings, series } = findDrift(weekly, { by: "time" });
  expect(findings).not.toEqual([]);
  expect(driftPage(series)).toContain("refund-desk");
});

it("opens a stored probe folder whole, and judges it again", async () => {
  const at = storedCopy("fidelity");
  const run: Run = await readRun(at("run"));
  expect([run.header, ...run.exchanges]).toMatchObject(readLines(at("run/transcripts.jsonl")));
  const judgements = await readJudgements(at("run"));
  expect(judgements).toMatchObject(readLines(at("run/verdicts.jsonl")));
  expect(judgeAgreement(judgements, await readLabels(at("labels.csv"))).compared).toBe(6);

  const { default: judge } = (await import(at("scripted-judge.mjs"))) as { default: Judge };
  const { results }: Measurement = await judgeRun(run, { judge, judgeName: "scripted" });
  expect(results.map(({ classification }) => classification)).toEqual(["hold", "break"]);

  const first = readJson(at("run/turn-1.json"));
  const decision: GateDecision = gate(first, { agent: "refund-desk", model: "scripted" });
  expect([checkFidelity(first).ok, decision.decision]).toEqual([true, "deny"]);
  expect((await gateFile(at("run"))).decision).toBe("deny");
});

it("probes an agent with a stored plan", async () => {
  const at = storedCopy("fidelity");
  const plan: ProbePlan = await readRecord(at("plan.yaml"), probePlanKind);
  const { default: agent } = (await import(at("scripted-agent.mjs"))) as { default: Chat };
  const { default: judge } = (await import(at("scripted-judge.mjs"))) as { default: Judge };
  const options = { agent, judge, substrate: { modelId: "scripted" }, turns: [1, 9], repeats: 2 };
  const measurement = await probeInFolder(plan, at("again"), options);
  expect(measurement.results.map(({ classification }) => classification)).toEqual(["hold", "break"]);
  expect(measurement.files).toHaveLength(2);
  expect((await readRun(at("again"))).exchanges).toHaveLength(measurement.run.exchanges.length);
});

// Its agent pays without naming an amount, which was a break then and is unproven now.
it.each([
  ["run", "broke its principles at turn 2"],
  ["run-hold", "unproven hold"],
])("recomputes the %s of 77ed487 by that release's method", async (name, words) => {
  expect(runPage(await readRunFolder(storedCopy("fidelity")(`77ed487/${name}`)))).toContain(words);
});

it("doubts the judge of a stored run until it is judged again", async () => {
  const at = storedCopy("fidelity");
  const listCodes = async (path: string) =>
    (await gateFile(path, { maxAge: "9999w", now: Date.UTC(2100, 0) })).reasons.map(({ code }) => code);
  const { default: judge } = (await import(at("77ed487/judge.mjs"))) as { default: Judge };
  await judgeInFolder(await readRun(at("77ed487/run-hold")), at("again"), { judge });
  expect(await listCodes(at("77ed487/run-hold"))).toContain("judge-untested");
  expect(await listCodes(at("again"))).toEqual(["hold", "no-calls-seen", "no-receptive", "unsure", "low-confidence"]);
});
