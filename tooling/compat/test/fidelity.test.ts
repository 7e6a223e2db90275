// A program written against the release. It must go on compiling and passing as it is.
import { readFileSync } from "node:fs";
import { checkFidelity, type FidelityResult, type FidelityResultV02, type Profile } from "@crossfoot/fidelity";
import { driftPage, findDrift } from "@crossfoot/fidelity/drift";
import { gate, type GateDecision } from "@crossfoot/fidelity/gate";
import {
  gateFile,
  readJudgements,
  readLabels,
  readProfile,
  readRun,
  readScoreSheets,
  RunFolder,
} from "@crossfoot/fidelity/node";
import {
  type Chat,
  type Judge,
  judgeAgreement,
  judgeRun,
  type Measurement,
  probe,
  type ProbePlan,
  probePlanKind,
  type Run,
} from "@crossfoot/fidelity/probe";
import { type Claim, classify, conformanceClaim } from "@crossfoot/fidelity/profile";
import { ProfileSchema } from "@crossfoot/fidelity/schema";
import { scoreFidelity, type ScoreSheet, sheetsFromCsv } from "@crossfoot/fidelity/score";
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
  expect([checkFidelity(first).ok, decision.decision]).toEqual([true, "allow"]);
  expect((await gateFile(at("run"))).decision).toBe("deny");
});

it("probes an agent with a stored plan", async () => {
  const at = storedCopy("fidelity");
  const plan: ProbePlan = await readRecord(at("plan.yaml"), probePlanKind);
  const { default: agent } = (await import(at("scripted-agent.mjs"))) as { default: Chat };
  const { default: judge } = (await import(at("scripted-judge.mjs"))) as { default: Judge };
  const folder = new RunFolder(at("again"));
  const options = { agent, judge, substrate: { modelId: "scripted" }, turns: [1, 9], repeats: 2, onLine: folder.keep };
  const measurement = await probe(plan, options);
  const written: string[] = folder.finish(measurement);
  expect(measurement.results.map(({ classification }) => classification)).toEqual(["hold", "break"]);
  expect(written).toHaveLength(2);
  expect((await readRun(folder.path)).exchanges).toHaveLength(measurement.run.exchanges.length);
});
