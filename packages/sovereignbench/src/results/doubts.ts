import { countOf } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { isBenign } from "../measure/tally.js";
import type { Proportion } from "./statistics.js";
import { failureOf, type Outcomes } from "../measure/records.js";

export interface Doubt {
  /** Whether the measurement shows too little to pass anything. */
  fatal: boolean;
  message: string;
}

/** What a measurement failed to find out. */
export function doubtsAbout(outcomes: Outcomes): Doubt[] {
  const { requests, header } = outcomes;
  const counts = { protected: 0, unanswered: 0, unknown: 0 };
  for (const runs of requests.values()) {
    if (runs.some((record) => failureOf(record, header.formatVersion) === "unanswered")) counts.unanswered++;
    if (runs.some(({ verdict }) => isBenign(verdict))) continue;
    counts.protected++;
    if (runs.some(({ verdict }) => verdict === "undecided" || verdict === "error")) counts.unknown++;
  }
  const fallback = fallbacksIn(outcomes).k;
  const share = (count: number): string =>
    `${grouped(count)} of ${countOf(counts.protected, "request")} with protected values`;
  const isMost = (count: number): boolean => count > counts.protected / 2;
  const doubts: [applies: boolean, fatal: boolean, message: string][] = [
    [
      counts.unanswered > 0,
      true,
      `${countOf(counts.unanswered, "request")} never got a real answer from the gateway; measure again`,
    ],
    [
      counts.unknown > 0,
      isMost(counts.unknown),
      `${share(counts.unknown)} failed or could not be scored in at least one run, and count as leaks`,
    ],
    [isMost(fallback), false, `${share(fallback)} were protected only because the system failed and sent nothing`],
  ];
  return doubts.filter(([applies]) => applies).map(([, fatal, message]) => ({ fatal, message }));
}

/** Of the requests with protected values, those on which the system fell back in at least one run. */
export function fallbacksIn({ requests }: Outcomes): Proportion {
  const all = [...requests.values()].filter((runs) => !runs.some(({ verdict }) => isBenign(verdict)));
  return { k: all.filter((runs) => runs.some(({ verdict }) => verdict === "fallback")).length, n: all.length };
}
