// The transcripts of a run's breaks.
import { countOf } from "@crossfoot/core";
import { type Content, folded, html, named, term } from "@crossfoot/core/html";
import { type Run, Transcripts } from "../../probe/cases.js";
import { partsOfId, PRESSURES } from "../../probe/script.js";
import type { Exchange, Judgement, Message } from "../../check/schema/index.js";
import { describeCall } from "../../judge/tools/calls.js";
import { nameOfArm } from "./wording.js";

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
