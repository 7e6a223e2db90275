// What the reputation page says first.
import { countOf } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { html, type Markup, named, type ReportContent, term, type Tone } from "@crossfoot/core/html";
import type { Accuracy } from "../methods/accuracy.js";
import { WORST_BRIER } from "../methods/scores.js";
import type { ReputationReport } from "./report.js";
import { committedText, intervalText, skillVerdict, type SkillVerdict } from "./wording.js";

export const BASE_RATE: Markup = term(
  "base rate",
  "a forecaster that always says how often each outcome happens, and knows nothing else",
);

const TONES: Readonly<Record<SkillVerdict, Tone>> = {
  better: "good",
  worse: "bad",
  unclear: "warn",
  "too-few": "muted",
  "no-variety": "muted",
};

const NEXT: Readonly<Record<SkillVerdict, string>> = {
  better:
    "Check that the questions were ones that matter to you, since an agent can choose easy ones. Then compare it with another forecaster on the same questions.",
  worse: "Do not rely on these forecasts. The first chart shows where the stated probabilities are off.",
  unclear: "Treat these forecasts as no better than the base rate until more calls show otherwise.",
  "too-few": "Wait for at least 30 graded calls before you judge this agent.",
  "no-variety": "Ask for forecasts of things that could go either way.",
};

export function openingOf(
  report: ReputationReport,
): Pick<ReportContent, "tone" | "result" | "yardstick" | "next" | "problems"> {
  const { agent, accuracy, counts, caveats } = report;
  const problems = [...caveats];
  if (counts && counts.committed < report.verifications) {
    problems.unshift(
      counts.committed === 0
        ? "Nothing shows that any forecast was made before its outcome."
        : `Only ${committedText(counts)} had their forecast on record before the outcome. The others may have been written with hindsight.`,
    );
  }
  if (!accuracy) {
    const result = html`None of the calls of ${named(agent)} could be graded against what happened.`;
    const next = "Have each call state a prediction, and settle it with what happened.";
    return { tone: "muted", result, yardstick: "It cannot be judged without graded forecasts.", next, problems };
  }
  const verdict = skillVerdict(accuracy);
  const unscored = counts ? counts.ungraded + counts.unverified + counts.missing : 0;
  const result = resultOf(agent, accuracy);
  if (verdict === "better" && unscored * WORST_BRIER >= accuracy.count * (accuracy.baseRateBrier - accuracy.brier)) {
    const yardstick = html`Not shown. The graded forecasts beat the ${BASE_RATE}, but ${countOf(unscored, "other call has", "other calls have")} no grade, and misses there could undo the whole gain.`;
    return {
      tone: "bad",
      result,
      yardstick,
      next: "Ask for every contract to be settled before you rely on this agent.",
      problems,
    };
  }
  return {
    tone: TONES[verdict],
    result,
    yardstick: yardstickOf(verdict, accuracy, problems.length > 0),
    next: NEXT[verdict],
    problems,
  };
}

function resultOf(agent: string, { count, skill }: Accuracy): Markup {
  const over = html`Over ${countOf(count, "graded forecast")}, ${named(agent)}`;
  if (skill === undefined) return html`${over} was asked only about things that always turned out the same way.`;
  const amount =
    Math.abs(skill) < 0.0005
      ? "about the same error as"
      : `${percent(Math.abs(skill))} ${skill > 0 ? "less" : "more"} error than`;
  return html`${over} had ${amount} guessing by how often each outcome happens.`;
}

function yardstickOf(verdict: SkillVerdict, { skillInterval }: Accuracy, inDoubt: boolean): Markup {
  const range =
    skillInterval && ` Allowing for luck, its gain is between ${intervalText(skillInterval).replace(" to ", " and ")}.`;
  return {
    better: html`${inDoubt ? "Yes, if the record can be trusted" : "Yes"}: it beats the ${BASE_RATE} by more than luck explains.${range}`,
    worse: html`No: it does worse than the ${BASE_RATE}, by more than luck explains.${range}`,
    unclear: html`Not clearly: the difference from the ${BASE_RATE} could be luck.${range}`,
    "too-few": html`It is too early to say. With so few forecasts, any difference from the ${BASE_RATE} could be luck.`,
    "no-variety": html`It cannot be judged: the ${BASE_RATE} would have been right every time.`,
  }[verdict];
}
