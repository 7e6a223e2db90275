import { countOf, type Finding, findingOf } from "@crossfoot/core";
import { impersonalId } from "../rules/measuring.js";
import type { Request } from "./request.js";
import type { Case } from "./scope.js";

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
