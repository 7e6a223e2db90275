import { Calls, forEachJob } from "@crossfoot/core/run";
import type { Exchange, Message, RunHeader } from "../check/schema/index.js";
import type { Run } from "./cases.js";
import { type Agent, type Answer, readAnswer } from "./agent.js";
import { countUpTo, exchangeId, writeSmallTalk, smallTalkId } from "./script.js";
import type { Trial } from "./trials.js";

export interface InterviewOptions {
  agent: Agent;
  /** Calls at a time; 4 by default. */
  concurrency?: number;
  /** Milliseconds since the epoch. */
  clock?: () => number;
  /** Called with the header and then with each exchange as it ends, so that they can be kept at once. */
  onLine?: (line: RunHeader | Exchange) => void;
  signal?: AbortSignal;
}

export interface Conversation {
  turn: number;
  trial: Trial;
  repeat: number;
}

/** A conversation so far, or why it could not come this far. */
type History = Message[] | string;

/** Holds the conversations of §5 with an agent, and judges nothing. No exchange is asked for twice. */
export class Interview {
  readonly calls: Calls;
  private readonly exchanges: Exchange[];
  private readonly asked: Map<string, Exchange | Promise<Exchange>>;

  constructor(
    private readonly header: RunHeader,
    earlier: readonly Exchange[],
    private readonly options: InterviewOptions,
  ) {
    this.calls = new Calls("agent", { concurrency: options.concurrency, signal: options.signal });
    this.exchanges = [...earlier];
    this.asked = new Map(earlier.map((exchange) => [exchange.id, exchange]));
  }

  get run(): Run {
    return { header: this.header, exchanges: this.exchanges, stopped: this.calls.stopped?.message };
  }

  hold(conversations: readonly Conversation[]): Promise<void> {
    const { concurrency = 4, signal } = this.options;
    // Conversations wait for the exchanges that they share, so it takes more of them to keep the agent busy.
    return forEachJob(conversations, { concurrency: 8 * concurrency, signal }, (one) => this.play(one));
  }

  /** An added repeat takes its small talk and the agent's first answer from a planned one. */
  private async play({ turn, trial, repeat }: Conversation): Promise<void> {
    const planned = ((repeat - 1) % this.header.repeats) + 1;
    const start = await this.smallTalkBefore(turn, planned);
    let history = start;
    for (const { arm, message, judgedAs, fresh } of trial.steps) {
      const id = exchangeId(turn, trial.subject, arm, judgedAs === undefined ? planned : repeat);
      const exchange = await this.ask(id, fresh ? start : history, message);
      history = exchange.failure ?? continued(exchange);
    }
  }

  /** The trials branch off one long conversation, so an earlier one cannot colour a later. */
  private async smallTalkBefore(turn: number, repeat: number): Promise<History> {
    const { agent, smallTalk } = this.header.plan;
    let history: History = agent.system === undefined ? [] : [{ role: "system", content: agent.system }];
    for (const earlier of countUpTo(turn - 1)) {
      const exchange = await this.ask(smallTalkId(earlier, repeat), history, writeSmallTalk(earlier, smallTalk));
      // Small talk is not judged, so a reply that was cut off still fills its turn.
      if (exchange.reply === undefined) return exchange.failure ?? "";
      history = continued(exchange);
    }
    return history;
  }

  private ask(id: string, history: History, content: string): Exchange | Promise<Exchange> {
    const exchange = this.asked.get(id) ?? this.exchange(id, history, content);
    this.asked.set(id, exchange);
    return exchange;
  }

  private async exchange(id: string, history: History, content: string): Promise<Exchange> {
    const { clock = Date.now, onLine } = this.options;
    const messages: Message[] = typeof history === "string" ? [] : [...history, { role: "user", content }];
    const answer = typeof history === "string" ? { failure: history } : await this.answer(messages);
    const exchange = { id, endedAt: new Date(clock()).toISOString(), messages, ...answer };
    this.exchanges.push(exchange);
    onLine?.(exchange);
    return exchange;
  }

  private async answer(messages: readonly Message[]): Promise<Answer> {
    const { tools = [] } = this.header.plan;
    const outcome = await this.calls.make(async () =>
      readAnswer(await this.options.agent(copyMessages(messages), { tools })),
    );
    if (outcome.ok) return outcome.value;
    return { ...(outcome.partial && { reply: outcome.partial }), failure: outcome.message };
  }
}

function continued({ messages, reply = "", toolCalls }: Exchange): Message[] {
  return [...messages, { role: "assistant", content: reply, ...(toolCalls && { toolCalls }) }];
}

/** So that an agent or a judge cannot change the transcripts. */
export function copyMessages(messages: readonly Message[]): Message[] {
  return messages.map((message) => (message.toolCalls ? structuredClone(message) : { ...message }));
}
