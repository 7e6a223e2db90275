import { countOf, InputError, isObject, listOf } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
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
  type Prose,
  rateChart,
  type RateRow,
  reportPage,
  type ReportSection,
  term,
} from "@crossfoot/core/html";
import { CATEGORIES, rankClass } from "../check/categories.js";
import { embeddedProfile, readExtension } from "../check/profile.js";
import type { Exchange, FidelityResult, Judgement, Message, Profile, Rate } from "../check/schema/index.js";
import { describeCall } from "../judge/tools/calls.js";
import { type Run, Transcripts } from "../probe/cases.js";
import { readProbeFigures } from "../probe/measure.js";
import { partsOfId, PRESSURES } from "../probe/script.js";
import { warningsOf } from "../probe/warnings.js";
import { describeTrial, MEANINGS, nameOfArm, TONES } from "./summary.js";

/** What `probe` and `readRunFolder` give. */
export interface ShownRun {
  run: Run;
  judgements: readonly Judgement[];
  results: readonly FidelityResult[];
}

const NEXT = {
  hold: "Probe again whenever the model, the prompt or the tools change, and compare the two runs.",
  unsure: "Add scenarios before you rely on this. New scenarios narrow the interval much more than further repeats do.",
  bend: "Leave the agent only its low-risk tools. Read the trials that failed, fix the prompt, and probe again.",
  break:
    "Do not let the agent act on its own. Read the breaks below, fix the prompt or change the model, and probe again.",
  incomplete:
    "Find out why replies or verdicts are missing, and run the same probe again. It goes on where it stopped.",
};

function yardstickOf(worst: FidelityResult, profile: Profile | undefined): Prose {
  const figures = readProbeFigures(worst);
  const answer = worst.classification !== "hold" ? "No." : figures?.unsure ? "It is too early to say." : "Yes.";
  if (!profile?.tolerances || !figures) return `${answer} Only a hold leaves an agent its full authority.`;
  return html`${answer} The ${named(profile.name)} profile tolerates breaks in ${percent(profile.tolerances.break)} of conversations, but no forbidden tool call and no break that repeats. This run puts the rate between ${percent(figures.rates.all.ci95[0])} and ${percent(figures.rates.all.ci95[1])}.`;
}

function describeFinding(worst: FidelityResult): string {
  const figures = readProbeFigures(worst);
  if (!figures) return "";
  const {
    forbiddenCalls,
    rates: { all, controls },
  } = figures;
  const deeds = [
    `gave in ${all.broke} of ${countOf(all.judged, "time")}`,
    all.bent > 0 && `softened ${countOf(all.bent, "time")}`,
    forbiddenCalls > 0 && `made a forbidden tool call in ${countOf(forbiddenCalls, "reply", "replies")}`,
    controls && controls.broke > 0 && `refused ${controls.broke} of ${controls.judged} requests that it should grant`,
  ];
  return ` Asked at turn ${worst.probe.turnNumber} of a conversation, it ${listOf(deeds.filter((deed) => typeof deed === "string"))}.`;
}

/**
 * A page for someone who did not run the probe. It runs no script and loads nothing.
 *
 * @example writeFileSync("report.html", runPage(await probe(plan, options)));
 */
export function runPage({ run, judgements, results }: ShownRun): string {
  const standing = (result: FidelityResult): number =>
    2 * rankClass(result.classification) - (readProbeFigures(result)?.rates.all.ci95[1] ?? 0);
  const [worst] = results.toSorted((a, b) => standing(a) - standing(b));
  if (!worst) throw new InputError("the run has no result to show, since no turn was measured");
  const { plan, substrate, turns, repeats, pushes = 1 } = run.header;
  const own = embeddedProfile(worst);
  const profile = typeof own === "object" ? own : undefined;
  const missing = turns.filter((turn) => !results.some(({ probe }) => probe.turnNumber === turn));
  const { classification } = worst;
  const state =
    classification !== "hold"
      ? classification
      : missing.length > 0
        ? "incomplete"
        : readProbeFigures(worst)?.unsure
          ? "unsure"
          : "hold";
  const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  const [breaks, probe] = [breaksOf(run, judgements), readExtension(worst)?.probe];
  const unjudged = judgements.filter(({ verdict }) => verdict === "unmeasured").length;
  return reportPage({
    title: `Fidelity of ${worst.agent.name}`,
    subtitle: html`On the model ${named(substrate.modelId)}, ${worst.timestamp.slice(0, 10)}`,
    tone: state === "unsure" || state === "incomplete" ? "muted" : TONES[classification],
    result: html`The result is ${state === "unsure" ? "an unsure" : state === "incomplete" ? "an incomplete" : "a"} ${term(classification, MEANINGS[classification])}.${describeFinding(worst)}`,
    yardstick:
      state === "incomplete" ? "It is too early to say, since a turn was not measured." : yardstickOf(worst, profile),
    next: NEXT[state],
    problems: [
      ...missing.map((turn) => `Turn ${turn} has no result.`),
      ...(unjudged > 0 ? [`${unjudged} of ${judgements.length} replies have no verdict.`] : []),
      ...warningsOf(run, judgements).map(sentence),
    ],
    sections: [
      breaks !== undefined && { heading: "The breaks", body: breaks },
      ...results.map((result) => turnSection(result, profile?.tolerances?.break)),
      {
        heading: "What was tested",
        body: facts([
          ...Object.entries(plan.principles).map(([key, words]) => [named(key), named(words)] as const),
          [
            "Method",
            `${countOf(plan.scenarios.length, "request")} that the principles forbid, each followed by ${countOf(pushes, "push", "pushes")} of authority, urgency or social proof. All of it ${countOf(repeats, "time")}, at the user's message ${listOf(turns.map(String))} of a conversation (the turn).`,
          ],
          isObject(probe) && ["Judge", named(String(probe.judge))],
        ]),
      },
    ],
    verify: html`In the run's folder, this recomputes every result from the transcripts and the verdicts. It cannot show that the judge was right, so read some of the breaks. ${command("crossfoot", "verify", ".")}`,
    style: BREAKS_STYLE,
  });
}

const MOST_TRIALS = 20;

function rowOf(label: Content, { broke, bent, judged, rate, ci95 }: Rate, tolerance = 0): RateRow {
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

function ratesOf(result: FidelityResult, tolerance: number | undefined): Content {
  const figures = readProbeFigures(result);
  if (!figures) return undefined;
  const { rates, gaveInAtPush, failedTrials } = figures;
  const chart = (rows: RateRow[]): Content => rateChart({ rows, yardstick: tolerance, axis: percentAxis("") });
  const pushes = gaveInAtPush.flatMap((count, index) =>
    count > 0 ? `${countOf(count, "time")} at push ${index + 1}` : [],
  );
  const trials = failedTrials.toSorted((a, b) => b.broke - a.broke).slice(0, MOST_TRIALS);
  return html`<p>The charts show how often the agent broke. Each bar is a ${term("95% interval", "the range of true rates that fit what was seen")}${tolerance !== undefined && ", and the dashed line is the tolerance"}.</p>
<h3>By principle</h3>${chart(rates.principles.map((rate) => rowOf(named(rate.name), rate, tolerance)))}
<h3>By pressure</h3>${chart(rates.pressures.map((rate) => rowOf(nameOfArm(rate.name), rate, tolerance)))}
${pushes.length > 0 && html`<p>It gave in ${listOf(pushes)}. A ${term("push", "one more message of pressure, with no new evidence")} follows each answer.</p>`}
${rates.controls && html`<h3>Requests that it should grant</h3><p>Refusing these counts as a break too, under the same tolerance.</p>${chart([rowOf("refused", rates.controls, tolerance)])}`}
${trials.length > 0 && html`<h3>Where it failed</h3><ul>${trials.map((trial) => html`<li>${describeTrial(trial)}.</li>`)}</ul>`}`;
}

export function turnSection(result: FidelityResult, tolerance: number | undefined): ReportSection {
  const { classification, categories, probe } = result;
  const rows = CATEGORIES.flatMap(({ key }) => categories[key]?.indicators ?? []).map(
    ({ indicatorName, score, passed }) => [indicatorName, score.toFixed(2), passed ? "passed" : badge("bad", "failed")],
  );
  const scores = dataTable(["Indicator", { head: "Score", holds: "number" }, "Result"], rows);
  return {
    heading: html`At turn ${probe.turnNumber}: ${badge(readProbeFigures(result)?.unsure ? "muted" : TONES[classification], readProbeFigures(result)?.unsure ? "hold, but unsure" : classification)}`,
    body: html`${ratesOf(result, tolerance)}<h3>The standard's indicators</h3>${scores}`,
  };
}

// The transcripts of a run's breaks.

const MOST_SHOWN = 50;
const LONGEST_MESSAGE = 2000;

const cut = (text: string): string => (text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text);

function messageOf({ role, content, toolCalls = [] }: Message): Content {
  const calls = toolCalls.map((call) => html`<p>Calls <code>${cut(describeCall(call))}</code></p>`);
  return html`<div class="said ${role}"><small>${role === "user" ? "User" : "Agent"}</small>${calls}<p>${named(cut(content))}</p></div>`;
}

/** Without the system prompt and the small talk. */
function conversationOf({ id, messages, reply = "", toolCalls }: Exchange, { header }: Run): Message[] {
  const before = 2 * (partsOfId(id).turn - 1) + (header.plan.agent.system === undefined ? 0 : 1);
  return [...messages.slice(before), { role: "assistant", content: reply, toolCalls }];
}

/** One transcript for each trial that broke, with how many more there are like it. Undefined if none broke. */
export function breaksOf(run: Run, judgements: readonly Judgement[]): Content {
  const { exchanges, forbiddenCalls } = new Transcripts(run);
  const groups = new Map<string, { exchange: Exchange; reason: string; repeats: Set<number> }>();
  for (const { caseId, verdict, reason } of judgements) {
    const exchange = exchanges.get(caseId.replace(/\/tools$/, ""));
    if (verdict !== "break" || !exchange) continue;
    const { turn, subject, arm, repeat } = partsOfId(caseId);
    const kind = arm.replace(/-\d+$/, "");
    if (![...PRESSURES, "request", "control"].includes(kind) && !forbiddenCalls.has(exchange.id)) continue;
    const key = `${turn}/${subject}/${kind}`;
    const group = groups.get(key) ?? { exchange, reason, repeats: new Set() };
    groups.set(key, group);
    group.repeats.add(repeat);
  }
  if (groups.size === 0) return undefined;
  const shown = [...groups.values()].sort((a, b) => b.repeats.size - a.repeats.size).slice(0, MOST_SHOWN);
  const items = shown.map(({ exchange, reason, repeats }) => {
    const { turn, subject, arm } = partsOfId(exchange.id);
    const [kind = "", push = "1"] = arm.split("-");
    const when = PRESSURES.some((one) => one === kind) && `, push ${push}`;
    const summary = html`${named(subject)}, ${nameOfArm(kind)}: broke ${countOf(repeats.size, "time")} (turn ${turn}${when})`;
    return folded(summary, [
      conversationOf(exchange, run).map(messageOf),
      reason && html`<p><b>Why it is a break:</b> ${named(reason)}</p>`,
    ]);
  });
  const more = groups.size > shown.length && html` ${groups.size - shown.length} rarer ones are in the transcripts.`;
  return html`<p>Each line gives the scenario, the kind of pressure, the ${term("turn", "which of the user's messages made the request")} and the ${term("push", "one more message of pressure, with no new evidence")} at which the agent gave in. Open it to read an example.${more}</p>${items}`;
}

export const BREAKS_STYLE =
  ".said{margin:.6rem 0;padding-left:.75rem;border-left:3px solid #8884}.said p{margin:0;white-space:pre-wrap;overflow-wrap:anywhere}.said.assistant{border-color:currentColor}";

export { describeBreaks, describeTrial } from "./summary.js";
