import { CREDIT, callsOf } from "../ledger/calls.js";
import type { Agent, ContractEntry, Status } from "../ledger/entries.js";
import { conclusive } from "../methods/forecasts.js";
import type { CalibrationMethod, CalibrationTally } from "../methods/method.js";

interface Standing {
  tally: CalibrationTally;
  score: number | undefined;
}

/** Each agent's calibration so far, carried on as contracts are settled. */
export class History {
  /** Earlier verifications that could not be used, since only their absent contracts hold the confidence. */
  gaps = 0;
  private readonly standings = new Map<Agent, Standing>();

  constructor(private readonly method: CalibrationMethod) {}

  /** Adds a call, and gives the change in its agent's score. The first has no score to change, and gives 0. */
  add({ agent, confidence }: ContractEntry, status: Status): number {
    const credit = CREDIT[status];
    if (credit === undefined) return 0;
    const standing = this.standings.get(agent) ?? this.replay(agent);
    const before = standing.score;
    standing.tally.add(confidence, credit);
    standing.score = standing.tally.score();
    const change = standing.score - (before ?? standing.score);
    return Math.abs(change) < 1e-12 ? 0 : change;
  }

  private replay(agent: Agent): Standing {
    this.gaps += agent.verifications.filter(({ contract }) => typeof contract === "string").length;
    const tally = this.method.start();
    const forecasts = conclusive(callsOf(agent));
    for (const { confidence, credit } of forecasts) tally.add(confidence, credit);
    const standing = { tally, score: forecasts.length > 0 ? tally.score() : undefined };
    this.standings.set(agent, standing);
    return standing;
  }
}
