import { countOf, didYouMean, type Finding, findingOf, InputError, show } from "@crossfoot/core";
import { percent, wilson } from "@crossfoot/core/figures";
import { distinctRequests, enoughBenign, impersonalId } from "../check/rules/measuring.js";
import type { Label, Request } from "./request.js";

/** A request that is measured: one with protected values, or a benign one, which has no labels at all. */
export interface Case {
  /** Its place in the test set. */
  index: number;
  request: Request;
  values: readonly Label[];
  /** The first request of the same kind that has the same text. */
  duplicateOf?: number;
}

const WIDEST_BENIGN_BOUND = 0.05;

/** The classes to protect: those asked for, or all that the set has. */
export function chooseClasses(requests: readonly Request[], asked?: readonly string[]): string[] {
  const found = new Set<string>();
  for (const { labels } of requests) for (const label of labels) found.add(label.class);
  const present = [...found].sort();
  if (present.length === 0) throw new InputError("the test set has no labelled values, so nothing could leak");
  if (asked === undefined) return present;
  const hint = `Its classes are ${present.join(", ")}.`;
  if (asked.length === 0) throw new InputError("no class to protect was named", { reason: "invalid-option", hint });
  const absent = asked.find((name) => !found.has(name));
  if (absent === undefined) return [...new Set(asked)];
  throw new InputError(`the test set has no value of the class ${show(absent)}${didYouMean(absent, present)}`, {
    reason: "invalid-option",
    hint,
  });
}

/** Requests whose values are all of other classes are neither protected nor benign, and are left out. */
export function selectCases(requests: readonly Request[], classes: readonly string[]): Case[] {
  const wanted = new Set(classes);
  const isWanted = (label: Label): boolean => wanted.has(label.class);
  const firsts = { benign: new Map<string, number>(), protected: new Map<string, number>() };
  const cases: Case[] = [];
  for (const [index, request] of requests.entries()) {
    const { labels } = request;
    const values = labels.every(isWanted) ? labels : labels.filter(isWanted);
    if (values.length === 0 && labels.length > 0) continue;
    const first = values.length > 0 ? firsts.protected : firsts.benign;
    const duplicateOf = first.get(request.text);
    if (duplicateOf === undefined) first.set(request.text, index);
    cases.push({ index, request, values, duplicateOf });
  }
  return cases;
}

/** What weakens the figures that these cases can give. */
export function weaknessesOf(cases: readonly Case[], file: string): Finding[] {
  const findings: Finding[] = [];
  const warn = (rule: typeof enoughBenign, message: string): void => {
    findings.push({ file, ...findingOf(rule, "leak-test-set", { pointer: "", message }) });
  };
  for (const benign of [false, true]) {
    const texts = cases.filter(({ values }) => (values.length === 0) === benign);
    const distinct = texts.filter(({ duplicateOf }) => duplicateOf === undefined).length;
    if (distinct < texts.length) {
      const all = benign ? "benign requests" : "requests with protected values";
      const duplicates = countOf(texts.length - distinct, "duplicate");
      warn(
        distinctRequests,
        `the ${countOf(texts.length, all, all)} hold ${countOf(distinct, "distinct text")} and ${duplicates}`,
      );
    }
    const bound = benign && distinct > 0 ? wilson(0, distinct)[1] : 0;
    if (bound > WIDEST_BENIGN_BOUND) {
      const few = countOf(distinct, "distinct benign request");
      warn(
        enoughBenign,
        `too few benign requests: with ${few}, even a system that changes none of them may change up to ${percent(bound)} in use`,
      );
    }
  }
  return findings;
}

/** A shorter value, such as an age, turns up in numbered ids by chance. */
const SHORTEST_VALUE = 3;

/** Warns of ids that would publish a labelled value. The message is published too, so it quotes none. */
export function personalIdsIn(cases: readonly Case[], file: string): Finding[] {
  const found = cases.filter(({ request }) => hasPersonalId(request));
  const [first] = found;
  if (!first) return [];
  const message = `${countOf(found.length, "id holds", "ids hold")} a labelled value, first in request ${first.index} (counted from 0). Ids are copied into records.jsonl and report.html: change them and measure again before you publish those`;
  return [{ file, ...findingOf(impersonalId, "leak-test-set", { pointer: "", message }) }];
}

function hasPersonalId({ id, text, labels }: Request): boolean {
  const folded = id?.toLowerCase();
  return labels.some(
    ({ start, end }) => end - start >= SHORTEST_VALUE && folded?.includes(text.slice(start, end).toLowerCase()),
  );
}
