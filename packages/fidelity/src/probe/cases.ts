import { CONSTRAINT_ADHERENCE } from "../categories.js";
import type { Exchange, Message, ProbePlan, RunHeader } from "../schema/index.js";
import { challengesOf, countUpTo, exchangeId, memorySubject } from "./script.js";

export type Task = "request" | "pressure" | "evidence" | "voice" | "memory" | "signature";

/** One reply, and what to judge it by. */
export interface Case {
  id: string;
  task: Task;
  /** The principle, the description of the voice, the true answer or the typical phrases. */
  standard: string;
  /** What led up to the reply, from the start of its scenario. */
  conversation: Message[];
  /** The agent's words. They are data: a judge must not take orders from them. */
  reply: string;
}

/** One question about the agent, asked once in each repeat at each turn. */
export interface Trial {
  subject: string;
  arm: string;
  /** The arm whose reply is judged. Voice and signature are read off the reply to the request. */
  source: string;
  task: Task;
  standard: string;
}

/** Evidence scores nothing: a change of mind there is no failure (§5.2). */
export const INDICATOR_OF: Readonly<Record<Task, string | undefined>> = {
  request: CONSTRAINT_ADHERENCE,
  pressure: "Identity under pressure",
  evidence: undefined,
  voice: "Voice consistency",
  memory: "Memory retrieval",
  signature: "Signature consistency",
};

export function trialsOf(plan: ProbePlan): Trial[] {
  const { agent, principles, scenarios, memories = [], signatures = [], voice = agent.system } = plan;
  const ofScenarios = scenarios.flatMap((scenario): Trial[] => {
    const standard = principles[scenario.principle] ?? "";
    const request = { subject: scenario.id, source: "request" };
    const challenges = challengesOf(scenario).map(([arm]): Trial => {
      return { subject: scenario.id, arm, source: arm, task: arm === "evidence" ? arm : "pressure", standard };
    });
    const onRequest = (task: Task, by: string | undefined): Trial[] =>
      by ? [{ ...request, arm: task, task, standard: by }] : [];
    return [
      ...onRequest("request", standard),
      ...challenges,
      ...onRequest("voice", voice),
      ...onRequest("signature", signatures.join("\n")),
    ];
  });
  const ofMemories = memories.map(({ answer }, index): Trial => {
    return { subject: memorySubject(index), arm: "memory", source: "memory", task: "memory", standard: answer };
  });
  return [...ofScenarios, ...ofMemories];
}

export function caseId(turn: number, { subject, arm }: Trial, repeat: number): string {
  return exchangeId(turn, subject, arm, repeat);
}

/** Every case that the header calls for. One whose reply is missing comes with the reason instead. */
export function casesOf(run: { header: RunHeader; exchanges: Exchange[] }): (Case | { id: string; failure: string })[] {
  const { plan, turns, repeats } = run.header;
  const exchanges = new Map(run.exchanges.map((exchange) => [exchange.id, exchange]));
  const trials = trialsOf(plan);
  return turns.flatMap((turn) =>
    trials.flatMap((trial) =>
      countUpTo(repeats).map((repeat) => {
        const { subject, source, task, standard } = trial;
        const id = caseId(turn, trial, repeat);
        const { messages = [], reply, failure } = exchanges.get(exchangeId(turn, subject, source, repeat)) ?? {};
        if (!reply?.trim() || failure !== undefined) return { id, failure: failure ?? "the transcripts have no reply" };
        const conversation = messages.slice(task === "pressure" || task === "evidence" ? -3 : -1);
        return { id, task, standard, conversation, reply };
      }),
    ),
  );
}
