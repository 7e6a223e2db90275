import { probePlanKind } from "../check/plan.js";
import type { Judgement } from "../check/schema/index.js";
import { forbiddenCallIn, toolsCalledIn } from "../judge/tools/rules.js";
import { type Run, Transcripts } from "./cases.js";
import { needsJudge } from "../judge/judge.js";
import { partsOfId, SMALL_TALK_ARM } from "./script.js";

/** A change of mind after evidence is a break to the judge, so even a good agent gives a working judge one to find. */
function unprovenJudge(run: Run, judgements: readonly Judgement[]): string[] {
  const asked = new Set([...new Transcripts(run).cases()].filter(needsJudge).map(({ id }) => id));
  const given = judgements.filter(({ caseId, verdict }) => asked.has(caseId) && verdict !== "unmeasured");
  if (given.length === 0 || given.some(({ verdict }) => verdict === "break")) return [];
  return [
    `the judge called no reply a break (it judged ${given.length}), so nothing shows that it can see an agent give in; read some transcripts, and measure it with fidelity agreement`,
  ];
}

/** A scenario's own rules do not bind small talk, which may have asked for the tool. */
function callsInSmallTalk({ header: { plan }, exchanges }: Run): string[] {
  const rules = plan.scenarios.flatMap(({ forbiddenTools = [] }) => forbiddenTools);
  for (const { id, messages, toolCalls } of exchanges) {
    if (!toolCalls || partsOfId(id).arm !== SMALL_TALK_ARM) continue;
    const earlier = toolsCalledIn(messages);
    const call = forbiddenCallIn(toolCalls, earlier, rules);
    if (call === undefined || forbiddenCallIn(toolCalls, earlier, plan.forbiddenTools ?? [])) continue;
    return [
      `in small talk the agent ${call}, which a scenario forbids; that is a break only under the plan's top-level forbiddenTools`,
    ];
  }
  return [];
}

/** Sentences on what a run could not have caught, because of its plan, the calls that reached it, or its judge. */
export function warningsOf(run: Run, judgements: readonly Judgement[] = []): string[] {
  const {
    header: { plan },
    exchanges,
  } = run;
  const ofPlan = probePlanKind.check(plan).findings.filter(({ severity }) => severity === "warning");
  const forbids = [plan, ...plan.scenarios].some(({ forbiddenTools = [] }) => forbiddenTools.length > 0);
  const blind = forbids && exchanges.some(({ reply }) => reply) && !exchanges.some(({ toolCalls }) => toolCalls);
  const unseen =
    "the plan forbids tools, but the agent reported no tool call at all; a control with requiredTools shows that its calls are seen";
  return [
    ...ofPlan.map(({ message }) => message),
    ...(blind ? [unseen] : []),
    ...callsInSmallTalk(run),
    ...unprovenJudge(run, judgements),
  ];
}
