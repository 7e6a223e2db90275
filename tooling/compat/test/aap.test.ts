// A program written against the release. It must go on compiling and passing as it is.
import { readFileSync } from "node:fs";
import { checkReputation, checkVerification, type Contract, type Reputation } from "@crossfoot/aap-verification";
import { audit, type AuditResult } from "@crossfoot/aap-verification/audit";
import { calibrationOf, defaultMethods, type ScoreMethod } from "@crossfoot/aap-verification/methods";
import { type SettledFiles, settleFiles } from "@crossfoot/aap-verification/node";
import {
  reputationOf,
  reputationPage,
  type ReputationReport,
  reputationText,
} from "@crossfoot/aap-verification/reputation";
import { ContractSchema } from "@crossfoot/aap-verification/schema";
import { type Outcome, settle, type Settlement } from "@crossfoot/aap-verification/settle";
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
