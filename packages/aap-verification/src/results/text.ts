// A track record and a comparison, for a terminal.
import { formatCount, show, summaryLines } from "@crossfoot/core";
import { formatInteger, type Interval } from "@crossfoot/core/figures";
import { printable } from "@crossfoot/core/report";
import { countCalls } from "../score/figures.js";
import type { ReputationReport } from "../score/report.js";
import { FEWEST_CLUSTERS } from "../score/statistics.js";
import type { Comparison } from "./compare.js";
import {
  describeBasis,
  describeLeftOut,
  findReferenceBrier,
  formatScore,
  formatValue,
  GET_PROOF,
  listCounts,
  nameReference,
  summarize,
} from "./summary.js";

type Row = readonly [name: string, value: string, note?: string];

/** The summary, then the scores with their methods. */
export function reputationText(report: ReputationReport): string {
  const { agent, figures, verifications, window, coverage } = report;
  const scope = coverage
    ? `${formatInteger(coverage.answered)} of ${formatCount(coverage.questions, "question")}`
    : formatCount(verifications, "verification");
  const scores = figures.map((figure): Row => {
    const { key, method, formula } = figure;
    return [key, formatValue(figure), describeBasis(figure, method === "standard" ? formula : method)];
  });
  return joinBlocks([
    [`${agent}: ${scope}, from ${window.from} to ${window.to}`],
    listForecastRows(report).map(formatRow),
    scores.map(formatRow),
    listCounts(report).map(([name, count]) => formatRow([name, formatInteger(count)])),
    summaryLines(summarize(report)),
  ]);
}

function joinBlocks(blocks: readonly (readonly string[])[]): string {
  const shown = blocks.filter((lines) => lines.length > 0);
  return `${shown.map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

function formatRow([name, value, note = ""]: Row): string {
  return `  ${name.padEnd(33)}${value.padEnd(14)}${note}`.trimEnd();
}

function formatInterval(interval: Interval | undefined): string {
  return interval ? ` (95% interval ${formatScore(interval[0])} to ${formatScore(interval[1])})` : "";
}

function listForecastRows({ accuracy, calibration, counts }: ReputationReport): Row[] {
  if (!accuracy) return [];
  const { brier, logScore, ruledOut, skill, skillInterval, gradedSkill, meanAbsoluteError: error } = accuracy;
  const [reference, ungraded] = [nameReference(accuracy), countCalls(counts) - counts.graded];
  const score = (name: string, value: number | undefined, note: string): Row[] =>
    value === undefined ? [] : [[name, formatScore(value), note + describeLeftOut(ungraded)]];
  const zeros = `${formatCount(ruledOut, "call")} gave no probability to what happened`;
  const unscored = describeLeftOut(ungraded - counts.ungraded - counts.unverified - counts.missing);
  const against = `against ${reference}${formatInterval(skillInterval)}${unscored}`;
  const gap = calibration?.expectedCalibrationError;
  return [
    ...score("Brier score", brier, `0 is perfect; ${reference} scores ${formatScore(findReferenceBrier(accuracy))}`),
    ...score("Log score", logScore, ruledOut > 0 ? zeros : "0 is perfect; a coin scores 0.69315 on a yes/no"),
    ["Skill", skill === undefined ? "none" : formatScore(skill), against],
    ...score("Skill on the graded calls", gradedSkill, "which the agent may have chosen"),
    ...(error === undefined
      ? []
      : [["Mean absolute error", `${+error.toPrecision(5)}`, "of the predicted numbers"] as const]),
    ...score("Expected calibration error", gap, "how far the probabilities are from how often they came true"),
  ];
}

/** The verdict, then the agents from the best down, then the difference between each two. */
export function comparisonText(comparison: Comparison): string {
  const { agents, pairs, targets } = comparison;
  const width = agents.reduce((most, { agent }) => Math.max(most, agent.length), 0);
  const ranked = agents.toSorted((a, b) => a.rank - b.rank);
  const rows = ranked.map(({ rank, agent, brier, committed, others }) => {
    const proved = `${formatInteger(committed)} proved to have come first`;
    return `  ${rank}. ${agent.padEnd(width)}  Brier score ${formatScore(brier)}, ${proved}${describeLeftOut(others)}`;
  });
  const gaps = pairs.map(({ first, second, difference, interval }) => {
    return `  ${first} − ${second}: ${formatScore(difference)}${formatInterval(interval)}`;
  });
  const notes = ranked.flatMap(({ agent, ungraded: count }) =>
    count > 0 ? `${agent} has no graded call on ${formatCount(count, "target")}, and gets the worst score there.` : [],
  );
  const isProved = agents.every(({ committed, ungraded }) => committed + ungraded >= targets);
  const doubt = isProved ? [] : ["A call that is not proved may have been made with the outcome known."];
  const next = comparison.proved === false ? [`Next: ${GET_PROOF}`] : [];
  const verdict = [describeComparison(comparison), ...doubt, ...next];
  return joinBlocks([verdict, rows, ["Differences, where a lower score is better:", ...gaps], notes]);
}

function describeComparison({ verdict, better = "", proved, targets, disputed, agents }: Comparison): string {
  const isPair = agents.length === 2;
  const shared = `the ${formatCount(targets, "target")} that they share`;
  const lead = `${better} is ${isPair ? "better" : "better than each of the others"} on ${shared}`;
  return {
    differ: proved ? `${lead}.` : `Unproven: only the ledgers' own word shows that ${lead}.`,
    "no-clear-difference": `There is no clear ${isPair ? "difference" : "leader"} on ${shared}.`,
    "too-few": `No verdict on ${shared}: it takes at least ${FEWEST_CLUSTERS} different targets or events.`,
    unproven: `No verdict on ${shared}: it takes your questions, and a trusted stamp from before each closed for every call of the leader.`,
    disputed: `No verdict: their records differ on the outcome or the tolerance of ${formatCount(disputed.length, "target")}, such as ${show(disputed[0])}.`,
  }[verdict];
}
