// The one summary of a track record, which the terminal, the HTML report and the web page all print.
import { formatCount, type ResultSummary, show } from "@crossfoot/core";
import { formatInteger, type Interval, percent } from "@crossfoot/core/figures";
import type { Accuracy } from "../score/accuracy.js";
import type { Figure } from "../score/figures.js";
import type { SkillReport } from "../score/report.js";
import { FEWEST_CLUSTERS } from "../score/statistics.js";

type Assessment = Pick<ResultSummary, "verdict" | "reason" | "next">;

/** An agent that states the base rate itself is off it only by rounding. */
const DUST = 1e-9;
/** Win, draw and loss. With more, such as the names of teams, not every outcome need be possible each time. */
const MOST_CATEGORIES = 3;

const WAIT = "Wait for more calls before you rely on this agent.";
export const GET_PROOF =
  "Give your own questions, and trust the signer's key and a time authority that stamped each call before its question closed.";

export function summarize(report: SkillReport): ResultSummary {
  return { headline: writeHeadline(report), ...assess(report), doubts: [...describeWhole(report), ...report.caveats] };
}

/** For a reputation that came without its ledger. */
export function summarizeClaim(agent: string, score: number): ResultSummary {
  const headline = `The record states a reputation of ${score} for ${show(agent)}.`;
  const next = "Ask for the ledger, its checkpoints and their time stamps.";
  return { headline, ...leaveUnproven("Without the ledger, the score is only the sender's word.", next), doubts: [] };
}

/** For an agent that has nothing to be scored on. */
export function summarizeNothing(why: string): ResultSummary {
  const next = "Give your own questions with their outcomes, or wait until some calls are settled.";
  return { headline: `There is nothing to score: ${why}.`, ...leaveUnproven("No call is graded.", next), doubts: [] };
}

function leaveUnproven(reason: string, next: string): Assessment {
  return { verdict: "unproven", reason, next };
}

function writeHeadline({ agent, accuracy, counts, coverage }: SkillReport): string {
  if (!accuracy) return `None of the calls of ${show(agent)} could be graded against what happened.`;
  const { count, forfeited, skill } = accuracy;
  const scope = coverage
    ? `On ${formatCount(coverage.questions, "question")}, of which it answered ${percent(coverage.share)}, ${show(agent)}`
    : `By its own account of ${formatCount(count + forfeited, "call")}, ${show(agent)}`;
  if (skill === undefined) return `${scope} was asked only what ${nameReference(accuracy)} always got right.`;
  const gap = `${percent(Math.abs(skill))} ${skill > 0 ? "less" : "more"} error than`;
  const amount = Math.abs(skill) < 0.0005 ? "about the same error as" : gap;
  const ungraded = `${formatInteger(forfeited)} ${counts.missing > 0 ? "missing or " : ""}ungraded`;
  const lost = forfeited > 0 ? `, with the worst score for ${ungraded}` : "";
  return `${scope} had ${amount} ${nameReference(accuracy)}${lost}.`;
}

function assess(report: SkillReport): Assessment {
  const { accuracy } = report;
  if (!accuracy)
    return leaveUnproven(
      "It cannot be judged without graded forecasts.",
      "Have each call state a prediction, and settle it.",
    );
  const { skill, skillInterval, gradedSkill = skill ?? 0, forfeited, clusters } = accuracy;
  const reference = nameReference(accuracy);
  if (skill === undefined)
    return leaveUnproven("These calls can show no skill.", "Ask for forecasts of things that could go either way.");
  if (!skillInterval) {
    const reason = `It is too early to say: the calls are on ${formatCount(clusters, "target or event", "targets or events")}, so any difference could be luck.`;
    return leaveUnproven(reason, `Wait for calls on at least ${FEWEST_CLUSTERS} different targets or events.`);
  }
  const range = `Allowing for luck, its gain is between ${percent(skillInterval[0])} and ${percent(skillInterval[1])}.`;
  if (skillInterval[0] > DUST) {
    if (accuracy.tooFewUpsets) {
      const reason = `Its gain could be luck: it would be common if ${reference} were right, as few upsets have happened yet.`;
      return leaveUnproven(reason, WAIT);
    }
    const gap = findGapInProof(report);
    if (gap) return leaveUnproven(`It would beat ${reference}, but ${gap[0]}. ${range}`, gap[1]);
    const next = "Keep each checkpoint that you are sent, and trust it next time: only that rules out a second ledger.";
    const reason = `It beats ${reference} by more than luck explains, on calls stamped before their questions closed. ${range}`;
    return { verdict: "holds", reason, next };
  }
  if (skill <= 0 && gradedSkill > 0) {
    const reason = `The graded calls beat ${reference}, but misses among the other ${formatInteger(forfeited)} could undo the whole gain.`;
    return leaveUnproven(reason, "Ask for a graded call on every question before you rely on this agent.");
  }
  if (skillInterval[1] < -DUST) {
    const reason = `It does worse than ${reference}, by more than luck explains. ${range}`;
    return { verdict: "fails", reason, next: "Do not rely on these forecasts." };
  }
  return leaveUnproven(`The difference from ${reference} could be luck. ${range}`, WAIT);
}

/** What could still explain a good score, and what would rule it out. */
function findGapInProof({ coverage, counts, whole }: SkillReport): [gap: string, next: string] | undefined {
  if (!coverage) return ["the questions, the outcomes and the dates are the agent's own word", GET_PROOF];
  const unproved = coverage.answered - counts.committed;
  if (unproved > 0)
    return [`no trusted stamp shows that ${formatCount(unproved, "call")} came before the question closed`, GET_PROOF];
  if (whole) return ["the period leaves questions out", "Score all the questions."];
  if (coverage.categories > MOST_CATEGORIES) {
    const gap = `among ${formatInteger(coverage.categories)} different outcomes, merely knowing which were possible would do that`;
    return [gap, "Give the questions a baseline."];
  }
  if (coverage.ownTolerances > 0)
    return ["it chose how far off its own numbers may be", "Give the questions a tolerance."];
  return undefined;
}

function describeWhole({ whole }: SkillReport): string[] {
  if (!whole) return [];
  const skill = whole.skill === undefined ? "" : ` and a skill of ${percent(whole.skill)}`;
  return [
    `This is a part of the record. The whole ledger's ${formatCount(whole.calls, "call")} give a reputation of ${whole.reputation ?? "none"}${skill}.`,
  ];
}

export function nameReference({ baselineBrier }: Accuracy): string {
  return baselineBrier === undefined ? "the base rate" : "the baseline";
}

export function findReferenceBrier({ baselineBrier, baseRateBrier }: Accuracy): number {
  return baselineBrier ?? baseRateBrier;
}

/** What became of the calls and of the questions. */
export function listCounts({ counts, coverage }: SkillReport): [name: string, count: number][] {
  const always: [string, number][] = [
    ["Calls graded", counts.graded],
    ["Calls proved to have come first", counts.committed],
  ];
  const others: [string, number][] = [
    ["Calls ungraded", counts.ungraded],
    ["Calls due and never verified", counts.unverified],
    ["Calls missing from the ledger", counts.missing],
    ["Calls still open", counts.open],
    ["Calls void", counts.void],
    [`Calls outside the ${coverage ? "questions" : "period"}`, counts.outside],
    ["Calls replaced or too late", counts.superseded],
    ["Questions answered", coverage?.answered ?? 0],
    ["Questions skipped", coverage ? coverage.questions - coverage.answered : 0],
    ["Questions still open", coverage?.open ?? 0],
    ["Questions void", coverage?.void ?? 0],
  ];
  return [...always, ...others.filter(([, count]) => count > 0)];
}

export function formatPercentRange([lower, upper]: Interval): string {
  return `${percent(lower)} to ${percent(upper)}`;
}

export function formatValue({ value }: Figure): string {
  return value === undefined ? "not computed" : String(value);
}

export function describeBasis({ missing, formula, interval, leftOut }: Figure, words = formula): string {
  if (missing !== undefined) return `needs ${missing}`;
  return `${words}${interval ? ` (95% interval ${formatPercentRange(interval)})` : ""}${describeLeftOut(leftOut)}`;
}

export function describeLeftOut(calls: number): string {
  return calls > 0 ? `; leaves out ${formatCount(calls, "call")}` : "";
}

/** Five decimals, with no "-0.00000". */
export function formatScore(score: number): string {
  return (Number(score.toFixed(5)) + 0).toFixed(5);
}
