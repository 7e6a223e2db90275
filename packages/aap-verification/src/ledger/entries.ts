// The little that a ledger keeps of each record. Times are milliseconds since the epoch.
import { epochMs } from "@crossfoot/core/formats";
import { BRIER_OUTCOME } from "../methods/outcome.js";
import type { Prediction } from "../methods/prediction.js";
import { isAccurate } from "../rules/risk-accuracy.js";
import type { Contract, Reputation, Verification } from "../schema/index.js";
import { type Commitment, commitmentOf, sealOf } from "./commitment.js";
import { fingerprint } from "./fingerprint.js";
import { type Stamp, stampOf } from "./stamp.js";

export type Risk = Contract["risk_classification"]["category"];
export type Status = Verification["outcome_result"]["status"];

export interface Entry {
  /** The record's number, as it was given. */
  readonly record: number;
  readonly fingerprint: number;
  readonly id: string;
}

export interface Agent {
  readonly id: string;
  /** Those of its identities and their change logs. */
  readonly versions: Set<string>;
  /** The number of one of its identities. */
  identity: number | undefined;
  /** An identity of it is malformed, so `versions` may lack some. */
  hasUnreadIdentity: boolean;
  /** One of its verifications shares an id with a different one. */
  hasDisputedVerification: boolean;
  readonly verifications: VerificationEntry[];
}

export interface ContractEntry extends Entry {
  readonly agent: Agent;
  readonly version: string | undefined;
  readonly target: string | undefined;
  readonly confidence: number;
  readonly category: Risk;
  /** The index of the first trigger that is not met, or -1. */
  readonly unmetTrigger: number;
  readonly startsAt: number;
  readonly expiresAt: number;
  readonly declaredAt: number;
  readonly parentId: string | undefined;
  readonly commitment: Commitment | undefined;
  /** A different record has the same id. */
  disputed: boolean;
  /** Its earliest verification, which is the one that counts. */
  verification: VerificationEntry | undefined;
}

export interface VerificationEntry extends Entry, Prediction {
  /** Only the id, while the contract has not been met. */
  contract: ContractEntry | string;
  readonly agent: Agent;
  readonly version: string | undefined;
  readonly matchId: string | undefined;
  readonly status: Status;
  readonly declaredRisk: Risk;
  /** By the two risks, whatever the record's own flag says. */
  readonly accurate: boolean;
  readonly calledAccurate: boolean;
  readonly withinBounds: boolean | undefined;
  readonly executionMs: number | undefined;
  readonly verifiedAt: number;
  readonly actual_value: unknown;
  /** Undefined for another tool's record. */
  readonly ours: Additions | undefined;
}

interface Additions {
  readonly isJudgedByUs: boolean;
  /** The seal that its prediction and salt give. */
  readonly seal: string | undefined;
  /** Its contract reached the ledger only with it. */
  readonly contractCameLate: boolean;
  readonly stamp: Stamp | undefined;
}

export interface ReputationEntry extends Entry {
  readonly agent: Agent;
  readonly value: Reputation;
}

export function newAgent(id: string): Agent {
  return {
    id,
    versions: new Set(),
    identity: undefined,
    hasUnreadIdentity: false,
    hasDisputedVerification: false,
    verifications: [],
  };
}

export function unmetTriggerOf({ trigger_conditions }: Contract): number {
  return trigger_conditions?.findIndex(({ met }) => !met) ?? -1;
}

export function contractEntry(record: number, contract: Contract, agent: Agent): ContractEntry {
  return {
    record,
    fingerprint: fingerprint(contract),
    id: contract.contract_id,
    agent,
    version: contract.agent_version,
    target: contract.action_intent.target,
    confidence: contract.confidence_band.point_estimate,
    category: contract.risk_classification.category,
    unmetTrigger: unmetTriggerOf(contract),
    startsAt: epochMs(contract.validity_window.starts_at),
    expiresAt: epochMs(contract.validity_window.expires_at),
    declaredAt: epochMs(contract.declared_at),
    parentId: contract.parent_contract_id ?? undefined,
    commitment: commitmentOf(contract),
    disputed: false,
    verification: undefined,
  };
}

export function verificationEntry(
  record: number,
  verification: Verification,
  agent: Agent,
  contract: ContractEntry | undefined,
): VerificationEntry {
  const { outcome_result: outcome, risk_accuracy: risks } = verification;
  const target = contract?.target;
  return {
    record,
    fingerprint: fingerprint(verification),
    id: verification.verification_id,
    contract: contract ?? verification.contract_id,
    agent,
    version: verification.agent_version,
    // An equal string is shared, not kept twice.
    matchId: outcome.match_id === target ? target : outcome.match_id,
    status: outcome.status,
    declaredRisk: risks.declared_risk,
    accurate: isAccurate(risks.declared_risk, risks.realized_risk),
    calledAccurate: risks.accurate,
    withinBounds: verification.within_contract_bounds,
    executionMs: verification.execution_time_ms,
    verifiedAt: epochMs(verification.verified_at),
    predicted_value: outcome.predicted_value,
    tolerance: outcome.tolerance,
    partial_tolerance: outcome.partial_tolerance,
    actual_value: outcome.actual_value,
    ours: additionsOf(verification),
  };
}

function additionsOf(verification: Verification): Additions | undefined {
  const { contract_id, outcome_result: outcome } = verification;
  const { method, salt, committed } = outcome;
  const stamp = stampOf(verification);
  if (method !== BRIER_OUTCOME && salt === undefined && !stamp) return undefined;
  const seal = typeof salt === "string" ? sealOf(contract_id, outcome, salt) : undefined;
  return { isJudgedByUs: method === BRIER_OUTCOME, seal, contractCameLate: committed === false, stamp };
}

/** Ties go by id, so that the order of reading decides nothing. */
export function inOrderOfVerifying(a: VerificationEntry, b: VerificationEntry): number {
  return a.verifiedAt - b.verifiedAt || Number(a.id > b.id) - Number(a.id < b.id);
}

/** Whether an earlier verification has already settled its contract. */
export function isRepeat(verification: VerificationEntry): boolean {
  return typeof verification.contract !== "string" && verification.contract.verification !== verification;
}
