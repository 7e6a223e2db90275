// The little that a ledger keeps of each record. Times are milliseconds since the epoch.
import { sameJson } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { omitUndefined } from "../check/kinds.js";
import type { CalibrationMethod } from "../check/methods.js";
import { BRIER_OUTCOME } from "../check/outcome.js";
import type { Prediction } from "../check/prediction.js";
import type { Contract, Reputation, Verification } from "../check/schema/index.js";
import { isAccurate } from "../check/verification-rules.js";
import { calibrationNoteShape } from "../generated/shapes.js";
import { CALIBRATION_METHODS } from "./calibration.js";
import { type Commitment, computeSeal, readCommitment } from "./commitment.js";

type Risk = Contract["risk_classification"]["category"];
export type Status = Verification["outcome_result"]["status"];

export interface Entry {
  /** The record's number, as it was given. */
  readonly record: number;
  /** Set by the ledger, as it adds the entry. */
  fingerprint: number;
  readonly id: string;
  readonly agent: Agent;
  readonly version: string | undefined;
}

export class Agent {
  /** Those of its identities and their change logs. */
  readonly versions = new Set<string>();
  readonly contracts: ContractEntry[] = [];
  readonly verifications: VerificationEntry[] = [];
  /** The number of one of its identities. */
  identity: number | undefined;
  /** An identity of it is malformed, so `versions` may lack some. */
  hasUnreadIdentity = false;
  /** One of its verifications shares an id with a different one. */
  hasDisputedVerification = false;

  constructor(readonly id: string) {}
}

/** When an action may run. */
interface Terms {
  readonly declaredAt: number;
  readonly startsAt: number;
  readonly expiresAt: number;
  /** The index of the first trigger that is not met, or -1. */
  readonly unmetTrigger: number;
}

export interface ContractEntry extends Entry, Terms, Partial<Commitment>, Prediction {
  readonly target: string | undefined;
  /** What its target has in common with others. */
  readonly event?: string;
  readonly confidence: number;
  readonly category: Risk;
  readonly parentId?: string;
  /** A different record has the same id. */
  disputed?: true;
  /** Its earliest verification, which is the one that counts. */
  verification: VerificationEntry | undefined;
}

export interface VerificationEntry extends Entry, Prediction {
  /** Only the id, while the contract has not been met. */
  contract: ContractEntry | string;
  readonly verifiedAt: number;
  readonly status: Status;
  readonly actual_value: unknown;
  readonly matchId: string | undefined;
  readonly declaredRisk: Risk;
  /** By the two risks, whatever the record's own flag says. */
  readonly accurate: boolean;
  readonly calledAccurate: boolean;
  readonly withinBounds: boolean | undefined;
  readonly executionMs: number | undefined;
  readonly isJudgedByUs: boolean;
  /** The seal that its prediction and salt give. */
  readonly seal?: string;
  /** Its contract reached the ledger only with it. */
  readonly contractCameLate: boolean;
  readonly isVoid?: true;
  readonly delta: number;
  /** The method that made `delta`, if we know it, and the earlier calls that it went on from. */
  readonly deltaMethod: CalibrationMethod | undefined;
  readonly history: number | undefined;
  /** As a signed integer, which needs no box. */
  readonly checksum: number;
}

export interface ReputationEntry extends Entry {
  readonly value: Reputation;
}

export function readTerms({ declared_at, validity_window: window, trigger_conditions = [] }: Contract): Terms {
  return {
    declaredAt: epochMs(declared_at),
    startsAt: epochMs(window.starts_at),
    expiresAt: epochMs(window.expires_at),
    unmetTrigger: trigger_conditions.findIndex(({ met }) => !met),
  };
}

// A ledger may have a million entries. So each is one flat object, which lacks the keys that are seldom used.

export function toContractEntry(record: number, contract: Contract, agent: Agent): ContractEntry {
  const { declaredAt, startsAt, expiresAt, unmetTrigger } = readTerms(contract);
  const { target, event: named, predicted_value, tolerance, partial_tolerance } = contract.action_intent;
  const { origin, seal } = readCommitment(contract);
  const entry = {
    record,
    fingerprint: 0,
    id: contract.contract_id,
    agent,
    version: contract.agent_version,
    declaredAt,
    startsAt,
    expiresAt,
    unmetTrigger,
    origin,
    predicted_value,
    target,
    confidence: contract.confidence_band.point_estimate,
    category: contract.risk_classification.category,
    verification: undefined,
  };
  const [event, parentId] = [typeof named === "string" ? named : undefined, contract.parent_contract_id ?? undefined];
  return Object.assign(entry, omitUndefined({ seal, tolerance, partial_tolerance, event, parentId }));
}

export function toVerificationEntry(
  record: number,
  verification: Verification,
  agent: Agent,
  contract: ContractEntry | undefined,
): VerificationEntry {
  const { contract_id, outcome_result: result, risk_accuracy: risks } = verification;
  const { calibration, salt, tolerance, partial_tolerance } = result;
  const note = calibrationNoteShape.fits(calibration) ? calibration : undefined;
  const [isJudgedByUs, deltaMethod] = [result.method === BRIER_OUTCOME, note && CALIBRATION_METHODS.get(note.method)];
  const seal = typeof salt === "string" ? computeSeal(contract_id, result, salt) : undefined;
  const hasOurKeys = isOurs({ isJudgedByUs, seal, deltaMethod });
  const entry = {
    record,
    fingerprint: 0,
    id: verification.verification_id,
    agent,
    version: share(verification.agent_version, contract?.version),
    contract: contract ?? contract_id,
    verifiedAt: epochMs(verification.verified_at),
    status: result.status,
    predicted_value: share(result.predicted_value, contract?.predicted_value),
    actual_value: result.actual_value,
    matchId: share(result.match_id, contract?.target),
    declaredRisk: risks.declared_risk,
    accurate: isAccurate(risks.declared_risk, risks.realized_risk),
    calledAccurate: risks.accurate,
    withinBounds: verification.within_contract_bounds,
    executionMs: verification.execution_time_ms,
    isJudgedByUs,
    contractCameLate: hasOurKeys && result.committed === false,
    delta: verification.calibration_delta,
    deltaMethod,
    history: deltaMethod && note?.history,
    checksum: (note?.checksum ?? 0) | 0,
  };
  const isVoid = (hasOurKeys && result.void === true && result.actual_value === null) || undefined;
  return Object.assign(entry, omitUndefined({ seal, tolerance, partial_tolerance, isVoid }));
}

/** The contract's copy of an equal value, so that it is not kept twice. */
function share<T>(value: T, contracts: T): T {
  return value === contracts || sameJson(value, contracts) ? contracts : value;
}

/** Another tool may use the names of our keys otherwise. */
export function isOurs(entry: Pick<VerificationEntry, "isJudgedByUs" | "seal" | "deltaMethod">): boolean {
  return entry.isJudgedByUs || entry.seal !== undefined || entry.deltaMethod !== undefined;
}

/** Ties go by id, so that the order of reading decides nothing. */
export function compareVerifications(a: VerificationEntry, b: VerificationEntry): number {
  return a.verifiedAt - b.verifiedAt || Number(a.id > b.id) - Number(a.id < b.id);
}

/** Whether an earlier verification has already settled its contract. */
export function isRepeat(verification: VerificationEntry): boolean {
  return typeof verification.contract !== "string" && verification.contract.verification !== verification;
}

/** How an action broke its contract, if the records show that it did. `settle` and `audit` share this. */
export function findBreach(terms: Terms, executionMs: number | undefined): "trigger" | "early" | "late" | undefined {
  if (terms.unmetTrigger >= 0) return "trigger";
  if (executionMs === undefined) return undefined;
  // execution_time_ms is whole, while the times may be finer.
  const deliveredAt = terms.declaredAt + executionMs;
  if (deliveredAt <= terms.startsAt - 1) return "early";
  return deliveredAt >= terms.expiresAt + 1 ? "late" : undefined;
}
