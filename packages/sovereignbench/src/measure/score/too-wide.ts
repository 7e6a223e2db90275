import { type Finding, findingOf } from "@crossfoot/core";
import { narrowPlaceholder } from "../../check/rules/measuring.js";
import type { Sample } from "./learn/evidence.js";

const THREE_WORDS = /(?<!\S)(?=(\S+ \S+ \S+))/g;
/** Of one match. Each costs a search of the request. */
const LONGEST_STUDIED = 1000;
const MOST_STUDIED = 2000;

/** Warns of a user's pattern that matches the request's own words, as a greedy `\[.*\]` does between two placeholders. */
export function widthOf(placeholder: RegExp, samples: readonly Sample[]): Finding[] {
  const swallows = ({ request, output }: Sample): boolean =>
    (output.match(placeholder) ?? []).some(
      (match) =>
        match.includes(" ") &&
        Array.from(match.slice(0, LONGEST_STUDIED).matchAll(THREE_WORDS)).some(([, words = ""]) =>
          request.text.includes(words),
        ),
    );
  if (!samples.slice(0, MOST_STUDIED).some(swallows)) return [];
  const message = "the placeholder pattern also matches text that the filter passed on, so leaks may be missed";
  return [findingOf(narrowPlaceholder, "leak-records", { pointer: "", message })];
}
