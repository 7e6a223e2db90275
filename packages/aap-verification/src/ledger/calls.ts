// A call is a contract with its earliest verification.
import { type Grade, gradePrediction } from "../check/grade.js";
import type { CalibrationMethod } from "../check/methods.js";
import type { Prediction } from "../check/prediction.js";
import { Bins, type BinSums, type CallResult, type EarlierCalls, RunningCalibration } from "./calibration.js";
import {
  type Agent,
  compareVerifications,
  type ContractEntry,
  type Status,
  type VerificationEntry,
} from "./entries.js";
import type { Ledger } from "./ledger.js";

export const CREDIT: Readonly<Record<Status, number | undefined>> = {
  correct: 1,
  partially_correct: 0.5,
  incorrect: 0,
  inconclusive: undefined,
};

export type Settled = VerificationEntry & { contract: ContractEntry };

/** The earliest verification of each of an agent's contracts, in the order of reading. The ledger must be linked. */
export function listSettled(agent: Agent): Settled[] {
  return agent.verifications.filter((verification): verification is Settled => {
    const { contract } = verification;
    return typeof contract !== "string" && contract.verification === verification && contract.agent === agent;
  });
}

/** What the contract committed to, whatever the verification says of it. Undefined for a seal that was not opened. */
export function findPrediction({ commitment }: ContractEntry, result?: VerificationEntry): Prediction | undefined {
  if (commitment?.seal !== undefined && commitment.seal !== result?.ours?.seal) return undefined;
  return commitment?.predicted_value === undefined ? result : commitment;
}

export function gradeCall(contract: ContractEntry, result: VerificationEntry): Grade | undefined {
  const prediction = result.status === "inconclusive" ? undefined : findPrediction(contract, result);
  return prediction && gradePrediction(prediction, result.actual_value, contract.confidence);
}

export function toForecast(settled: Settled): CallResult {
  const { contract, status } = settled;
  return { confidence: contract.confidence, credit: CREDIT[status], grade: gradeCall(contract, settled) };
}

/** An agent's running calibration, as a ledger's index keeps it. */
export interface SavedCalibration extends EarlierCalls {
  agent: string;
  sums: BinSums;
  gaps: number;
}

/** Each agent's calibration so far, which settling goes on from. */
export class History {
  private readonly agents = new Map<string, { running: RunningCalibration; gaps: number; isUsed: boolean }>();

  constructor(
    readonly method: CalibrationMethod,
    saved: readonly SavedCalibration[] = [],
  ) {
    for (const one of saved) {
      const running = new RunningCalibration(method, new Bins(one.sums), one);
      this.agents.set(one.agent, { running, gaps: one.gaps, isUsed: false });
    }
  }

  static replay(ledger: Ledger, method: CalibrationMethod): History {
    ledger.link();
    const history = new History(method);
    for (const agent of ledger.agents.values()) {
      const running = new RunningCalibration(method);
      for (const call of listSettled(agent).sort(compareVerifications)) running.add(call.id, toForecast(call));
      const gaps = agent.verifications.filter(({ contract }) => typeof contract === "string").length;
      history.agents.set(agent.id, { running, gaps, isUsed: false });
    }
    return history;
  }

  use(agent: string): RunningCalibration {
    let known = this.agents.get(agent);
    if (!known)
      this.agents.set(agent, (known = { running: new RunningCalibration(this.method), gaps: 0, isUsed: true }));
    known.isUsed = true;
    return known.running;
  }

  /** Earlier verifications of the agents in use that had to be left out: only their absent contracts hold the confidence. */
  countGaps(): number {
    return [...this.agents.values()].reduce((sum, { gaps, isUsed }) => sum + (isUsed ? gaps : 0), 0);
  }

  save(): SavedCalibration[] {
    return [...this.agents].flatMap(([agent, { running, gaps }]) => {
      const { history, checksum, tally } = running;
      return tally instanceof Bins ? { agent, history, checksum, gaps, sums: tally.sums } : [];
    });
  }
}
