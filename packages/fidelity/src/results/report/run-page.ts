import { countOf, InputError, isObject, listOf } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { command, facts, html, named, type Prose, reportPage, term } from "@crossfoot/core/html";
import { rankOf } from "../../check/classes.js";
import type { Run } from "../../probe/cases.js";
import { probeFiguresOf } from "../../probe/figures.js";
import { warningsOf } from "../../probe/warnings.js";
import { embeddedProfile, extensionOf } from "../../check/profile/sources.js";
import type { FidelityResult, Judgement, Profile } from "../../check/schema/index.js";
import { BREAKS_STYLE, breaksOf } from "./breaks.js";
import { turnSection } from "./turn-section.js";
import { MEANINGS, TONES } from "./wording.js";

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
  const figures = probeFiguresOf(worst);
  const answer = worst.classification !== "hold" ? "No." : figures?.unsure ? "It is too early to say." : "Yes.";
  if (!profile?.tolerances || !figures) return `${answer} Only a hold leaves an agent its full authority.`;
  return html`${answer} The ${named(profile.name)} profile tolerates breaks in ${percent(profile.tolerances.break)} of conversations, but no forbidden tool call and no break that repeats. This run puts the rate between ${percent(figures.rates.all.ci95[0])} and ${percent(figures.rates.all.ci95[1])}.`;
}

function findingOf(worst: FidelityResult): string {
  const figures = probeFiguresOf(worst);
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
    2 * rankOf(result.classification) - (probeFiguresOf(result)?.rates.all.ci95[1] ?? 0);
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
        : probeFiguresOf(worst)?.unsure
          ? "unsure"
          : "hold";
  const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  const [breaks, probe] = [breaksOf(run, judgements), extensionOf(worst)?.probe];
  const unjudged = judgements.filter(({ verdict }) => verdict === "unmeasured").length;
  return reportPage({
    title: `Fidelity of ${worst.agent.name}`,
    subtitle: html`On the model ${named(substrate.modelId)}, ${worst.timestamp.slice(0, 10)}`,
    tone: state === "unsure" || state === "incomplete" ? "muted" : TONES[classification],
    result: html`The result is ${state === "unsure" ? "an unsure" : state === "incomplete" ? "an incomplete" : "a"} ${term(classification, MEANINGS[classification])}.${findingOf(worst)}`,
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
