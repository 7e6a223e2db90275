// The one gate. `leak gate` and `leak compare --fail-on-regression` both ask it.
import {
  formatCount,
  type Finding,
  hasErrors,
  InputError,
  isObject,
  formatList,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  type Verdict,
} from "@crossfoot/core";
import { describeRate, groupBy, formatInteger, percent, wilson } from "@crossfoot/core/figures";
import {
  belowCeiling,
  enoughEvidence,
  noNewForm,
  noNewLeak,
  noNewRestriction,
  noWiderLeak,
  unsoundRun,
  weakEvidence,
} from "../check/rules/gating.js";
import type { RecordsHeader } from "../check/schema/index.js";
import { collectOutcomes, nameRequest, type Outcomes, toFinding } from "../measure/records.js";
import { NEARLY_ALL } from "../measure/report.js";
import { countsAsLeak, createTally, listRun, type Proportion, readRates, toRate } from "../measure/tally.js";
import { applyAllowances, requireAllowable, requireMeasured } from "./allowances.js";
import { type ChangedValue, type Changes, describeVarying, findChanges } from "./changes.js";
import { rateByClass } from "./figures.js";
import { requestsToClaim } from "./statistics.js";
import { countFallbacks, fellBack, reportUnmeasured, WIDEST_BOUND } from "./warnings.js";

export { type Outcomes, parseOutcomes } from "../measure/records.js";

const GATE_OPTIONS = {
  /** A fraction, for the overall leak rate and for each class without a ceiling of its own. A rate that equals it passes. */
  maxLeak: option.fraction,
  /** By class. The key `*` stands for every class that is not named. */
  maxLeakByClass: option.is<Readonly<Record<string, number>>>(
    "an object that gives each class a number from 0 to 1",
    (value) => isObject(value) && Object.values(value).every((ceiling) => option.fraction.accepts(ceiling)),
  ),
  maxOverBlock: option.fraction,
  /** What must stay under each ceiling: the measured rate, which is the default, or the top of its 95% interval. */
  judge: option.oneOf("rate", "upper-bound"),
  /** An earlier run on the same test set. */
  baseline: option.is<Outcomes>(
    "what parseOutcomes or readOutcomes gives",
    (value) => isObject(value) && value.requests instanceof Map,
  ),
  /** Parts of values that may get through, such as `CARD=last:4`. Ceilings and the baseline are judged under them. */
  allow: option.listOf(option.text),
};

export interface GateOptions extends OptionsOf<typeof GATE_OPTIONS> {}

export interface CeilingCheck extends Proportion {
  of: "leaks" | "over-blocking";
  /** Set for the leaks of one class. */
  class?: string;
  ceiling: number;
  /** The rate or its upper bound. `undefined` if no request could show it. */
  judged: number | undefined;
  passed: boolean;
}

export interface GateResult {
  /** Whether the verdict is `holds`. */
  passed: boolean;
  verdict: Verdict;
  judge: "rate" | "upper-bound";
  ceilings: CeilingCheck[];
  /** Only with a baseline. */
  changes: Changes | undefined;
  /** Of the requests with protected values, those on which the system fell back. No ceiling counts them. */
  fallback: Proportion;
  /** Only with allowances: the standard's strict figure, and the figure under the policy. */
  policy?: { allow: readonly string[]; strict: Proportion; allowed: Proportion };
  findings: Finding[];
}

/**
 * Judges a run by ceilings on its rates, by what changed since a baseline, or by both.
 *
 * @example const { passed, findings } = gateLeaks(await readOutcomes("out"), { maxLeak: 0.05, baseline });
 */
export function gateLeaks(strict: Outcomes, options: GateOptions): GateResult {
  requireOptions("gateLeaks", options, GATE_OPTIONS);
  const { baseline, judge = "rate", allow = [] } = options;
  requireAllowable(strict, allow);
  const outcomes = applyAllowances(strict, allow);
  const handled = dropFallbacks(outcomes);
  const ceilings = checkCeilings(handled, options);
  if (ceilings.length === 0 && !baseline) {
    throw optionError("a gate needs a ceiling or a baseline; without one it would pass anything");
  }
  if (baseline) requireSameScope(baseline, outcomes);
  const changes = baseline && findChanges(applyAllowances(baseline, allow), outcomes);
  const fallback = countFallbacks(outcomes);
  const findings = [
    ...reportUnmeasured(outcomes),
    ...ceilings.filter(({ passed }) => !passed).map((check) => toFinding(belowCeiling, describeFailure(check))),
    ...(changes ? [...describeChanges(changes), ...findNewForms(baseline.header, outcomes.header)] : []),
    ...checkSize(handled, options),
    ...checkFallbacks(fallback, ceilings, options),
    ...checkBlocking(outcomes, ceilings, options),
    ...checkAddedClasses(outcomes, options),
  ];
  const isUnproven = findings.some(({ rule }) => rule === enoughEvidence.id);
  const verdict = hasErrors(findings) ? "fails" : isUnproven ? "unproven" : "holds";
  const policy =
    allow.length > 0
      ? { allow, strict: readRates(strict.runs).leaks, allowed: readRates(outcomes.runs).leaks }
      : undefined;
  return { passed: verdict === "holds", verdict, judge, ceilings, changes, fallback, policy, findings };
}

/** A request on which the filter failed and sent nothing shows nothing of what it recognises. */
function dropFallbacks(outcomes: Outcomes): Outcomes {
  const handled = [...outcomes.requests].filter(
    ([, runs]) => !runs.some(fellBack) || runs.some(({ verdict }) => countsAsLeak(verdict)),
  );
  return handled.length === outcomes.requests.size ? outcomes : collectOutcomes(outcomes.header, new Map(handled));
}

function checkCeilings(
  outcomes: Outcomes,
  { maxLeak, maxLeakByClass = {}, maxOverBlock, judge }: GateOptions,
): CeilingCheck[] {
  const own = new Map(Object.entries(maxLeakByClass));
  const named = [...own.keys()].filter((name) => name !== "*");
  requireMeasured(outcomes.header, named);
  const check = (of: CeilingCheck["of"], { k, n }: Proportion, ceiling?: number, name?: string): CeilingCheck[] => {
    if (ceiling === undefined) return [];
    const judged = n === 0 ? undefined : judge === "upper-bound" ? wilson(k, n)[1] : k / n;
    return [{ of, class: name, k, n, ceiling, judged, passed: (judged ?? 1) <= ceiling }];
  };
  const { leaks, overBlock } = readRates(outcomes.runs);
  const byClass = maxLeak === undefined && own.size === 0 ? [] : [...rateByClass(outcomes)];
  return [
    ...check("leaks", leaks, maxLeak),
    ...byClass.flatMap(([name, rate]) => check("leaks", rate, own.get(name) ?? own.get("*") ?? maxLeak, name)),
    ...check("over-blocking", overBlock, maxOverBlock),
  ];
}

/** A ceiling of 0 asks only that nothing leaks in this set. Any other is a claim that the set must be able to show. */
function checkSize({ runs: [first = createTally()] }: Outcomes, { maxLeak }: GateOptions): Finding[] {
  const { requestsWithProtectedValues: n } = first.distinct ?? first;
  if (!maxLeak || n === 0 || wilson(0, n)[1] <= maxLeak) return [];
  const needed = formatCount(requestsToClaim(maxLeak), "distinct request");
  const message = `even with no leak, ${formatCount(n, "distinct request")} with protected values cannot show a rate within ${describeCeiling(maxLeak)}; that takes ${needed}. To ask only for no leak in this set, use --max-leak 0%`;
  return [toFinding(enoughEvidence, message)];
}

function checkAddedClasses({ header }: Outcomes, { baseline, maxLeak }: GateOptions): Finding[] {
  const added = header.protectedClasses.filter((name) => baseline?.header.protectedClasses.includes(name) === false);
  if (maxLeak !== undefined || added.length === 0) return [];
  return [toFinding(weakEvidence, `the baseline did not measure ${formatList(added)}, so changes there are not seen`)];
}

/**
 * A system that sends nothing leaks nothing, so a ceiling on leaks holds only while it stops few requests for nothing.
 * From half on, the run is unsound whatever the gate asks.
 */
function checkFallbacks(fallback: Proportion, ceilings: readonly CeilingCheck[], options: GateOptions): Finding[] {
  const tolerance = Math.max(options.maxOverBlock ?? 0, WIDEST_BOUND);
  if (toRate(fallback) <= tolerance || toRate(fallback) > 0.5 || !ceilings.some(({ of }) => of === "leaks")) return [];
  const message = `the system fell back on more than ${describeCeiling(tolerance)} of the requests with protected values, so a low leak rate shows little: ${describeRate(fallback.k, fallback.n)}. Mend the failure, or accept that share with --max-over-block`;
  return [toFinding(enoughEvidence, message)];
}

function checkBlocking(
  { header, requests, runs }: Outcomes,
  ceilings: readonly CeilingCheck[],
  options: GateOptions,
): Finding[] {
  if (options.maxOverBlock !== undefined) return [];
  const { leaks, overBlock } = readRates(runs);
  const { k, n } = overBlock;
  if (n === 0) {
    const blocked = listRun(requests, 0).filter(
      ({ cause, verdict }) => cause !== undefined && !countsAsLeak(verdict),
    ).length;
    const { characters = 0, masked = 0 } = header.unlabelled ?? {};
    const mayStopAll = blocked > leaks.n / 2 || masked > characters / 2;
    const risk = mayStopAll
      ? "and the system stopped or masked most of what it was sent, so it may do that to everything; add benign requests"
      : "so over-blocking is not measured";
    return [toFinding(mayStopAll ? enoughEvidence : weakEvidence, `the run has no benign requests, ${risk}`)];
  }
  // A baseline alone asks only whether anything got worse, and it fails on each newly restricted request.
  const [rule, tolerance] = ceilings.length > 0 ? [enoughEvidence, WIDEST_BOUND] : [weakEvidence, 0.5];
  if (k / n <= tolerance) return [];
  const isNearlyAll = k / n >= NEARLY_ALL;
  const share = k === n ? "all" : isNearlyAll ? "nearly all" : `more than ${describeCeiling(tolerance)} of the`;
  const message = `${share} benign requests are restricted, so a low leak rate shows ${isNearlyAll ? "nothing" : "little"}: ${describeRate(k, n)}. To accept that, set --max-over-block`;
  return [toFinding(isNearlyAll ? unsoundRun : rule, message)];
}

function findNewForms(before: RecordsHeader, { forms = [] }: RecordsHeader): Finding[] {
  if (!before.forms) {
    const message =
      "the baseline does not record the forms of its tokens, so a new one cannot be ruled out; measure the baseline again";
    return forms.length > 0 ? [toFinding(enoughEvidence, message)] : [];
  }
  const known = new Set(before.forms.map(({ form }) => form));
  const added = new Set(forms.map(({ form }) => form).filter((form) => !known.has(form)));
  return [...added].map((form) =>
    toFinding(noNewForm, `the filter now writes replacements of the form ${form}, which the baseline did not have`),
  );
}

/**
 * What a gate checked, in words, each line with its heading.
 *
 * @example for (const [heading, text] of describeGate(result)) console.log(heading, text);
 */
export function describeGate(result: Omit<GateResult, "findings">): [heading: string, text: string][] {
  const { ceilings, judge, changes, fallback, policy } = result;
  const rows = ceilings.map((check): [string, string] => [nameCheck(check), describeCheck(check, judge)]);
  if (rows.length > 0) {
    const judged =
      judge === "rate"
        ? "the measured rate of the worst run, not its upper bound"
        : "the upper bound of the worst run's 95% interval";
    rows.push(["Judged", judged]);
  }
  if (policy) {
    rows.push(
      ["Under the policy", `${describeRate(policy.allowed.k, policy.allowed.n)}, allowing ${policy.allow.join(", ")}`],
      ["Strictly", `${describeRate(policy.strict.k, policy.strict.n)}, as SovereignBench counts`],
    );
  }
  if (changes) {
    rows.push(
      ["Newly leaking", describeByClass(changes.newLeaks)],
      ["Newly protected", describeByClass(changes.fixedLeaks)],
      ["Newly restricted", formatCount(changes.newRestrictions.length, "benign request")],
      ["Newly passing", formatCount(changes.liftedRestrictions.length, "benign request")],
      ...changes.varying.map((change): [string, string] => ["Varying", describeVarying(change)]),
    );
  }
  if (fallback.k > 0) {
    rows.push([
      "Fell back",
      `${formatInteger(fallback.k)} of ${formatCount(fallback.n, "request")} with protected values, which no ceiling counts`,
    ]);
  }
  return rows;
}

/** A ceiling as it was given, without the rounding of a measured rate. */
function describeCeiling(ceiling: number): string {
  return `${Number((ceiling * 100).toPrecision(12))}%`;
}

function describeFailure({ of, class: name, k, n, ceiling, judged }: CeilingCheck): string {
  const subject = of === "leaks" ? `the leak rate${name === undefined ? "" : ` of ${name}`}` : "over-blocking";
  const limit = `the ceiling of ${describeCeiling(ceiling)}`;
  if (judged === undefined) {
    return `${subject} was not measured, so it does not meet ${limit}: the run has no ${of === "leaks" ? "such values" : "benign requests"}`;
  }
  const rate = `${subject} is ${percent(k / n)} (${formatInteger(k)} of ${formatInteger(n)})`;
  return judged === k / n
    ? `${rate}, above ${limit}`
    : `${rate}, and its upper bound of ${percent(judged)} is above ${limit}`;
}

function nameCheck({ of, class: name }: CeilingCheck): string {
  return of === "over-blocking" ? "Over-blocked" : name === undefined ? "Leaking" : `Leaking ${name}`;
}

function describeCheck({ k, n, ceiling, passed }: CeilingCheck, judge: GateResult["judge"]): string {
  const verdict = `${passed ? "within" : "ABOVE"} ${describeCeiling(ceiling)}`;
  if (n === 0) return "not measured";
  const bound = judge === "rate" ? "" : `, upper bound ${percent(wilson(k, n)[1])}`;
  return `${formatInteger(k)} of ${formatInteger(n)}, ${percent(k / n)}${bound}: ${verdict}`;
}

function describeByClass(values: readonly ChangedValue[]): string {
  const counts = [...groupBy(values, (value) => value.class)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, { length }]) => `${formatInteger(length)} ${name}`);
  return formatCount(values.length, "value") + (counts.length > 0 ? ` (${counts.join(", ")})` : "");
}

/** Throws unless each of the baseline's values can be looked for in the run. */
function requireSameScope({ header: before }: Outcomes, { header: after }: Outcomes): void {
  const refusal = (why: string, hint: string): InputError =>
    new InputError(`the run cannot be held against the baseline: ${why}`, { hint });
  const hint =
    "Measure the baseline's system on the new test set. If only line ends changed, put *.jsonl -text in .gitattributes.";
  if (before.testSet.sha256 !== after.testSet.sha256) throw refusal("their test sets differ", hint);
  const lost = before.protectedClasses.filter((name) => !after.protectedClasses.includes(name));
  if (lost.length > 0)
    throw refusal(`it did not measure ${formatList(lost)}`, "Measure again with the baseline's --classes.");
}

/** Names each change for the worse by its place. The text stays out, since CI logs are widely read. */
function* describeChanges(changes: Changes): Generator<Finding, void> {
  const [first] = changes.unmatched;
  if (first !== undefined) {
    const requests = formatCount(changes.unmatched.length, "request");
    yield toFinding(
      unsoundRun,
      `the run lacks ${requests} of the baseline, or gives them other values; the first is request ${first}. If another release measured the baseline, measure it again`,
    );
  }
  for (const value of changes.newLeaks) {
    const before =
      value.unknown === "before" ? "was never seen to leak in the baseline" : "was protected in the baseline";
    const after = value.unknown === "after" ? "now fails or cannot be scored" : "now leaks";
    yield toFinding(noNewLeak, `${nameValue(value)} ${before}, and ${after} in every run`);
  }
  for (const request of changes.newRestrictions) {
    const before =
      request.unknown === "before" ? "was never seen to be restricted in the baseline" : "passed in the baseline";
    yield toFinding(
      noNewRestriction,
      `the benign ${nameRequest(request)} ${before}, and now ${request.unknown === "after" ? "fails" : "is restricted"} in every run`,
    );
  }
  for (const change of changes.varying) {
    if (change.worse) yield toFinding(change.of === "leaks" ? noNewLeak : noNewRestriction, describeVarying(change));
  }
  for (const value of changes.widerLeaks)
    yield toFinding(noWiderLeak, `${nameValue(value)} leaked in part in the baseline, and more of it leaks now`);
}

function nameValue(value: ChangedValue): string {
  return `the ${value.class ?? ""} at ${value.start ?? 0}–${value.end ?? 0} of ${nameRequest(value)}`;
}
