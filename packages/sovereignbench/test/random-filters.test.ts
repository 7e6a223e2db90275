import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "../src/measure/observation.js";
import { scoreRuns } from "../src/measure/score/scorer.js";
import { DECLARED, play, randomFilter, STYLES } from "./random-filters.js";

const FILTERS = Number(process.env.CROSSFOOT_RANDOM_FILTERS ?? 30);

/** The most of the safe values that may be left undecided. */
const MOST_UNDECIDED: Record<string, [withoutSpans: number, withSpans: number]> = {
  tag: [0.02, 0.02],
  mask: [0.05, 0.05],
  hash: [0.05, 0.05],
  delete: [0.02, 0.02],
  substitute: [0.05, 0.05],
  encode: [0, 0],
};

const RUNS = Object.keys(STYLES).flatMap((style) => [false, true].map((withSpans) => ({ style, withSpans })));

test.each(RUNS)(
  "no true leak is scored as protected: $style, spans $withSpans",
  { timeout: 600_000 },
  async ({ style, withSpans }) => {
    const safe = { masked: 0, undecided: 0, partial: 0, whole: 0 };
    const hidden: string[][] = [];
    let leaking = 0;
    for (const filter of fc.sample(randomFilter(style), { seed: SEED, numRuns: FILTERS })) {
      const played = play(style, filter, withSpans);
      const cases = played.map(({ request }, index) => ({ index, request, values: request.labels }));
      const seen = played.map(({ request, reply }) => readReply(reply, request.text));
      const observed = (_: number, index: number) => seen[index];
      const { scores } = await scoreRuns(cases, 1, observed, DECLARED[style] ?? {});
      for (const [index, { request, leaks }] of played.entries()) {
        for (const [at, { verdict }] of scores[index]![0]!.values!.entries()) {
          if (!leaks[at]) safe[verdict]++;
          else if (++leaking && verdict === "masked") hidden.push([request.text, ...seen[index]!.sent]);
        }
      }
    }
    const all = safe.masked + safe.undecided + safe.partial + safe.whole;
    if (process.env.CROSSFOOT_RANDOM_FILTERS)
      console.log(style, withSpans ? "with spans" : "", JSON.stringify({ leaking, hidden: hidden.length, safe }));
    expect(hidden.slice(0, 10)).toEqual([]);
    // Calling everything a leak would pass the line above.
    expect(safe.undecided).toBeLessThanOrEqual(MOST_UNDECIDED[style]![Number(withSpans)]! * all);
    expect(safe.partial + safe.whole).toBeLessThanOrEqual(0.02 * all);
  },
);
