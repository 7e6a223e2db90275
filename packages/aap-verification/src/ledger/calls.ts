import { type Grade, gradeOf } from "../methods/grade.js";
import type { Call } from "../methods/method.js";
import { LATE_AFTER_MS } from "./arrivals.js";
import { type Agent, type ContractEntry, inOrderOfVerifying, type Status, type VerificationEntry } from "./entries.js";
import type { Ledger } from "./ledger.js";

export const CREDIT: Readonly<Record<Status, number | undefined>> = {
  correct: 1,
  partially_correct: 0.5,
  incorrect: 0,
  inconclusive: undefined,
};

export type Settled = VerificationEntry & { contract: ContractEntry };

export interface LedgerCall extends Call {
  readonly version: string | undefined;
  readonly verification: Settled;
}

/** The earliest verification of each of an agent's contracts, in the order of reading. The ledger must be linked. */
export function settledOf(agent: Agent): Settled[] {
  return agent.verifications.filter((verification): verification is Settled => {
    const { contract } = verification;
    return typeof contract !== "string" && contract.verification === verification && contract.agent === agent;
  });
}

/** An agent's calls, in the order of verifying. */
export function callsOf(ledger: Ledger, agent: Agent): LedgerCall[] {
  const repeats = worstRepeats(agent);
  return settledOf(agent)
    .sort(inOrderOfVerifying)
    .map((verification) => {
      const { contract } = verification;
      const grade = gradeOfCall(contract, verification);
      return {
        confidence: contract.confidence,
        credit: CREDIT[verification.status],
        grade: grade && worseOf(grade, repeats.get(contract)),
        committed: isCommitted(ledger, verification),
        riskAccurate: verification.accurate,
        withinBounds: verification.withinBounds,
        executionMs: verification.executionMs,
        allowedMs: contract.expiresAt - contract.declaredAt,
        verifiedAt: verification.verifiedAt,
        version: verification.version ?? contract.version,
        verification,
      };
    });
}

/** Otherwise a miss could be undone by appending a second verification with an earlier date, which no checkpoint stops. */
function worstRepeats(agent: Agent): Map<ContractEntry, Grade> {
  const worst = new Map<ContractEntry, Grade>();
  for (const repeat of agent.verifications) {
    const { contract } = repeat;
    if (typeof contract === "string" || contract.verification === repeat) continue;
    const grade = gradeOfCall(contract, repeat);
    if (grade) worst.set(contract, worseOf(grade, worst.get(contract)));
  }
  return worst;
}

function worseOf(grade: Grade, other: Grade | undefined): Grade {
  return other && other.brier > grade.brier ? other : grade;
}

/** What the contract committed to is what is scored, whatever the verification says of it. */
export function gradeOfCall({ commitment, confidence }: ContractEntry, result: VerificationEntry): Grade | undefined {
  if (result.status === "inconclusive") return undefined;
  if (commitment?.seal !== undefined && commitment.seal !== result.ours?.seal) return undefined;
  return gradeOf(commitment?.predicted_value === undefined ? result : commitment, result.actual_value, confidence);
}

export function forecastOf(settled: Settled): Pick<Call, "confidence" | "credit" | "grade"> {
  const { contract, status } = settled;
  return { confidence: contract.confidence, credit: CREDIT[status], grade: gradeOfCall(contract, settled) };
}

function isCommitted({ arrivals }: Ledger, { contract, ours }: Settled): boolean {
  const { commitment, declaredAt, expiresAt } = contract;
  if (!commitment || commitment.origin === "imported" || declaredAt > expiresAt) return false;
  return !ours?.contractCameLate && !arrivals?.late.has(contract);
}

/** Whether `settle` noted that a contract with a prediction reached the ledger only long after it was declared. */
export function cameWithItsOutcome({ commitment, declaredAt, verification }: ContractEntry): boolean {
  if (!commitment || commitment.origin === "imported" || !verification?.ours?.contractCameLate) return false;
  return verification.verifiedAt - declaredAt > LATE_AFTER_MS;
}
