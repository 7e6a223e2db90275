// A call is a contract with its earliest verification.
import { type Grade, gradePrediction } from "../check/grade.js";
import type { CalibrationMethod } from "../check/methods.js";
import type { Prediction } from "../check/prediction.js";
import { type CallResult, forecastCalibration, RunningCalibration } from "./calibration.js";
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
export function findPrediction(contract: ContractEntry, result?: VerificationEntry): Prediction | undefined {
  if (contract.seal !== undefined && contract.seal !== result?.seal) return undefined;
  return contract.predicted_value === undefined ? result : contract;
}

export function gradeCall(contract: ContractEntry, result: VerificationEntry): Grade | undefined {
  const prediction = result.status === "inconclusive" ? undefined : findPrediction(contract, result);
  return prediction && gradePrediction(prediction, result.actual_value, contract.confidence);
}

export function toForecast(settled: Settled): CallResult {
  const { contract, status } = settled;
  return { confidence: contract.confidence, credit: CREDIT[status], grade: gradeCall(contract, settled) };
}

export type SavedCalibration = Pick<RunningCalibration, "history" | "checksum" | "gaps" | "tally"> & { agent: string };

/** Each agent's calibration so far, which settling goes on from. */
export class History {
  private readonly agents = new Map<string, RunningCalibration>();

  constructor(private readonly method: CalibrationMethod = forecastCalibration) {}

  static replay(ledger: Ledger, method?: CalibrationMethod): History {
    ledger.link();
    const history = new History(method);
    for (const agent of ledger.agents.values()) {
      const running = history.find(agent.id);
      for (const call of listSettled(agent).sort(compareVerifications)) running.add(call.id, toForecast(call));
      running.gaps = agent.verifications.filter(({ contract }) => typeof contract === "string").length;
    }
    return history;
  }

  /** From the JSON of `save`, by the default method. */
  static restore(saved: readonly SavedCalibration[]): History {
    const history = new History();
    for (const { agent, tally, ...counts } of saved) {
      const running = Object.assign(history.find(agent), counts);
      Object.assign(running.tally, tally);
    }
    return history;
  }

  save(): SavedCalibration[] {
    return [...this.agents].map(([agent, { history, checksum, gaps, tally }]) => {
      return { agent, history, checksum, gaps, tally };
    });
  }

  find(agent: string): RunningCalibration {
    let running = this.agents.get(agent);
    if (!running) this.agents.set(agent, (running = new RunningCalibration(this.method)));
    return running;
  }
}
