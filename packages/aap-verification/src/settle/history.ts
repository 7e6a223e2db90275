import { forecastOf, settledOf } from "../ledger/calls.js";
import { type Agent, inOrderOfVerifying } from "../ledger/entries.js";
import type { Past } from "../ledger/stamp.js";
import { Standing } from "../ledger/standing.js";
import { Bins, type BinSums } from "../methods/calibration.js";
import type { CalibrationMethod } from "../methods/method.js";

/** An agent's standing under the default method, as a ledger's index keeps it. */
export interface SavedStanding extends Past {
  agent: string;
  sums: BinSums;
  gaps: number;
}

/** Each agent's calibration so far: replayed from its records, or taken from `saved` if the records were not read. */
export class History {
  /** Earlier verifications that could not be used, since only their absent contracts hold the confidence. */
  gaps = 0;
  private readonly standings = new Map<string, { standing: Standing; gaps: number }>();
  private readonly saved: ReadonlyMap<string, SavedStanding> | undefined;

  constructor(
    readonly method: CalibrationMethod,
    saved?: readonly SavedStanding[],
  ) {
    this.saved = saved && new Map(saved.map((one) => [one.agent, one]));
  }

  of(agent: Agent): Standing {
    const known = this.standings.get(agent.id);
    if (known) return known.standing;
    const found = this.load(agent);
    this.standings.set(agent.id, found);
    this.gaps += found.gaps;
    return found.standing;
  }

  save(agents: Iterable<Agent>): SavedStanding[] {
    const all = new Map(this.saved);
    for (const agent of agents) {
      const { standing, gaps } = this.standings.get(agent.id) ?? this.load(agent);
      const { history, checksum, tally } = standing;
      if (tally instanceof Bins) all.set(agent.id, { agent: agent.id, history, checksum, gaps, sums: tally.sums });
    }
    return [...all.values()];
  }

  private load(agent: Agent): { standing: Standing; gaps: number } {
    const saved = this.saved?.get(agent.id);
    if (saved) return { standing: new Standing(this.method, new Bins(saved.sums), saved), gaps: saved.gaps };
    const standing = new Standing(this.method);
    for (const call of settledOf(agent).sort(inOrderOfVerifying)) standing.add(call.id, forecastOf(call));
    return { standing, gaps: agent.verifications.filter(({ contract }) => typeof contract === "string").length };
  }
}
