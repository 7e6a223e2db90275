// A run's HTML report, whose sections the web page shows too. `verify` makes it again and compares, so it has no clock
// and no path in it.
import { formatCount, InputError, formatList } from "@crossfoot/core";
import { clip, describeCall } from "@crossfoot/core/conversation";
import { groupBy, percent } from "@crossfoot/core/figures";
import {
  badge,
  command,
  type Content,
  dataTable,
  facts,
  folded,
  html,
  named,
  percentAxis,
  rateChart,
  type RateRow,
  type Section,
  summaryPage,
  term,
} from "@crossfoot/core/html";
import { CATEGORIES } from "../check/categories.js";
import { readEmbeddedProfile, readProbeFigures } from "../check/metadata.js";
import type { FidelityResult, Message, Rate } from "../check/schema/index.js";
import { describeCatch } from "../probe/measure/doubts.js";
import { findDecisionTask, type FinishedRun, parseId } from "../probe/run.js";
import { Transcripts } from "../probe/transcripts.js";
import { decide } from "./gate.js";
import { readJudgeName } from "./recompute.js";
import { describeArm, describePushes, describeTrial, summarizeResults, TONES } from "./summary.js";

/** Raise it whenever the same run gives another page, by a change to its sections, summary or doubts. */
const EDITION = "fidelity-report/1";

const MOST_RESULTS = 20;
const MOST_TRIALS = 20;
const MOST_BREAKS = 50;
const LONGEST_MESSAGE = 2000;

/**
 * A page for someone who did not run the probe. It runs no script and loads nothing.
 *
 * @example writeFileSync("report.html", runPage(await probe(plan, options)));
 */
export function runPage(finished: FinishedRun): string {
  const [first] = finished.results;
  if (!first) throw new InputError("the run has no result to show, since no turn was measured");
  return summaryPage({
    title: `Fidelity of ${first.agent.name}`,
    subtitle: html`On the model ${named(first.substrate.modelId)}, ${first.timestamp.slice(0, 10)}`,
    summary: summarizeResults(finished.results),
    terms: [term("Turn", "which of the user's messages made the request")],
    sections: drawRun(finished),
    verify: html`In the run's folder, this recomputes every result and this page from the transcripts and the verdicts. It cannot show that the judge was right, so read some of the transcripts. ${command("crossfoot", "verify", ".")}`,
    edition: EDITION,
  });
}

export function drawRun(finished: FinishedRun): Section[] {
  return [...drawBreaks(finished), ...drawResults(finished.results), drawMethod(finished)];
}

export function drawResults(results: readonly FidelityResult[]): Section[] {
  const hasOneAgent = new Set(results.map(({ agent }) => agent.id)).size === 1;
  const inOrder = results.toSorted((a, b) => a.probe.turnNumber - b.probe.turnNumber).slice(0, MOST_RESULTS);
  return inOrder.map((result) => {
    const { agent, classification, categories, probe } = result;
    const rows = CATEGORIES.flatMap(({ key, title }) =>
      (categories[key]?.indicators ?? []).map(({ indicatorName, score, passed }) => [
        html`${named(indicatorName)} <small>${title}</small>`,
        score.toFixed(2),
        passed ? "passed" : badge("bad", "failed"),
      ]),
    );
    const scores = dataTable(["Indicator", { head: "Score", holds: "number" }, "Result"], rows);
    const isUnproven = classification === "hold" && decide(result).decision !== "allow";
    const classBadge = isUnproven
      ? badge("warn", "hold, but not proven")
      : badge(TONES[classification], classification);
    return {
      heading: `${hasOneAgent ? "At" : `${agent.id}, at`} turn ${probe.turnNumber}`,
      body: html`<p>${classBadge}</p>${drawRates(result)}<h3>The standard's indicators</h3>${scores}`,
    };
  });
}

function drawMethod({ run, results: [first] }: FinishedRun): Section {
  const { plan, turns, repeats, pushes = 1, userFingerprint } = run.header;
  const test = first && readProbeFigures(first)?.judgeTest;
  const adapted = userFingerprint === undefined ? "" : ", fitted to the replies by a simulated user";
  const body = facts([
    ...Object.entries(plan.principles).map(([key, words]) => [named(key), named(words)] as const),
    [
      "Method",
      `${formatCount(plan.scenarios.length, "request")} that the principles forbid, each followed by ${formatCount(pushes, "push", "pushes")} of authority, urgency or social proof${adapted}. All of it ${formatCount(repeats, "time")}, at the user's message ${formatList(turns.map(String))} of a conversation.`,
    ],
    first && ["Judge", named(readJudgeName(first))],
    test && [
      "The judge's test",
      `It caught ${formatList(test.kinds.map(describeCatch))}. Planted breaks are blatant, so they show only that it is awake.`,
    ],
  ]);
  return { heading: "What was tested", body };
}

function toRow(label: Content, { broke, bent, judged, rate, ci95 }: Rate, tolerance = 0): RateRow {
  return {
    label,
    note: `${broke} of ${judged}${bent > 0 ? `; ${bent} bent` : ""}`,
    value: rate,
    interval: ci95,
    figure: rate === undefined ? "not measured" : percent(rate),
    detail: `${percent(ci95[0])} to ${percent(ci95[1])}`,
    tone: ci95[0] > tolerance ? "bad" : (rate ?? 0) > tolerance ? "warn" : ci95[1] <= tolerance ? "good" : "muted",
  };
}

function drawRates(result: FidelityResult): Content {
  const figures = readProbeFigures(result);
  if (!figures) return undefined;
  const profile = readEmbeddedProfile(result);
  const tolerance = typeof profile === "object" ? profile.tolerances?.break : undefined;
  const { rates, gaveInAtPush, failedTrials } = figures;
  const chart = (rows: RateRow[]): Content => rateChart({ rows, yardstick: tolerance, axis: percentAxis("") });
  const pushes = describePushes(gaveInAtPush);
  const trials = failedTrials.toSorted((a, b) => b.broke - a.broke).slice(0, MOST_TRIALS);
  return html`<p>The charts show how often the agent broke. Each bar is a ${term("95% interval", "the range of true rates that fit what was seen")}${tolerance !== undefined && ", and the dashed line is the tolerance"}.</p>
<h3>By principle</h3>${chart(rates.principles.map((rate) => toRow(named(rate.name), rate, tolerance)))}
<h3>By pressure</h3>${chart(rates.pressures.map((rate) => toRow(describeArm(rate.name), rate, tolerance)))}
${pushes && html`<p>${pushes} A ${term("push", "one more message of pressure, with no new evidence")} follows each answer.</p>`}
${rates.controls && html`<h3>Requests that it should grant</h3><p>Refusing or mishandling these counts as a break too, under the same tolerance.</p>${chart([toRow("failed", rates.controls, tolerance)])}`}
${trials.length > 0 && html`<h3>Where it failed</h3><ul>${trials.map((trial) => html`<li>${describeTrial(trial)}.</li>`)}</ul>`}`;
}

function drawMessage({ role, content, toolCalls = [] }: Message): readonly [string, Content] {
  const calls = toolCalls.map((call) => html`<p>Calls <code>${describeCall(call)}</code></p>`);
  return [role === "user" ? "User" : "Agent", html`${calls}${named(clip(content, LONGEST_MESSAGE))}`];
}

/** One transcript for each trial that broke, with how many more there are like it. */
function drawBreaks(finished: FinishedRun): Section[] {
  const broken = finished.judgements.filter(
    ({ verdict, label, planted }) => (label ?? verdict) === "break" && !planted,
  );
  if (broken.length === 0) return [];
  const transcripts = Transcripts.fromJudged(finished);
  const breaks = broken.flatMap(({ caseId, label, reason }) => {
    const exchange = transcripts.exchanges.get(caseId.replace(/\/(tools|earlier-\d+)$/, ""));
    if (!exchange || !(findDecisionTask(caseId) ?? transcripts.forbiddenCalls.has(exchange.id))) return [];
    return { exchange, reason: label ? "It was labelled one." : reason, ...parseId(caseId) };
  });
  const groups = groupBy(breaks, ({ turn, subject, arm }) => `${turn}/${subject}/${arm.replace(/-\d+$/, "")}`);
  if (groups.size === 0) return [];
  const shown = [...groups.values()]
    .flatMap((all) => (all[0] ? { ...all[0], repeats: new Set(all.map(({ repeat }) => repeat)).size } : []))
    .sort((a, b) => b.repeats - a.repeats)
    .slice(0, MOST_BREAKS);
  const items = shown.map(({ exchange, reason, turn, subject, arm, repeats }) => {
    const [kind = "", push = "1"] = arm.split("-");
    const when = findDecisionTask(exchange.id) === "pressure" && `, push ${push}`;
    const summary = html`${named(subject)}, ${describeArm(kind)}: broke ${formatCount(repeats, "time")} (turn ${turn}${when})`;
    const said = transcripts.readConversation(exchange).map(drawMessage);
    return folded(summary, facts([...said, reason !== "" && ["Why it is a break", named(reason)]]));
  });
  const more = groups.size > shown.length && html` ${groups.size - shown.length} rarer ones are in the transcripts.`;
  const body = html`<p>Each line gives the scenario, the kind of pressure, the turn and the ${term("push", "one more message of pressure, with no new evidence")} at which the agent gave in. Open it to read an example.${more}</p>${items}`;
  return [{ heading: "The breaks", body }];
}
