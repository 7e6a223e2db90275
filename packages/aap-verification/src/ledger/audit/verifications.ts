import { type CrossFinding, type Remark, type RuleInfo, show } from "@crossfoot/core";
import { contractReference, describeImpossibleId, isContractId } from "../../check/contract-rules.js";
import * as rules from "../../check/ledger-rules.js";
import { committedPrediction, statedPrediction } from "../../check/track-record-rules.js";
import { type Commitment, findDeparture, showPart } from "../commitment.js";
import { findBreach, type ContractEntry, type VerificationEntry } from "../entries.js";
import { formatTime } from "../time.js";
import { type AuditContext, createFinding, checkVersion } from "./context.js";

const KIND = "aap-verification";

type Link = (verification: VerificationEntry, contract: ContractEntry) => CrossFinding | undefined;

/** Holds each verification against its contract. */
export function* checkVerifications(context: AuditContext): Generator<CrossFinding, void> {
  const { firsts, rivals } = context.ledger.verifications;
  for (const verification of rivals.size === 0 ? firsts : [...firsts, ...rivals.values()]) {
    const { agent, contract } = verification;
    if (typeof contract === "string") {
      const finding =
        reportAbsentContract(context, verification, contract) ?? checkVersion(context, KIND, verification);
      if (finding) yield finding;
    } else if (contract.agent !== agent && !contract.disputed) {
      // The contract is another's, so any other difference from it is part of the same mistake.
      context.miscounted.add(agent);
      yield reportOtherAgent(verification, contract);
    } else if (!contract.disputed) {
      if (verification.verifiedAt < contract.declaredAt) context.miscounted.add(agent);
      for (const link of LINKS) {
        const finding = link(verification, contract);
        if (finding) yield finding;
      }
      const departure = checkPrediction(verification, contract);
      if (departure) {
        context.departed.add(verification);
        yield departure;
      }
      const finding = contract.version === undefined && checkVersion(context, KIND, verification);
      if (finding) yield finding;
    }
  }
}

function reportAbsentContract(context: AuditContext, entry: VerificationEntry, id: string): CrossFinding | undefined {
  const { ledger, partial, unchecked, miscounted } = context;
  if (ledger.unreadContracts.has(id)) return undefined;
  const impossible = isContractId(id) ? undefined : describeImpossibleId("/contract_id", id);
  if (partial) {
    unchecked.contracts++;
    return impossible && createFinding(contractReference, KIND, entry.record, impossible);
  }
  miscounted.add(entry.agent);
  const message = `no contract has the id ${show(id)}; if it is in a file that was not given, add that or use --partial`;
  const remark = impossible ?? { pointer: "/contract_id", message, actual: id };
  return createFinding(rules.missingContract, KIND, entry.record, remark);
}

function reportAgainst(rule: RuleInfo, pair: Parameters<Link>, remark: Remark, pointer: string): CrossFinding {
  return createFinding(rule, KIND, pair[0].record, remark, {
    record: pair[1].record,
    pointer,
    message: "its contract",
  });
}

function reportOtherAgent(verification: VerificationEntry, contract: ContractEntry): CrossFinding {
  const [actual, expected] = [verification.agent.id, contract.agent.id];
  const message = `the agent is ${show(actual)}, but contract ${contract.id} was declared by ${show(expected)}`;
  const remark = { pointer: "/agent_id", message, expected, actual };
  return reportAgainst(rules.agentMismatch, [verification, contract], remark, "/agent_id");
}

const checkRisk: Link = (verification, contract) => {
  if (verification.declaredRisk === contract.category) return undefined;
  const [actual, expected] = [verification.declaredRisk, contract.category];
  const message = `declared_risk is "${actual}", but the category in contract ${contract.id} is "${expected}"`;
  const remark = { pointer: "/risk_accuracy/declared_risk", message, expected, actual };
  return reportAgainst(rules.declaredRisk, [verification, contract], remark, "/risk_classification/category");
};

const checkSameVersion: Link = (verification, contract) => {
  const { version: actual } = verification;
  const { version: expected } = contract;
  if (actual === expected || actual === undefined || expected === undefined) return undefined;
  const message = `the agent's version is ${show(actual)}, and was ${show(expected)} in contract ${contract.id}; it may have been upgraded in between`;
  const remark = { pointer: "/agent_version", message, expected, actual };
  return reportAgainst(rules.agentVersion, [verification, contract], remark, "/agent_version");
};

const checkTarget: Link = (verification, contract) => {
  const { matchId: actual } = verification;
  const { target: expected } = contract;
  if (actual === expected || actual === undefined || expected === undefined) return undefined;
  const message = `match_id is ${show(actual)}, but the target of contract ${contract.id} is ${show(expected)}`;
  const remark = { pointer: "/outcome_result/match_id", message, expected, actual };
  return reportAgainst(rules.matchTarget, [verification, contract], remark, "/action_intent/target");
};

const checkOrder: Link = (verification, contract) => {
  if (verification.verifiedAt >= contract.declaredAt) return undefined;
  const message = `verified at ${formatTime(verification.verifiedAt)}, before contract ${contract.id} was declared at ${formatTime(contract.declaredAt)}`;
  return reportAgainst(
    rules.verifiedEarly,
    [verification, contract],
    { pointer: "/verified_at", message },
    "/declared_at",
  );
};

const checkBounds: Link = (verification, contract) => {
  const breach = verification.withinBounds === true ? findBreach(contract, verification.executionMs) : undefined;
  if (breach === undefined) return undefined;
  const { declaredAt, startsAt, expiresAt, unmetTrigger } = contract;
  const timesReported = startsAt > expiresAt || declaredAt > expiresAt || verification.verifiedAt < declaredAt;
  if (breach !== "trigger" && timesReported) return undefined;
  const came = `the result came at ${formatTime(declaredAt + (verification.executionMs ?? 0))}`;
  const [why, pointer] = {
    trigger: ["a trigger of the contract was not met", `/trigger_conditions/${unmetTrigger}/met`],
    early: [`${came}, before the window opened at ${formatTime(startsAt)}`, "/validity_window/starts_at"],
    late: [`${came}, after the window closed at ${formatTime(expiresAt)}`, "/validity_window/expires_at"],
  }[breach] as [string, string];
  const message = `within_contract_bounds is true, but ${why}`;
  const remark = { pointer: "/within_contract_bounds", message, expected: false, actual: true };
  return reportAgainst(rules.contractBounds, [verification, contract], remark, pointer);
};

const checkRepeat: Link = (verification, { id, agent, verification: first }) => {
  // A shared id and a wrong agent are errors of their own.
  if (!first || first === verification || first.id === verification.id || first.agent !== agent) return undefined;
  const remark = { pointer: "/contract_id", message: `contract ${id} was already verified, by ${first.id}` };
  const other = { record: first.record, pointer: "/verification_id", message: "its earliest verification" };
  return createFinding(rules.verifiedTwice, KIND, verification.record, remark, other);
};

const LINKS: readonly Link[] = [checkRisk, checkOrder, checkSameVersion, checkTarget, checkBounds, checkRepeat];

/** Holds a verification's prediction against the one that its contract committed to. */
function checkPrediction(verification: VerificationEntry, contract: ContractEntry): CrossFinding | undefined {
  const { commitment, id, record } = contract;
  if (!commitment) return undefined;
  const isOurs = commitment.origin === "declared" || verification.ours !== undefined;
  const remark = checkSeal(verification, commitment, id) ?? checkDeparture(verification, commitment, id, isOurs);
  if (!remark) return undefined;
  const other = { record, pointer: "/action_intent", message: "its contract" };
  return createFinding(
    isOurs ? committedPrediction : statedPrediction,
    "aap-verification",
    verification.record,
    remark,
    other,
  );
}

function checkSeal({ ours, status }: VerificationEntry, { seal }: Commitment, id: string): Remark | undefined {
  if (seal === undefined || seal === ours?.seal) return undefined;
  if (ours?.seal !== undefined) {
    const message = `this prediction and salt do not give the seal in contract ${id}, so the agent committed to something else`;
    return { pointer: "/outcome_result/predicted_value", message };
  }
  const message = `contract ${id} has a sealed prediction, and the verification has no salt to open it`;
  return status === "inconclusive" ? undefined : { pointer: "/outcome_result", message };
}

function checkDeparture(stated: VerificationEntry, clear: Commitment, id: string, isOurs: boolean): Remark | undefined {
  const key = findDeparture(clear, stated);
  // The standard lets a verification leave the prediction out, and then the contract's is scored.
  if (key === undefined || (stated[key] === undefined && !stated.ours)) return undefined;
  if (key !== "predicted_value" && !isOurs) return undefined;
  const [actual, expected] = [stated[key], clear[key]];
  const message = `${key} is ${showPart(actual)}, but contract ${id} committed to ${showPart(expected)}`;
  return { pointer: actual === undefined ? "/outcome_result" : `/outcome_result/${key}`, message, expected, actual };
}
