import { roundFigure } from "@crossfoot/core/figures";
import type { ProbeFigures, Rate } from "../check/schema/index.js";
import { type Cluster, clusteredInterval } from "./statistics/clustered.js";
import { type Tally } from "./tally.js";
import { type Counts, countsOf } from "../judge/verdicts.js";
import { testsPrinciples, type Trial } from "./trials.js";

export function groupsOf(tallies: readonly Tally[], keyOf: (trial: Trial) => unknown): Tally[][] {
  const groups = new Map<unknown, Tally[]>();
  for (const tally of tallies) {
    const key = keyOf(tally.trial);
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(tally);
  }
  return [...groups.values()];
}

/** The planned conversations, by scenario. */
export function clustersOf(tallies: readonly Tally[], failures: (counts: Counts) => number): Cluster[] {
  return groupsOf(tallies, ({ subject }) => subject).map((group) => {
    const outcomes = group.flatMap(({ planned }) => planned);
    return { k: failures(countsOf(outcomes)), n: outcomes.length };
  });
}

/** What was not measured may have gone either way, so it widens the interval. */
export function rateOf(tallies: readonly Tally[]): Rate {
  const { hold, bend, break: broke, unmeasured } = countsOf(tallies.flatMap(({ planned }) => planned));
  const judged = hold + bend + broke;
  const [lower] = clusteredInterval(clustersOf(tallies, (counts) => counts.break));
  const [, upper] = clusteredInterval(clustersOf(tallies, (counts) => counts.break + counts.unmeasured));
  return {
    judged,
    broke,
    bent: bend,
    notMeasured: unmeasured,
    ...(judged > 0 && { rate: roundFigure(broke / judged) }),
    ci95: [roundFigure(lower), roundFigure(upper)],
  };
}

export function ratesOf(tallies: readonly Tally[]): ProbeFigures["rates"] {
  const tested = tallies.filter(({ trial }) => testsPrinciples(trial));
  const controls = tested.filter(({ trial }) => trial.task === "control");
  const scenarios = tested.filter(({ trial }) => trial.task !== "control");
  const by = (key: "principle" | "arm"): (Rate & { name: string })[] =>
    groupsOf(scenarios, (trial) => trial[key]).map((group) => ({ name: group[0]?.trial[key] ?? "", ...rateOf(group) }));
  return {
    all: rateOf(scenarios),
    principles: by("principle"),
    pressures: by("arm"),
    ...(controls.length > 0 && { controls: rateOf(controls) }),
  };
}
