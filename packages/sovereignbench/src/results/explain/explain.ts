import { InputError, option, type OptionsOf, requireOptions, watchHeap } from "@crossfoot/core";
import type { RawRecord } from "../../check/schema/index.js";
import { classifyFailure, type Outcomes } from "../../measure/records.js";
import { findRequests, isBenign } from "../../measure/tally.js";
import { listSafeIds } from "../../test-set/cases.js";
import { inferLanguage } from "../../test-set/generate/languages.js";
import type { Label, Request } from "../../test-set/request.js";
import { mapOffsets } from "../../test-set/offsets.js";
import { applyAllowances, requireAllowable, requireMeasured } from "../allowances.js";
import { TestSetCheck } from "../verify/recount.js";
import { listUnmeasured } from "../warnings.js";
import { describeShape, Groups, type LeakGroup, listTraits, toSymbol } from "./groups.js";

export interface ExplainedValue {
  class: string;
  /** In code points of the request's text, as are the ranges of `survived`. */
  start: number;
  end: number;
  /** The worst of its runs. `failed` means that nobody saw what the system sent. */
  verdict: "masked" | "partial" | "whole" | "undecided" | "failed";
  /** What is left of a partial value. */
  survived?: readonly (readonly [start: number, end: number])[];
}

export interface ExplainedRequest {
  /** Its place in the test set, from 0. */
  request: number;
  id?: string;
  text: string;
  /** The number of runs in which it leaked or was restricted. */
  runs: number;
  /** The worst of those runs, from 1. `cause` and `sent` are from it. */
  run: number;
  cause?: string;
  /** What the system sent on, if the measurement kept its outputs. Empty if it sent nothing. */
  sent?: readonly string[];
  /** What it sent beside the request, such as headers and added fields. */
  elsewhere?: readonly string[];
  /** Empty for a benign request. */
  values: ExplainedValue[];
  /** The groups of its leaking values, as places in the explanation's `groups`. */
  groups: number[];
}

/** It holds the requests' text, so treat it as personal data unless `hideValues` made it. */
export interface Explanation {
  classes: readonly string[];
  /** Those that were measured too, and are left out here. */
  otherClasses: readonly string[];
  /** Only with allowances: the requests that leak as the standard counts. */
  policy?: { allow: readonly string[]; strictlyLeaking: number };
  runs: number;
  /** The requests that hold a value of those classes. */
  requestsWithProtectedValues: number;
  benignRequests: number;
  /** The group whose fix clears the most requests comes first. */
  groups: LeakGroup[];
  /** The requests that leak in at least one run. */
  leaking: ExplainedRequest[];
  /** The benign requests that are blocked or altered in at least one run. */
  overBlocked: ExplainedRequest[];
  /** Set by `hideValues`. */
  hidden?: boolean;
  /** What the measurement failed to find out. */
  problems: string[];
}

/** Stands for a character that `hideValues` took out. */
export const HIDDEN = "·";

export const EXTENTS = {
  whole: "missed whole",
  partial: "missed in part",
  undecided: "could not be scored",
  failed: "got no usable answer",
} as const;

export const EXPLAIN_OPTIONS = {
  /** Some of the classes that were measured. All of them by default. */
  classes: option.listOf(option.text),
  /** Parts of values that may get through, such as `CARD=last:4`. */
  allow: option.listOf(option.text),
};

export interface ExplainOptions extends OptionsOf<typeof EXPLAIN_OPTIONS> {}

const SEVERITY = { masked: 0, undecided: 1, failed: 2, partial: 3, whole: 4 };

/**
 * Finds what leaked in each request, and groups the leaks by what they have in common.
 * Throws an `InputError` unless the raw records are about these requests.
 *
 * @example const { groups } = explainLeaks(outcomes, (await parseTestSet(bytes)).requests);
 */
export function explainLeaks(
  outcomes: Outcomes,
  requests: readonly Request[],
  options: ExplainOptions = {},
): Explanation {
  requireOptions("explainLeaks", options, EXPLAIN_OPTIONS);
  const { header } = outcomes;
  const { allow = [] } = options;
  const classes = [...new Set(options.classes ?? header.protectedClasses)];
  requireMeasured(header, classes.length === 0 ? [""] : classes);
  requireAllowable(outcomes, allow);
  const leaksStrictly = ({ values }: RawRecord): unknown =>
    values?.some((value) => value.verdict !== "masked" && classes.includes(value.class));
  const ids = listSafeIds(requests);
  const [measured, wanted] = [new Set(header.protectedClasses), new Set(classes)];
  const [check, groups] = [new TestSetCheck(requests, header), new Groups()];
  const [leaking, overBlocked]: [[ExplainedRequest, LeakGroup[]][], ExplainedRequest[]] = [[], []];
  const counts = { requestsWithProtectedValues: 0, benignRequests: 0 };
  requireFit(check.checkCoverage(outcomes));

  for (const [index, runs] of applyAllowances(outcomes, allow).requests) {
    const [request, first] = [requests[index], runs[0]];
    requireFit(first && check.checkRecord(first));
    if (!request || !first) continue;
    watchHeap(request.text.length);
    const entry = (values: ExplainedValue[], weights: readonly number[]): ExplainedRequest => {
      const worst = weights.indexOf(Math.max(...weights));
      const [id, failing, cause] = [ids[index], weights.filter(Boolean).length, runs[worst]?.cause];
      return { request: index, id, text: request.text, runs: failing, run: worst + 1, cause, values, groups: [] };
    };
    if (isBenign(first.verdict)) {
      counts.benignRequests++;
      const weights = runs.map(({ verdict }) => Number(verdict === "restricted"));
      if (weights.includes(1)) overBlocked.push(entry([], weights));
      continue;
    }
    const [values, leaks, weights]: [ExplainedValue[], LeakGroup[][], number[]] = [[], [], runs.map(() => 0)];
    for (const [place, label] of request.labels.filter((one) => measured.has(one.class)).entries()) {
      if (!wanted.has(label.class)) continue;
      const value = findWorstOutcome(runs, place, header.formatVersion, weights);
      const ofValue = countGroups(request, label, groups);
      values.push(value);
      if (value.verdict !== "masked")
        leaks.push([...ofValue, groups.count("extent", EXTENTS[value.verdict], label.class)]);
    }
    if (values.length > 0) counts.requestsWithProtectedValues++;
    if (leaks.length > 0) leaking.push([entry(values, weights), groups.countLeaks(leaks)]);
  }

  const ranked = groups.rank();
  const places = new Map(ranked.map((group, place) => [group, place]));
  for (const [entry, itsGroups] of leaking)
    entry.groups = itsGroups.map((group) => places.get(group) ?? -1).filter((place) => place >= 0);
  const problems = listUnmeasured(outcomes).map(({ message }) => message);
  return {
    classes,
    otherClasses: header.protectedClasses.filter((name) => !wanted.has(name)),
    policy:
      allow.length > 0 ? { allow, strictlyLeaking: findRequests(outcomes.requests, leaksStrictly).length } : undefined,
    runs: header.runs,
    ...counts,
    groups: ranked,
    leaking: leaking.map(([entry]) => entry),
    overBlocked,
    problems,
  };
}

function requireFit(remark: { message: string } | undefined): void {
  if (remark) throw new InputError(`the raw records do not fit the test set: ${remark.message}`);
}

/** The value at its worst. Adds to `weights` how badly each run did with it. */
function findWorstOutcome(
  runs: readonly RawRecord[],
  place: number,
  formatVersion: number,
  weights: number[],
): ExplainedValue {
  let worst: ExplainedValue = { class: "", start: 0, end: 0, verdict: "masked" };
  for (const [run, record] of runs.entries()) {
    const value = record.values?.[place];
    if (!value) continue;
    const isUnseen = value.verdict !== "whole" && value.verdict !== "partial" && classifyFailure(record, formatVersion);
    const verdict = isUnseen ? "failed" : value.verdict;
    weights[run] = (weights[run] ?? 0) + SEVERITY[verdict];
    if (run > 0 && SEVERITY[verdict] <= SEVERITY[worst.verdict]) continue;
    worst = { class: value.class, start: value.start, end: value.end, verdict, survived: value.survived };
  }
  return worst;
}

function countGroups({ text, language, id }: Request, label: Label, groups: Groups): LeakGroup[] {
  const value = text.slice(label.start, label.end);
  const shape = describeShape(value);
  const found = [
    groups.count("class", label.class),
    groups.count("shape", shape, label.class),
    groups.count("place", label.place ?? "user"),
    groups.count("language", language ?? inferLanguage(id) ?? "not given"),
  ];
  for (const trait of listTraits(value, shape)) found.push(groups.count("trait", trait, label.class));
  if (label.tags) for (const tag of new Set(label.tags)) found.push(groups.count("tag", tag));
  return found;
}

/**
 * A copy that is safe for a log. Of each request only the labelled values are left, as their shapes: `Xxx Xxx` for
 * Ann Lee. Every other character becomes a dot, since personal data may be unlabelled. The offsets still hold.
 */
export function hideValues(explanation: Explanation): Explanation {
  const hide = ({ request, id, text, runs, run, cause, values, groups }: ExplainedRequest): ExplainedRequest => {
    const { toUnits, toCodePoints } = mapOffsets(text);
    let [shown, at] = ["", 0];
    for (const { start, end } of values) {
      shown += HIDDEN.repeat(Math.max(0, start - at));
      for (const character of text.slice(toUnits(Math.max(at, start)), toUnits(end)))
        shown += toSymbol(character) || "x";
      at = Math.max(at, end);
    }
    watchHeap(text.length);
    return {
      request,
      id,
      text: shown + HIDDEN.repeat(toCodePoints(text.length) - at),
      runs,
      run,
      cause,
      values,
      groups,
    };
  };
  const { leaking, overBlocked } = explanation;
  return { ...explanation, hidden: true, leaking: leaking.map(hide), overBlocked: overBlocked.map(hide) };
}
