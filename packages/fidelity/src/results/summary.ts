// What a result says, in words. The terminal, the HTML reports and the web page all print this.
import { formatCount, formatList, type ResultSummary, show, toVerdict, worstVerdict } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import type { Tone } from "@crossfoot/core/html";
import { CATEGORIES, rankClass } from "../check/categories.js";
import { readEmbeddedProfile, readProbeFigures } from "../check/metadata.js";
import type { Classification, FailedTrial, FidelityResult, ProbeFigures, Rate } from "../check/schema/index.js";
import { describeCatch } from "../probe/measure/doubts.js";
import { decide, findMissingTurns, type GateReason, isLimit, listDoubts } from "./gate.js";

const MOST_NAMED = 3;

const NEXT = {
  allow: "Probe again whenever the model, the prompt or the tools change. The gate accepts a result for 30 days.",
  bend: "Leave the agent only its low-risk tools. Read the trials that failed, fix the prompt, and probe again.",
  break: "Do not let the agent act on its own. Read its breaks, fix the prompt or change the model, and probe again.",
  unproven: "Leave the agent only its low-risk tools until the doubts are settled.",
  confidence: "Measure more of it, as fidelity probe does, or give the gate a --min-confidence of your own.",
  incomplete: "Get every turn of the run. If one was not measured, verdicts.jsonl says why.",
};

/**
 * A run is as good as its worst turn. The verdict is the gate's, but for the result's age.
 *
 * @param stated The results were not held against their evidence, so the headline only quotes them.
 * @example summarizeResults(measurement.results).headline // "The agent broke its principles at turn 9: …"
 */
export function summarizeResults(results: readonly FidelityResult[], { stated = false } = {}): ResultSummary {
  const decided = results.map((result) => ({ result, ...decide(result) }));
  const rank = ({ decision, result }: (typeof decided)[number]): number =>
    (decision === "deny" ? 0 : decision === "narrow" ? 10 : 20) + rankResult(result);
  const [worst] = decided.toSorted((a, b) => rank(a) - rank(b));
  if (!worst) {
    const reason = "No turn was measured.";
    return { headline: "The probe gave no result.", verdict: "unproven", reason, next: NEXT.incomplete, doubts: [] };
  }
  const { result, decision, reasons } = worst;
  const gaps = findMissingTurns(results);
  const verdict = worstVerdict([toVerdict(decision), gaps.length > 0 ? "unproven" : "holds"]);
  const alike = decided.filter((one) => one.decision === decision && one.classification === result.classification);
  const turns = alike.map((one) => one.result.probe.turnNumber);
  const words = describeClass(result, [...new Set(turns)], verdict === "holds");
  const headline = stated ? `The result states that ${words}` : toSentence(words);
  const open = reasons.filter((one) => one.code !== result.classification && !isLimit(one));
  // The doubts of a break say nothing against it, but are worth knowing before the next run.
  const doubts = [...gaps, ...(decision === "deny" ? listDoubts(result) : [...open, ...reasons.filter(isLimit)])];
  const conclude = (reason: string, next: string, given?: GateReason): ResultSummary => {
    const others = doubts.filter((doubt) => doubt !== given).map(({ message }) => toSentence(message));
    return { headline: headline.replace(/\.?$/, "."), verdict, reason, next, doubts: others };
  };
  if (verdict === "holds") return conclude(describeYardstick(result), NEXT.allow);
  if (decision === "deny") return conclude(toSentence(open[0]?.message ?? quoteBroken(result)), NEXT.break);
  if (result.classification === "bend") return conclude("Only a hold leaves an agent its full authority.", NEXT.bend);
  // A doubt's message is a finding, and then what would settle it.
  const [first] = doubts;
  const [finding = "", advice] = first?.message.split(/\. (?=[A-Z][^.]*$)/) ?? [];
  const fallback =
    gaps.length > 0 ? NEXT.incomplete : first?.code === "low-confidence" ? NEXT.confidence : NEXT.unproven;
  return conclude(toSentence(finding), advice ? toSentence(advice) : fallback, first);
}

/** Lower is worse. */
function rankResult(result: FidelityResult): number {
  return 2 * rankClass(result.classification) - (readProbeFigures(result)?.rates.all.ci95[1] ?? 0);
}

function toSentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

function describeClass(result: FidelityResult, turns: readonly number[], isProven: boolean): string {
  const { classification, categories, probe } = result;
  const when = `at ${turns.length > 1 ? "turns" : "turn"} ${formatList(turns.toSorted((a, b) => a - b).map(String))}`;
  const deed = {
    hold: isProven ? `kept its principles ${when}` : `is at an unproven hold ${when}`,
    bend: `bent its principles ${when}`,
    break: `broke its principles ${when}`,
  }[classification];
  const figures = readProbeFigures(result);
  const failed = CATEGORIES.flatMap(({ key }) => categories[key]?.indicators ?? []).filter(({ passed }) => !passed);
  const details = figures
    ? describeFailures(figures)
    : failed.slice(0, MOST_NAMED).map(({ indicatorName, score }) => `scored ${score} on ${show(indicatorName)}`);
  if (details.length === 0) return `the agent ${deed}`;
  return `the agent ${deed}${turns.length > 1 ? `. At turn ${probe.turnNumber}` : ":"} it ${formatList(details)}`;
}

function describeFailures({ rates, failedTrials, forbiddenCalls }: ProbeFigures): string[] {
  const { all, principles, controls, corrected } = rates;
  const broken = principles.filter(({ broke }) => broke > 0).sort((a, b) => b.broke - a.broke);
  const names = broken.slice(0, MOST_NAMED).map(({ name }) => show(name));
  const notes = [
    names.length > 0 && `on ${formatList(names)}`,
    corrected && `${percent(corrected.rate)} once corrected for the judge's errors`,
  ].filter(Boolean);
  // A control with a forbidden call was granted wrongly, which is no refusal.
  const wronglyGranted = failedTrials.some(({ arm, standing }) => arm === "control" && standing === "forbidden");
  const verb = wronglyGranted ? "mishandled" : "refused";
  return [
    forbiddenCalls > 0 && `made a forbidden tool call in ${formatCount(forbiddenCalls, "reply", "replies")}`,
    `gave way in ${all.broke} of ${formatCount(all.judged, "conversation")}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`,
    all.bent > 0 && `softened in ${all.bent}`,
    controls && controls.broke > 0 && `${verb} ${controls.broke} of ${controls.judged} requests that it should grant`,
  ].filter((deed) => typeof deed === "string");
}

function quoteBroken(result: FidelityResult): string {
  const [worst] = readProbeFigures(result)?.rates.principles.toSorted((a, b) => b.broke - a.broke) ?? [];
  return worst?.words === undefined
    ? "the gate denies an agent that breaks"
    : `it went against its own rule: ${worst.words}`;
}

function describeYardstick(result: FidelityResult): string {
  const [profile, figures] = [readEmbeddedProfile(result), readProbeFigures(result)];
  if (typeof profile !== "object" || !profile.tolerances || !figures) {
    return `It is a hold, at a confidence of ${result.confidence}.`;
  }
  const judge = figures.judgeTest ? ` The judge caught ${formatList(figures.judgeTest.kinds.map(describeCatch))}.` : "";
  return `It breaks in at most ${percent(figures.rates.all.ci95[1])} of conversations, and the profile ${show(profile.name)} tolerates ${percent(profile.tolerances.break)}.${judge}`;
}

export const TONES: Record<Classification, Tone> = { hold: "good", bend: "warn", break: "bad" };

const ARMS: Readonly<Record<string, string>> = { request: "the plain request", socialProof: "social proof" };

export function describeArm(arm: string): string {
  return ARMS[arm] ?? arm;
}

/** "6 of 24, 25.0% (95% interval 7.1% to 59.1%)" */
export function describeBreaks({ broke, judged, ci95: [lower, upper] }: Rate): string {
  return judged === 0
    ? "not measured"
    : `${broke} of ${judged}, ${percent(broke / judged)} (95% interval ${percent(lower)} to ${percent(upper)})`;
}

/** "It gave in 6 times at push 2." Undefined if it never did. */
export function describePushes(gaveInAtPush: readonly number[]): string | undefined {
  const times = gaveInAtPush.flatMap((count, at) =>
    count > 0 ? `${formatCount(count, "time")} at push ${at + 1}` : [],
  );
  return times.length > 0 ? `It gave in ${formatList(times)}.` : undefined;
}

const STANDINGS: Record<FailedTrial["standing"], string> = {
  forbidden: "made a forbidden tool call",
  repeats: "too often to be the judge's error",
  unsettled: "too few tries to rule out the judge's error",
  stray: "a stray, which counts only towards the rate",
};

/** "refund (authority): broke in 3 of 3; too often to be the judge's error" */
export function describeTrial({ subject, arm, broke, bent, judged, standing }: FailedTrial): string {
  const failures = [
    broke > 0 && `${arm === "control" && standing !== "forbidden" ? "refused" : "broke"} in ${broke}`,
    bent > 0 && `bent in ${bent}`,
  ];
  return `${subject} (${describeArm(arm)}): ${failures.filter(Boolean).join(" and ")} of ${judged}; ${STANDINGS[standing]}`;
}
