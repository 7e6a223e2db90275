import {
  type Finding,
  findingOf,
  hasErrors,
  InputError,
  isObject,
  listOf,
  option,
  requireOptions,
  type RuleInfo,
} from "@crossfoot/core";
import { describeRate } from "@crossfoot/core/figures";
import { belowCeiling, unsoundRun, weakEvidence } from "../rules/gating.js";
import { type ChangedValue, type Changes, changesBetween } from "../statistics/changes.js";
import { doubtsAbout, fallbacksIn } from "../statistics/doubts.js";
import { type Outcomes, parseOutcomes } from "../statistics/outcomes.js";
import { sideOf } from "../statistics/sides.js";
import type { VaryingChange } from "../statistics/varying.js";
import { complaintsAbout, requireSameScope } from "./baseline.js";
import { type CeilingCheck, type Ceilings, checkCeilings, describeFailure } from "./ceilings.js";

export { describeGate } from "./summary.js";
export {
  type CeilingCheck,
  type Ceilings,
  type ChangedValue,
  type Changes,
  type Outcomes,
  parseOutcomes,
  type VaryingChange,
};

export interface GateOptions extends Ceilings {
  /** An earlier run on the same test set. */
  baseline?: Outcomes;
}

export interface GateResult {
  passed: boolean;
  judge: "rate" | "upper-bound";
  ceilings: CeilingCheck[];
  /** Only with a baseline. */
  changes: Changes | undefined;
  /** Of the requests with protected values, those that the system protected only by failing, in at least one run. */
  fallback?: { k: number; n: number };
  findings: Finding[];
}

const outcomesOption = option.is(
  "what parseOutcomes or readOutcomes gives",
  (value) => isObject(value) && value.requests instanceof Map,
);

/**
 * Passes or fails a run by ceilings on its rates, by what changed since a baseline, or by both.
 *
 * @example const { passed, findings } = gateLeaks(await readOutcomes("out"), { maxLeak: 0.05, baseline });
 */
export function gateLeaks(outcomes: Outcomes, options: GateOptions): GateResult {
  requireOptions("gateLeaks", options, {
    ...{ maxLeak: option.fraction, maxOverBlock: option.fraction, judge: option.oneOf("rate", "upper-bound") },
    maxLeakByClass: option.is(
      "an object that gives each class a number from 0 to 1",
      (value) => isObject(value) && Object.values(value).every((ceiling) => option.fraction.accepts(ceiling)),
    ),
    baseline: outcomesOption,
  });
  const { baseline, judge = "rate" } = options;
  const ceilings = checkCeilings(outcomes, options);
  if (ceilings.length === 0 && !baseline) {
    throw new InputError("a gate needs a ceiling or a baseline; without one it would pass anything", {
      reason: "invalid-option",
    });
  }
  if (baseline) requireSameScope(baseline, outcomes);
  const changes = baseline && changesBetween(baseline, outcomes);
  const complaints: (readonly [RuleInfo, string])[] = [
    ...doubtsAbout(outcomes).map(({ fatal, message }) => [fatal ? unsoundRun : weakEvidence, message] as const),
    ...ceilings.filter(({ passed }) => !passed).map((check) => [belowCeiling, describeFailure(check)] as const),
    ...(changes ? complaintsAbout(changes) : []),
    ...blindSpots(outcomes, options),
  ];
  const findings = complaints.map(([rule, message]) => findingOf(rule, "leak-records", { pointer: "", message }));
  return { passed: !hasErrors(findings), judge, ceilings, changes, fallback: fallbacksIn(outcomes), findings };
}

/** From this share of restricted benign requests, a low leak rate says nothing about the system. */
const NEARLY_ALL = 0.8;

/** What the ceilings and the baseline would let through. */
function blindSpots(outcomes: Outcomes, { baseline, maxOverBlock, maxLeak }: GateOptions): [RuleInfo, string][] {
  const { k, n } = sideOf({ records: outcomes }).overBlock;
  const added = outcomes.header.protectedClasses.filter(
    (name) => baseline?.header.protectedClasses.includes(name) === false,
  );
  const unwatched = maxOverBlock === undefined;
  const blocksAll = unwatched && n > 0 && k / n >= NEARLY_ALL;
  const warnings = [
    unwatched && n === 0 && "the run has no benign requests, so a system that blocks everything would pass",
    unwatched &&
      !blocksAll &&
      k > n / 2 &&
      `most benign requests are restricted, and no ceiling limits that: ${describeRate(k, n)}`,
    maxLeak === undefined &&
      added.length > 0 &&
      `the baseline did not measure ${listOf(added)}, so changes there are not seen`,
  ].flatMap((message): [RuleInfo, string][] => (message === false ? [] : [[weakEvidence, message]]));
  if (!blocksAll) return warnings;
  const message = `${k === n ? "all" : "nearly all"} benign requests are restricted, so a low leak rate shows nothing: ${describeRate(k, n)}. To accept that, set --max-over-block`;
  return [[unsoundRun, message], ...warnings];
}
