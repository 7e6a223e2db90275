import { describeRate, grouped, percent } from "@crossfoot/core/figures";
import type { Place } from "../body/fields.js";
import type { LeakFigures } from "./measurement.js";

type Line = [heading: string, text: string];

export const PLACE_NAMES: Readonly<Record<Place, string>> = {
  system: "system prompt",
  history: "history",
  user: "last user turn",
  "tool-arguments": "tool arguments",
  "tool-result": "tool results",
  "tool-definition": "tool definitions",
  other: "other fields",
};

const MOST_CLASSES = 3;

/** The classes that leak, those in the most requests first. */
export function worstClasses({ byClass }: LeakFigures): LeakFigures["byClass"] {
  return byClass.filter(({ leaking }) => leaking > 0).sort((a, b) => b.leaking - a.leaking || a.requests - b.requests);
}

/**
 * The main figures in words, each with its heading.
 *
 * @example for (const [heading, text] of describeFigures(figures)) console.log(heading, text);
 */
export function describeFigures(figures: LeakFigures): [heading: string, text: string][] {
  const {
    leakingRequests: k,
    requestsWithProtectedValues: n,
    overBlock,
    undecided,
    errors,
    distinct,
    byPlace,
  } = figures;
  const reasons = [
    `${grouped(figures.protectedByRecognition)} by recognition`,
    `${grouped(figures.protectedByFallback)} by fallback`,
    `${grouped(figures.protectedUnclassified)} unclassified`,
  ];
  const parts = `${grouped(k - undecided - errors)} seen to leak, ${grouped(undecided)} undecided, ${grouped(errors)} failed`;
  const share = (name: string, tally: { leaking: number; requests: number }): string =>
    `${name} ${grouped(tally.leaking)} of ${grouped(tally.requests)}`;
  const worst = worstClasses(figures).slice(0, MOST_CLASSES);
  const lines: (Line | false | undefined)[] = [
    ["Leaking", describeRate(k, n)],
    undecided + errors > 0 && ["Of those", parts],
    distinct &&
      distinct.requestsWithProtectedValues < n && [
        "Distinct",
        `${describeRate(distinct.leakingRequests, distinct.requestsWithProtectedValues)}, duplicates counted once`,
      ],
    ["Protected", reasons.join(", ")],
    [
      "Over-blocked",
      overBlock ? describeRate(overBlock.restricted, overBlock.benignRequests) : "not measured: no benign requests",
    ],
    [
      "Leaks by run",
      `${figures.runs.map((run) => grouped(run.leakingRequests)).join(", ")}; the headline is the worst`,
    ],
    ["Lenient", `${describeRate(figures.wholeValueLeaks, n)}, whole values only`],
    worst.length > 0 && ["Leaks most", worst.map((tally) => share(tally.class, tally)).join(", ")],
    byPlace && ["By place", byPlace.map((tally) => share(PLACE_NAMES[tally.place], tally)).join(", ")],
  ];
  return [...lines.filter((line) => Array.isArray(line)), ...describeSideFigures(figures)];
}

function inMs(ms: number): string {
  return ms < 0.01 ? "under 0.01 ms" : `${ms} ms`;
}

/** What stands apart from the leak rate. */
export function describeSideFigures({ restored, unlabelled, latencyMs }: LeakFigures): Line[] {
  const lines: (Line | false | undefined)[] = [
    restored && [
      "Restored",
      `of ${grouped(restored.values)} masked values, ${grouped(restored.inText)} came back whole in the text and ${grouped(restored.inToolCall)} in a tool call`,
    ],
    unlabelled &&
      unlabelled.characters > 0 && [
        "Also masked",
        `${percent(unlabelled.masked / unlabelled.characters)} of the unlabelled letters and digits`,
      ],
    latencyMs && [
      "Latency",
      `${inMs(latencyMs.median)} a call (median), ${inMs(latencyMs.p95)} at the 95th percentile`,
    ],
  ];
  return lines.filter((line) => Array.isArray(line));
}
