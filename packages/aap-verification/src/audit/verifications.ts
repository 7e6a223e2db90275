import { type CrossFinding, type Remark, type RuleInfo, show } from "@crossfoot/core";
import { breachOf } from "../ledger/bounds.js";
import type { ContractEntry, VerificationEntry } from "../ledger/entries.js";
import { timeText } from "../ledger/time.js";
import { contractReference, impossibleId, isContractId } from "../rules/contract-reference.js";
import * as rules from "../rules/ledger.js";
import { otherPrediction } from "./commitments.js";
import { type AuditContext, findingAt } from "./context.js";
import { versionFinding } from "./versions.js";

const KIND = "aap-verification";

type Link = (verification: VerificationEntry, contract: ContractEntry) => CrossFinding | undefined;

/** Holds each verification against its contract. */
export function* verificationFindings(context: AuditContext): Generator<CrossFinding, void> {
  const { firsts, rivals } = context.ledger.verifications;
  for (const verification of rivals.size === 0 ? firsts : [...firsts, ...rivals.values()]) {
    const { agent, contract } = verification;
    if (typeof contract === "string") {
      const finding = absentContract(context, verification, contract) ?? versionFinding(context, KIND, verification);
      if (finding) yield finding;
    } else if (contract.agent !== agent && !contract.disputed) {
      // The contract is another's, so any other difference from it is part of the same mistake.
      context.miscounted.add(agent);
      yield otherAgent(verification, contract);
    } else if (!contract.disputed) {
      if (verification.verifiedAt < contract.declaredAt) context.miscounted.add(agent);
      for (const link of LINKS) {
        const finding = link(verification, contract);
        if (finding) yield finding;
      }
      const departure = otherPrediction(verification, contract);
      if (departure) {
        context.departed.add(verification);
        yield departure;
      }
      const finding = contract.version === undefined && versionFinding(context, KIND, verification);
      if (finding) yield finding;
    }
  }
}

function absentContract(context: AuditContext, entry: VerificationEntry, id: string): CrossFinding | undefined {
  const { ledger, partial, unchecked, miscounted } = context;
  if (ledger.unreadContracts.has(id)) return undefined;
  const impossible = isContractId(id) ? undefined : impossibleId("/contract_id", id);
  if (partial) {
    unchecked.contracts++;
    return impossible && findingAt(contractReference, KIND, entry.record, impossible);
  }
  miscounted.add(entry.agent);
  const message = `no contract has the id ${show(id)}; if it is in a file that was not given, add that or use --partial`;
  const remark = impossible ?? { pointer: "/contract_id", message, actual: id };
  return findingAt(rules.missingContract, KIND, entry.record, remark);
}

function against(rule: RuleInfo, pair: Parameters<Link>, remark: Remark, pointer: string): CrossFinding {
  return findingAt(rule, KIND, pair[0].record, remark, { record: pair[1].record, pointer, message: "its contract" });
}

function otherAgent(verification: VerificationEntry, contract: ContractEntry): CrossFinding {
  const [actual, expected] = [verification.agent.id, contract.agent.id];
  const message = `the agent is ${show(actual)}, but contract ${contract.id} was declared by ${show(expected)}`;
  const remark = { pointer: "/agent_id", message, expected, actual };
  return against(rules.agentMismatch, [verification, contract], remark, "/agent_id");
}

const otherRisk: Link = (verification, contract) => {
  if (verification.declaredRisk === contract.category) return undefined;
  const [actual, expected] = [verification.declaredRisk, contract.category];
  const message = `declared_risk is "${actual}", but the category in contract ${contract.id} is "${expected}"`;
  const remark = { pointer: "/risk_accuracy/declared_risk", message, expected, actual };
  return against(rules.declaredRisk, [verification, contract], remark, "/risk_classification/category");
};

const otherVersion: Link = (verification, contract) => {
  const { version: actual } = verification;
  const { version: expected } = contract;
  if (actual === expected || actual === undefined || expected === undefined) return undefined;
  const message = `the agent's version is ${show(actual)}, and was ${show(expected)} in contract ${contract.id}; it may have been upgraded in between`;
  const remark = { pointer: "/agent_version", message, expected, actual };
  return against(rules.agentVersion, [verification, contract], remark, "/agent_version");
};

const otherTarget: Link = (verification, contract) => {
  const { matchId: actual } = verification;
  const { target: expected } = contract;
  if (actual === expected || actual === undefined || expected === undefined) return undefined;
  const message = `match_id is ${show(actual)}, but the target of contract ${contract.id} is ${show(expected)}`;
  const remark = { pointer: "/outcome_result/match_id", message, expected, actual };
  return against(rules.matchTarget, [verification, contract], remark, "/action_intent/target");
};

const tooEarly: Link = (verification, contract) => {
  if (verification.verifiedAt >= contract.declaredAt) return undefined;
  const message = `verified at ${timeText(verification.verifiedAt)}, before contract ${contract.id} was declared at ${timeText(contract.declaredAt)}`;
  return against(rules.verifiedEarly, [verification, contract], { pointer: "/verified_at", message }, "/declared_at");
};

const outOfBounds: Link = (verification, contract) => {
  const breach = verification.withinBounds === true ? breachOf(contract, verification.executionMs) : undefined;
  if (breach === undefined) return undefined;
  const { declaredAt, startsAt, expiresAt, unmetTrigger } = contract;
  const timesReported = startsAt > expiresAt || declaredAt > expiresAt || verification.verifiedAt < declaredAt;
  if (breach !== "trigger" && timesReported) return undefined;
  const came = `the result came at ${timeText(declaredAt + (verification.executionMs ?? 0))}`;
  const [why, pointer] = {
    trigger: ["a trigger of the contract was not met", `/trigger_conditions/${unmetTrigger}/met`],
    early: [`${came}, before the window opened at ${timeText(startsAt)}`, "/validity_window/starts_at"],
    late: [`${came}, after the window closed at ${timeText(expiresAt)}`, "/validity_window/expires_at"],
  }[breach] as [string, string];
  const message = `within_contract_bounds is true, but ${why}`;
  const remark = { pointer: "/within_contract_bounds", message, expected: false, actual: true };
  return against(rules.contractBounds, [verification, contract], remark, pointer);
};

const repeated: Link = (verification, { id, agent, verification: first }) => {
  // A shared id and a wrong agent are errors of their own.
  if (!first || first === verification || first.id === verification.id || first.agent !== agent) return undefined;
  const remark = { pointer: "/contract_id", message: `contract ${id} was already verified, by ${first.id}` };
  const other = { record: first.record, pointer: "/verification_id", message: "its earliest verification" };
  return findingAt(rules.verifiedTwice, KIND, verification.record, remark, other);
};

const LINKS: readonly Link[] = [otherRisk, tooEarly, otherVersion, otherTarget, outOfBounds, repeated];
