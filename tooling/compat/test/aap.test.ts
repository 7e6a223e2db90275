// A program written against the release. It must go on compiling and passing as it is.
import { readFileSync, writeFileSync } from "node:fs";
import { checkReputation, checkVerification, type Contract, type Reputation } from "@crossfoot/aap-verification";
import { audit, type AuditResult } from "@crossfoot/aap-verification/audit";
import { calibrationOf, defaultMethods, type ScoreMethod } from "@crossfoot/aap-verification/methods";
import {
  checkLogFiles,
  checkProofFile,
  importFile,
  type SettledFiles,
  settleFiles,
  settleInto,
} from "@crossfoot/aap-verification/node";
import {
  reputationOf,
  reputationPage,
  type ReputationReport,
  reputationText,
} from "@crossfoot/aap-verification/reputation";
import { ContractSchema } from "@crossfoot/aap-verification/schema";
import { type Outcome, settle, type Settlement } from "@crossfoot/aap-verification/settle";
import { verifyPaths } from "crossfoot/node";
import { expect, it } from "vitest";
import { readJson, readLines, storedCopy } from "./stored.js";

const now = new Date("2025-03-02T08:00:00Z");

it("audits a stored ledger and reputation whole", () => {
  const at = storedCopy("aap");
  const records = [...readLines(at("ledger.jsonl")), readJson(at("reputation.json"))];
  const { ok, totals }: AuditResult = audit(records);
  expect(ok).toBe(true);
  expect(totals.identities + totals.contracts + totals.verifications + totals.reputations).toBe(records.length);
  expect(checkReputation(records.at(-1)).ok).toBe(true);
});

it("settles a stored outcome, and knows that the stored ledger has it", async () => {
  const at = storedCopy("aap");
  const contract = readJson(at("contract.json")) as Contract;
  expect(Object.keys(contract)).toEqual(expect.arrayContaining([...ContractSchema.required]));
  const outcomes = [readJson(at("outcome.json")) as Outcome];
  const [settled]: Settlement[] = settle([contract], outcomes, { now, methods: { outcome: defaultMethods.outcome } });
  expect(checkVerification(settled?.verification).ok).toBe(true);

  const ledger = at("ledger.jsonl");
  const before = readFileSync(ledger, "utf8");
  const again: SettledFiles = await settleFiles(at("contract.json"), at("outcome.json"), { ledger, now });
  expect(again.settlements).toMatchObject([{ repeated: true, verification: readLines(ledger).at(-1) }]);
  expect(readFileSync(ledger, "utf8")).toBe(before);
});

it("scores an agent with a method of its own", () => {
  const at = storedCopy("aap");
  const stored = readJson(at("reputation.json")) as Reputation;
  const stability: ScoreMethod = { name: "half", version: 1, summary: "Always a half", score: () => 0.5 };
  const options = { agent: "frost-watch", tokenCost: 900, methods: { stability } };
  const report: ReputationReport = reputationOf(readLines(at("ledger.jsonl")), options);
  expect(report.record).toMatchObject({
    total_verifications: stored.total_verifications,
    reputation_stability_index: 0.5,
  });
  expect(reputationPage(report)).toContain("frost-watch");
  expect(reputationText(report)).toContain("frost-watch");
  expect(calibrationOf([{ confidence: 0.5, credit: 1 }]).brier).toBe(0.25);
});

it("recomputes stored reports and reputations, and names the stored page as not checked", async () => {
  const at = storedCopy("aap-signed");
  const verify = () => verifyPaths([at(".")], { trust: [at("frost.pub")] });
  const { verdict, bundles, files } = await verify();
  expect([verdict, bundles[0]?.lacking]).toEqual([
    "consistent",
    [expect.stringContaining("time stamp"), expect.stringContaining("questions")],
  ]);
  expect(bundles[0]?.checked).toEqual(
    expect.arrayContaining(["every figure in report.json", "every figure in report-v1.json"]),
  );
  expect(files.find(({ path }) => path.endsWith("reputation.html"))?.status).toBe("unused");
  for (const [name, key] of [
    ["report.json", "committed"],
    ["report-v1.json", "skill"],
    ["reputation-mixed.json", "reputation_score"],
  ] as const) {
    const honest = readFileSync(at(name), "utf8");
    writeFileSync(at(name), honest.replace(new RegExp(`"${key}": [^,\\n]+`), `"${key}": 0`));
    expect((await verify()).verdict, name).toBe("failed");
    writeFileSync(at(name), honest);
  }
});

it("opens a stored checkpoint, proof and seal, and imports a stored table no second time", async () => {
  const at = storedCopy("aap-signed");
  const [ledger, publicKey] = [at("ledger.jsonl"), at("frost.pub")];
  expect(checkProofFile(at("call.tlog-proof"), { publicKey }).ok).toBe(true);
  const labels = { agent: "frost-watch", riskLevel: "read", risk: "low", realizedRisk: "low" } as const;
  const columns = { date: "date", target: ["date", "orchard"], probability: "p_frost", outcome: "frost" };
  expect((await importFile(at("past.csv"), ledger, { ...labels, ...columns })).added).toBe(0);
  const { settlements } = await settleInto(ledger, [
    { contract_id: "ctr_frost20250302", actual_value: true, realized_risk: "low" },
  ]);
  expect(settlements[0]?.verification.outcome_result.predicted_value).toBe(0.8);
  expect(checkLogFiles(ledger, { checkpoints: [at("ledger.checkpoint")], publicKey }).findings).toEqual([]);
});
