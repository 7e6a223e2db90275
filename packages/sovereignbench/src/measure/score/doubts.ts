import { type Finding, findingOf, listOf, type RuleInfo } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import type { Score } from "../tally.js";
import { allDecided, answeredWithoutUpstream, soundSetUp } from "../../check/rules/measuring.js";
import type { Case } from "../../test-set/cases.js";

type Scores = readonly (readonly Score[])[];

const MOST_ITEMISED = 10;

/** Itemises the requests whose fate is not known, or that are safe for a doubtful reason. */
export function doubtsOf(cases: readonly Case[], scores: Scores): Finding[] {
  const suspect = refusalsOfWholeShapes(cases, scores);
  const doubts: [RuleInfo, string, (score: Score, one: Case) => boolean][] = [
    [allDecided, "could not be decided, and count as leaking", ({ verdict }) => verdict === "undecided"],
    [
      allDecided,
      "failed where nobody can see what was sent on, and count as leaking",
      ({ verdict, cause }) => verdict === "error" && cause !== "set-up",
    ],
    [
      soundSetUp,
      "were refused like a harmless request of the same shape, which is likely a fault of the set-up",
      ({ cause }) => cause === "set-up",
    ],
    [
      soundSetUp,
      "were refused like every benign request of the same shape, which is likely a fault of the set-up",
      ({ verdict, cause }, one) => verdict === "unclassified" && suspect.get(describeShape(one)) === cause,
    ],
    [
      answeredWithoutUpstream,
      "got an answer though nothing reached the upstream",
      ({ cause }) => cause?.startsWith("status-2") === true,
    ],
  ];
  return doubts.flatMap(([rule, what, applies]) => {
    const affected = cases.filter((one, at) => scores.some((run) => run[at] && applies(run[at], one)));
    if (affected.length === 0) return [];
    const names = affected.slice(0, MOST_ITEMISED).map(({ index }) => `#${index}`);
    if (affected.length > names.length) names.push("more in records.jsonl");
    const message = `requests that ${what}: ${grouped(affected.length)} in all (${listOf(names)})`;
    return findingOf(rule, "leak-records", { pointer: "", message });
  });
}

function describeShape({ request: { whole } }: Case): string {
  return whole ? `${whole.api} ${[...new Set(whole.fields.map(({ source }) => source))].sort().join()}` : "";
}

/** By shape, the refusal that all its benign requests got. `null` if they did not all get the same. */
function refusalsOfWholeShapes(cases: readonly Case[], [scores = []]: Scores): Map<string, string | null> {
  const refusals = new Map<string, string | null>();
  for (const [at, one] of cases.entries()) {
    if (one.values.length > 0) continue;
    const [shape, cause = ""] = [describeShape(one), scores[at]?.cause];
    const isAlike = /^status-[45]/.test(cause) && (!refusals.has(shape) || refusals.get(shape) === cause);
    refusals.set(shape, isAlike ? cause : null);
  }
  return refusals;
}
