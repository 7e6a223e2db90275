// The little that a ledger keeps of each record. Times are milliseconds since the epoch.
import { epochMs } from "@crossfoot/core/formats";
import { BRIER_OUTCOME } from "../methods/outcome.js";
import type { Prediction } from "../methods/prediction.js";
import type { Contract, Reputation, Verification } from "../schema/index.js";
import { type Commitment, commitmentOf, sealOf } from "./commitment.js";
import { fingerprint } from "./fingerprint.js";
import { type Marks, marksOf } from "./marks.js";
import { Packed } from "./packed.js";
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

export class ContractEntry extends Packed implements Entry {
  readonly id: string;
  readonly version: string | undefined;
  readonly target: string | undefined;
  readonly category: Risk;
  /** The index of the first trigger that is not met, or -1. */
  readonly unmetTrigger: number;
  readonly parentId: string | undefined;
  readonly commitment: Commitment | undefined;
  /** A different record has the same id. */
  disputed = false;
  /** Its earliest verification, which is the one that counts. */
  verification: VerificationEntry | undefined = undefined;

  constructor(
    readonly record: number,
    contract: Contract,
    readonly agent: Agent,
  ) {
    const { confidence_band: band, validity_window: window, declared_at } = contract;
    super([
      fingerprint(contract),
      band.point_estimate,
      epochMs(window.starts_at),
      epochMs(window.expires_at),
      epochMs(declared_at),
    ]);
    this.id = contract.contract_id;
    this.version = contract.agent_version;
    this.target = contract.action_intent.target;
    this.category = contract.risk_classification.category;
    this.unmetTrigger = unmetTriggerOf(contract);
    this.parentId = contract.parent_contract_id ?? undefined;
    this.commitment = commitmentOf(contract);
  }

  get fingerprint(): number {
    return this.number(0);
  }

  get confidence(): number {
    return this.number(1);
  }

  get startsAt(): number {
    return this.number(2);
  }

  get expiresAt(): number {
    return this.number(3);
  }

  get declaredAt(): number {
    return this.number(4);
  }
}

export class VerificationEntry extends Packed implements Entry, Prediction {
  readonly id: string;
  /** Only the id, while the contract has not been met. */
  contract: ContractEntry | string;
  readonly version: string | undefined;
  readonly matchId: string | undefined;
  readonly executionMs: number | undefined;
  readonly predicted_value: unknown;
  readonly actual_value: unknown;
  /** Undefined for another tool's record. */
  readonly ours: Additions | undefined;
  private readonly marks: Marks;
  private readonly tolerances: readonly [whole: unknown, partial: unknown] | undefined;

  constructor(
    readonly record: number,
    verification: Verification,
    readonly agent: Agent,
    contract: ContractEntry | undefined,
  ) {
    super([fingerprint(verification), epochMs(verification.verified_at)]);
    const { outcome_result: outcome } = verification;
    const { tolerance, partial_tolerance } = outcome;
    this.id = verification.verification_id;
    this.contract = contract ?? verification.contract_id;
    this.version = verification.agent_version;
    // An equal string is shared, not kept twice.
    this.matchId = outcome.match_id === contract?.target ? contract?.target : outcome.match_id;
    this.marks = marksOf(verification);
    this.executionMs = verification.execution_time_ms;
    this.predicted_value = outcome.predicted_value;
    this.tolerances =
      tolerance === undefined && partial_tolerance === undefined ? undefined : [tolerance, partial_tolerance];
    this.actual_value = outcome.actual_value;
    this.ours = additionsOf(verification);
  }

  get fingerprint(): number {
    return this.number(0);
  }

  get verifiedAt(): number {
    return this.number(1);
  }

  get status(): Status {
    return this.marks.status;
  }

  get declaredRisk(): Risk {
    return this.marks.declaredRisk;
  }

  get accurate(): boolean {
    return this.marks.accurate;
  }

  get calledAccurate(): boolean {
    return this.marks.calledAccurate;
  }

  get withinBounds(): boolean | undefined {
    return this.marks.withinBounds;
  }

  get tolerance(): unknown {
    return this.tolerances?.[0];
  }

  get partial_tolerance(): unknown {
    return this.tolerances?.[1];
  }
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
