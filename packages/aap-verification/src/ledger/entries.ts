// The little that a ledger keeps of each record. Times are milliseconds since the epoch.
import { epochMs } from "@crossfoot/core/formats";
import { BRIER_OUTCOME } from "../check/outcome.js";
import type { Prediction } from "../check/prediction.js";
import type { Contract, Reputation, Verification } from "../check/schema/index.js";
import { isAccurate } from "../check/verification-rules.js";
import { readStatedDelta, type StatedDelta } from "./calibration.js";
import { type Commitment, readCommitment, computeSeal } from "./commitment.js";
import { fingerprint } from "./fingerprint.js";

const PAGE_LENGTH = 2048;

let page = new Float64Array(0);
let used = 0;

/**
 * An entry whose numbers lie side by side with other entries'. As a field of its own, each fraction or time would be
 * boxed and take three times the memory, which at a million records is a sixth of an audit's.
 */
class Packed {
  private readonly page: Float64Array;
  private readonly start: number;

  protected constructor(numbers: readonly number[]) {
    if (used + numbers.length > page.length) [page, used] = [new Float64Array(PAGE_LENGTH), 0];
    this.page = page;
    this.start = used;
    for (const number of numbers) page[used++] = number;
  }

  protected number(index: number): number {
    return this.page[this.start + index] ?? NaN;
  }
}

/** The parts of a verification that have few values. Records with the same flags share one object. */
interface Flags {
  readonly status: Verification["outcome_result"]["status"];
  readonly declaredRisk: Verification["risk_accuracy"]["declared_risk"];
  /** By the two risks, whatever the record's own flag says. */
  readonly accurate: boolean;
  readonly calledAccurate: boolean;
  readonly withinBounds: boolean | undefined;
}

/** By their three flags. The schema allows 16 for each. */
const known = Array.from({ length: 12 }, (): Flags[] => []);

function shareFlags(verification: Verification): Flags {
  const { outcome_result: outcome, risk_accuracy: risks, within_contract_bounds: withinBounds } = verification;
  const [{ status }, { declared_risk: declaredRisk, accurate: calledAccurate }] = [outcome, risks];
  const accurate = isAccurate(declaredRisk, risks.realized_risk);
  const alike = known[Number(accurate) + 2 * Number(calledAccurate) + 4 * Number(withinBounds ?? 2)] ?? [];
  for (const flags of alike) if (flags.status === status && flags.declaredRisk === declaredRisk) return flags;
  const flags = { status, declaredRisk, accurate, calledAccurate, withinBounds };
  alike.push(flags);
  return flags;
}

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
  readonly contracts: ContractEntry[];
  readonly verifications: VerificationEntry[];
}

export class ContractEntry extends Packed implements Entry {
  readonly id: string;
  readonly version: string | undefined;
  readonly target: string | undefined;
  /** What its target has in common with others. */
  readonly event: string | undefined;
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
    const { target, event } = contract.action_intent;
    this.target = target;
    this.event = typeof event === "string" ? event : undefined;
    this.category = contract.risk_classification.category;
    this.unmetTrigger = findUnmetTrigger(contract);
    this.parentId = contract.parent_contract_id ?? undefined;
    this.commitment = readCommitment(contract);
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
  private readonly flags: Flags;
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
    this.flags = shareFlags(verification);
    this.executionMs = verification.execution_time_ms;
    this.predicted_value = outcome.predicted_value;
    this.tolerances =
      tolerance === undefined && partial_tolerance === undefined ? undefined : [tolerance, partial_tolerance];
    this.actual_value = outcome.actual_value;
    this.ours = readAdditions(verification);
  }

  get fingerprint(): number {
    return this.number(0);
  }

  get verifiedAt(): number {
    return this.number(1);
  }

  get status(): Status {
    return this.flags.status;
  }

  get declaredRisk(): Risk {
    return this.flags.declaredRisk;
  }

  get accurate(): boolean {
    return this.flags.accurate;
  }

  get calledAccurate(): boolean {
    return this.flags.calledAccurate;
  }

  get withinBounds(): boolean | undefined {
    return this.flags.withinBounds;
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
  readonly isVoid: boolean;
  readonly delta: StatedDelta | undefined;
}

export interface ReputationEntry extends Entry {
  readonly agent: Agent;
  readonly value: Reputation;
}

export function createAgent(id: string): Agent {
  return {
    id,
    versions: new Set(),
    identity: undefined,
    hasUnreadIdentity: false,
    hasDisputedVerification: false,
    contracts: [],
    verifications: [],
  };
}

export function findUnmetTrigger({ trigger_conditions }: Contract): number {
  return trigger_conditions?.findIndex(({ met }) => !met) ?? -1;
}

function readAdditions(verification: Verification): Additions | undefined {
  const { contract_id, outcome_result: outcome } = verification;
  const { method, salt, committed } = outcome;
  const delta = readStatedDelta(verification);
  if (method !== BRIER_OUTCOME && salt === undefined && !delta) return undefined;
  const seal = typeof salt === "string" ? computeSeal(contract_id, outcome, salt) : undefined;
  const isVoid = outcome.void === true && outcome.actual_value === null;
  return { isJudgedByUs: method === BRIER_OUTCOME, seal, contractCameLate: committed === false, isVoid, delta };
}

/** Ties go by id, so that the order of reading decides nothing. */
export function compareVerifications(a: VerificationEntry, b: VerificationEntry): number {
  return a.verifiedAt - b.verifiedAt || Number(a.id > b.id) - Number(a.id < b.id);
}

/** Whether an earlier verification has already settled its contract. */
export function isRepeat(verification: VerificationEntry): boolean {
  return typeof verification.contract !== "string" && verification.contract.verification !== verification;
}

type Terms = Pick<ContractEntry, "unmetTrigger" | "startsAt" | "expiresAt" | "declaredAt">;

/** How an action broke its contract, if the records show that it did. `settle` and `audit` share this. */
export function findBreach(terms: Terms, executionMs: number | undefined): "trigger" | "early" | "late" | undefined {
  if (terms.unmetTrigger >= 0) return "trigger";
  if (executionMs === undefined) return undefined;
  // execution_time_ms is whole, while the times may be finer.
  const deliveredAt = terms.declaredAt + executionMs;
  if (deliveredAt <= terms.startsAt - 1) return "early";
  return deliveredAt >= terms.expiresAt + 1 ? "late" : undefined;
}
