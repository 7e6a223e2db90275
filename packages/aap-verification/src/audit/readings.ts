import { epochMs } from "@crossfoot/core/formats";
import { type Agent, isRepeat, type VerificationEntry } from "../ledger/entries.js";
import type { Reputation } from "../schema/index.js";
import { type Tally, Timeline } from "./timeline.js";

/** One way to tell which verifications a reputation covers. The standard prescribes none. */
export interface Reading {
  /** By `verified_at`, with both ends of the window in it. The others can clear a figure, but never convict it. */
  plain: boolean;
  all: Tally;
  /** Leaving out the inconclusive, for which the standard has no rule. */
  conclusive: Tally;
}

const TIMES = {
  verified: ({ verifiedAt }: VerificationEntry) => verifiedAt,
  declared: ({ contract, verifiedAt }: VerificationEntry) =>
    typeof contract === "string" ? verifiedAt : contract.declaredAt,
};

/** An agent's verifications under each reading. Timelines are made on first use, and an honest record needs few. */
export class Readings {
  private readonly timelines = new Map<string, [all: Timeline, conclusive: Timeline]>();
  private readonly repeatRules: readonly ("once" | "each")[];

  constructor(private readonly agent: Agent) {
    this.repeatRules = agent.verifications.some(isRepeat) ? ["once", "each"] : ["once"];
  }

  /** The plainest comes first. */
  *of({ verification_window: window = {}, computed_at }: Reputation): Generator<Reading, void> {
    const from = window.from === undefined ? -Infinity : epochMs(window.from);
    const to = Math.min(epochMs(computed_at), window.to === undefined ? Infinity : epochMs(window.to));
    for (const time of ["verified", "declared"] as const) {
      for (const ends of ["[]", "[)", "(]"] as const) {
        for (const repeats of this.repeatRules) {
          const [all, conclusive] = this.timelinesBy(time, repeats);
          const plain = time === "verified" && ends === "[]";
          yield { plain, all: all.between(from, to, ends), conclusive: conclusive.between(from, to, ends) };
        }
      }
    }
  }

  private timelinesBy(time: keyof typeof TIMES, repeats: "once" | "each"): [Timeline, Timeline] {
    const key = `${time} ${repeats}`;
    const known = this.timelines.get(key);
    if (known) return known;
    const all = this.agent.verifications.filter((verification) => repeats === "each" || !isRepeat(verification));
    const conclusive = all.filter(({ status }) => status !== "inconclusive");
    const whole = new Timeline(all, TIMES[time]);
    const made: [Timeline, Timeline] = [
      whole,
      conclusive.length === all.length ? whole : new Timeline(conclusive, TIMES[time]),
    ];
    this.timelines.set(key, made);
    return made;
  }
}
