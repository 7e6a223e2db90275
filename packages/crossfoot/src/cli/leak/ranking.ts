// How `leak compare` prints and draws a ranking of several systems.
import { extname } from "node:path";
import { formatCount, optionError } from "@crossfoot/core";
import { formatInteger, percent, wilson } from "@crossfoot/core/figures";
import { type OutputOptions, writeOutput } from "@crossfoot/core/node";
import { alignColumns } from "@crossfoot/core/report";
import {
  type CorrectedDifference,
  describeChance,
  formatPoints,
  type Proportion,
  type Ranking,
  rankingChart,
  rankingPage,
} from "@crossfoot/sovereignbench/statistics";

/** Draws the ranking as a page or as a chart, by the file's extension. */
export function writeRanking(path: string, ranking: Ranking, options: OutputOptions): void {
  const extension = extname(path).toLowerCase();
  if (extension !== ".html" && extension !== ".svg") {
    throw optionError(`--out must end in .html or .svg, and ${path} does not`);
  }
  writeOutput(
    path,
    extension === ".html" ? rankingPage(ranking) : rankingChart([{ title: "Leaks against over-blocking", ranking }]),
    options,
  );
}

export function describeRanking({ systems, pairs, protectedClasses }: Ranking): string[] {
  const ranks = systems.map(({ rank, name, leaks, overBlock, beatenBy }) => [
    String(rank),
    name,
    formatRate(leaks),
    formatRate(overBlock),
    beatenBy.join(", "),
  ]);
  const byClass = protectedClasses.map((name) => [
    name,
    ...systems.map((system) => {
      const { k = 0, n = 0 } = system.byClass?.find((one) => one.class === name) ?? {};
      return n === 0 ? "-" : percent(k / n);
    }),
  ]);
  const differences = pairs.map(({ a, b, leaks, overBlock }) => [
    `${b} − ${a}`,
    formatDifference(leaks),
    formatDifference(overBlock),
  ]);
  return [
    ...alignColumns([
      ["Rank", "System", "Leaking (95% interval)", "Over-blocked (95% interval)", "Beaten by"],
      ...ranks,
    ]),
    "A system's rank is 1 plus the number that clearly leak less. It is beaten by one that is clearly better on one rate and no worse on the other.",
    "",
    ...alignColumns([["Leaking, by class", ...systems.map(({ name }) => name)], ...byClass]),
    "",
    ...alignColumns([["Difference in points", "Leaking", "Over-blocked"], ...differences]),
    `Corrected for ${formatCount(pairs.length, "comparison")}: p-values by Holm's method, intervals by Bonferroni's. * marks a clear difference.`,
  ];
}

function formatRate({ k, n }: Proportion): string {
  return n === 0
    ? "not measured"
    : `${formatInteger(k)} of ${formatInteger(n)}, ${percent(k / n)} (${wilson(k, n).map(percent).join(" to ")})`;
}

function formatDifference(found: CorrectedDifference | undefined): string {
  if (!found) return "not measured";
  const { difference, interval, significant, pValue } = found;
  return `${formatPoints(difference)}${significant ? "*" : ""} (${interval.map(formatPoints).join(" to ")}), ${pValue === undefined ? "unpaired" : describeChance(pValue)}`;
}
