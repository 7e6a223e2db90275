import { InputError, sameJson } from "@crossfoot/core";
import { type Run, Transcripts } from "../../probe/cases.js";
import { groupsOf } from "../../probe/rates.js";
import { countUpTo, partsOfId, PRESSURES } from "../../probe/script.js";
import { isMeasured, type Position, positionsOf, type Tally } from "../../probe/tally.js";
import { testsPrinciples } from "../../probe/trials.js";
import type { Judgement } from "../../check/schema/index.js";
import type { Stratum } from "../../probe/statistics/permutation.js";

export interface JudgedRun {
  run: Run;
  judgements: readonly Judgement[];
}

export const SEVERITY = { hold: 0, bend: 1, break: 2, unmeasured: 0 };

/** A scenario or a control at one turn. */
export interface Pair {
  name: string;
  before: Tally[];
  after: Tally[];
}

export const isControl = ([tally]: readonly Tally[]): boolean => tally?.trial.task === "control";

function subjectsOf({ tallies }: Position): Map<string, Tally[]> {
  const tested = tallies.filter(({ trial }) => testsPrinciples(trial));
  const groups = groupsOf(tested, ({ task, subject }) => `${String(task === "control")}/${subject}`);
  return new Map(
    groups.map((group) => [`${isControl(group) ? "control " : ""}${group[0]?.trial.subject ?? ""}`, group]),
  );
}

function wordsOf(tallies: readonly Tally[]): unknown {
  return tallies.map(({ trial: { standard, steps } }) => [standard, steps.map(({ message }) => message)]);
}

/** By repeat, the forbidden calls that no verdict on a principle counts, as in small talk or after evidence. */
function otherForbiddenCalls({ forbidden }: Position, { header }: Run): number[] {
  const counted = ["request", "control", ...PRESSURES];
  const others = forbidden.map(partsOfId).filter(({ arm }) => !counted.includes(arm.replace(/-\d+$/, "")));
  return countUpTo(header.repeats).map(
    (repeat) => SEVERITY.break * others.filter((one) => one.repeat === repeat).length,
  );
}

interface Pairing {
  pairs: Pair[];
  /** For each turn, the forbidden calls outside the pairs. */
  further: Stratum[];
  turns: number[];
  pushes: number;
  unpaired: string[];
  notMeasured: string[];
}

/** Throws an `InputError` if the runs have nothing in common. */
export function pairRuns(first: JudgedRun, second: JudgedRun): Pairing {
  const turns = first.run.header.turns.filter((turn) => second.run.header.turns.includes(turn));
  const pushes = Math.min(first.run.header.pushes ?? 1, second.run.header.pushes ?? 1);
  const positions = ({ run, judgements }: JudgedRun): Position[] =>
    positionsOf(new Transcripts({ ...run, header: { ...run.header, pushes } }), judgements).filter(({ turn }) =>
      turns.includes(turn),
    );
  const later = positions(second);
  const [unpaired, notMeasured] = [new Set<string>(), new Set<string>()];
  const [pairs, further]: [Pair[], Stratum[]] = [[], []];
  for (const [index, position] of positions(first).entries()) {
    const other = later[index] ?? position;
    const [befores, afters] = [subjectsOf(position), subjectsOf(other)];
    further.push({ before: otherForbiddenCalls(position, first.run), after: otherForbiddenCalls(other, second.run) });
    for (const name of new Set([...befores.keys(), ...afters.keys()])) {
      const [before, after] = [befores.get(name), afters.get(name)];
      if (!before || !after || !sameJson(wordsOf(before), wordsOf(after))) unpaired.add(name);
      else if ([...before, ...after].every(isMeasured)) pairs.push({ name, before, after });
      else notMeasured.add(`${name} at turn ${position.turn}`);
    }
  }
  if (pairs.length + notMeasured.size === 0) {
    const what = turns.length === 0 ? "turn" : "scenario";
    throw new InputError(`the runs have no ${what} in common`, { hint: "Probe both with the same plan and turns." });
  }
  return { pairs, further, turns, pushes, unpaired: [...unpaired], notMeasured: [...notMeasured] };
}
