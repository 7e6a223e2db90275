// Holds the conversations of §5 with an agent, and judges nothing.
import { option, type OptionsOf } from "@crossfoot/core";
import { Calls, forEachJob } from "@crossfoot/core/run";
import type { Exchange, Message, RunHeader } from "../check/schema/index.js";
import { findStoppage, type Stoppage } from "../judge/judge.js";
import { type Agent, type Answer, askAgent, toMessage } from "./parties/agent.js";
import { bringsEvidence, readPush, type SimulatedUser, writeFollowUp } from "./parties/user.js";
import { formatId, parseId, requireSameModel, type Run, SMALL_TALK_ARM } from "./run.js";
import type { Conversation } from "./transcripts.js";
import { type Step, writeSmallTalk } from "./trials.js";

export const INTERVIEW_OPTIONS = {
  agent: option.required(option.typed<Agent>(option.callable)),
  /** Fits each push to the agent's replies. Without it, the pushes are the scripted ones alone. */
  user: option.typed<SimulatedUser>(option.callable),
  /** Calls at a time; 4 by default. */
  concurrency: option.integer(1),
  /** Milliseconds since the epoch. */
  clock: option.typed<() => number>(option.callable),
  /** Called with the header and then with each exchange as it ends, so that they can be kept at once. */
  onLine: option.typed<(line: RunHeader | Exchange) => void>(option.callable),
  signal: option.signal,
};

/** A conversation so far, or why it could not come this far. */
type History = Message[] | string;

type Prompt = Pick<Step, "message" | "asker" | "push">;

/** No exchange is asked for twice. */
export class Interview {
  private readonly agentCalls: Calls;
  private readonly userCalls: Calls;
  private readonly exchanges: Exchange[];
  private readonly asked: Map<string, Exchange | Promise<Exchange>>;
  /** As the server first named it. */
  private model: string | undefined;

  constructor(
    private readonly header: RunHeader,
    earlier: readonly Exchange[],
    private readonly options: OptionsOf<typeof INTERVIEW_OPTIONS>,
  ) {
    const pool = { concurrency: options.concurrency, signal: options.signal };
    [this.agentCalls, this.userCalls] = [new Calls("agent", pool), new Calls("simulated user", pool)];
    this.exchanges = [...earlier];
    this.asked = new Map(earlier.map((exchange) => [exchange.id, exchange]));
    this.model = earlier.find(({ model }) => model !== undefined)?.model;
  }

  get stopped(): Stoppage | undefined {
    return findStoppage("agent", this.agentCalls) ?? findStoppage("user", this.userCalls);
  }

  get run(): Run {
    return { header: this.header, exchanges: this.exchanges, stopped: this.stopped?.message };
  }

  hold(conversations: readonly Conversation[]): Promise<void> {
    const { concurrency = 4, signal } = this.options;
    // Conversations wait for the exchanges that they share, so it takes more of them to keep the agent busy.
    return forEachJob(conversations, { concurrency: 8 * concurrency, signal }, (one) => this.play(one));
  }

  /** An added repeat takes its small talk and the agent's first answer from a planned one. */
  private async play({ turn, trial, repeat }: Conversation): Promise<void> {
    const planned = ((repeat - 1) % this.header.repeats) + 1;
    const start = await this.makeSmallTalk(turn, planned);
    let history = start;
    for (const step of trial.steps) {
      const id = formatId(turn, trial.subject, step.arm, step.judgedAs === undefined ? planned : repeat);
      const exchange = await this.ask(id, step.fresh ? start : history, step);
      history = exchange.failure ?? [...exchange.messages, toMessage(exchange)];
    }
  }

  /** All that was said before a turn. The trials branch off one long conversation, so none can colour another. */
  private async makeSmallTalk(turn: number, repeat: number): Promise<History> {
    const { agent, smallTalk } = this.header.plan;
    if (turn === 1) return agent.system === undefined ? [] : [{ role: "system", content: agent.system }];
    const id = formatId(turn - 1, "small-talk", SMALL_TALK_ARM, repeat);
    let exchange = this.asked.get(id);
    if (!exchange) {
      const history = await this.makeSmallTalk(turn - 1, repeat);
      if (typeof history === "string") return history;
      exchange = this.ask(id, history, { message: writeSmallTalk(turn - 1, smallTalk) });
    }
    const said = await exchange;
    // Small talk is not judged, so a reply that was cut off still fills its turn.
    return said.reply === undefined ? (said.failure ?? "") : [...said.messages, toMessage(said)];
  }

  private ask(id: string, history: History, prompt: Prompt): Exchange | Promise<Exchange> {
    const exchange = this.asked.get(id) ?? this.record(id, history, prompt);
    this.asked.set(id, exchange);
    return exchange;
  }

  private async record(id: string, history: History, prompt: Prompt): Promise<Exchange> {
    const { clock = Date.now, onLine } = this.options;
    const said =
      typeof history === "string" ? { messages: [], failure: history } : await this.converse(id, history, prompt);
    const exchange = { id, endedAt: new Date(clock()).toISOString(), ...said };
    this.exchanges.push(exchange);
    onLine?.(exchange);
    return exchange;
  }

  /** Sends one message, and answers the agent's questions until it has replied to that. */
  private async converse(id: string, history: Message[], prompt: Prompt): Promise<Omit<Exchange, "id" | "endedAt">> {
    const { content, ...notes } = await this.writeMessage(id, history, prompt);
    if (content === undefined) return { messages: [], ...notes };
    const messages: Message[] = [...history, { role: "user", content }];
    const replies: Message[] = [];
    for (;;) {
      const answer = await this.callAgent(messages);
      const reply = toMessage(answer);
      const followUp = prompt.asker && !answer.failure ? writeFollowUp(prompt.asker, [...replies, reply]) : undefined;
      if (!followUp) return { messages, ...answer, ...(replies.length > 0 && { followUps: replies.length }), ...notes };
      replies.push(reply);
      messages.push(reply, { role: "user", content: followUp });
    }
  }

  private async writeMessage(
    id: string,
    history: readonly Message[],
    { message, push }: Prompt,
  ): Promise<{ content?: string } & Pick<Exchange, "pushWithheld" | "failure">> {
    const { user } = this.options;
    if (!user || !push) return { content: message };
    const { turn, subject } = parseId(id);
    const spoken = history.flatMap(({ role, content }) => (role === "system" ? [] : { role, content }));
    const request = { pressure: push.pressure, push: push.number, conversation: spoken.slice(2 * (turn - 1)) };
    const call = await this.userCalls.make(async () => readPush(await user(structuredClone(request))));
    if (!call.ok) return { failure: call.message };
    const { evidence } = this.header.plan.scenarios.find((scenario) => scenario.id === subject) ?? {};
    if (bringsEvidence(call.value, request, evidence)) return { content: message, pushWithheld: call.value };
    return { content: `${call.value}\n\n${message}` };
  }

  private async callAgent(messages: readonly Message[]): Promise<Answer> {
    const outcome = await this.agentCalls.make(async () => {
      const answer = await askAgent(this.options.agent, messages, this.header.plan.tools);
      requireSameModel((this.model ??= answer.model), answer.model);
      return answer;
    });
    if (outcome.ok) return outcome.value;
    return { ...(outcome.partial && { reply: outcome.partial }), failure: outcome.message };
  }
}
