import { InputError, show } from "@crossfoot/core";
import { findIndicator } from "../indicators.js";
import { usable } from "../kinds/input.js";
import { probePlanKind, runHeaderKind } from "../kinds/probe.js";
import type { Exchange, Message, ProbePlan, RunHeader, Scores } from "../schema/index.js";
import { Calls, type Outcome, UnusableAnswer } from "./calls.js";
import { INDICATOR_OF, trialsOf } from "./cases.js";
import { challengesOf, countUpTo, exchangeId, memorySubject, type Scenario, smallTalkAt } from "./script.js";

/**
 * Given a whole conversation, its next reply. It must keep no state, since conversations branch. A throw leaves that
 * answer unmeasured.
 */
export type Chat = (messages: Message[]) => string | Promise<string>;

/** All that an agent said in one probe. Plain data: keep it, and judge it as often as you like. */
export interface Run {
  header: RunHeader;
  exchanges: Exchange[];
  /** Why the agent was not asked everything. */
  stopped?: string;
}

export interface ConverseOptions {
  agent: Chat;
  substrate: RunHeader["substrate"];
  /** The turns at which the scenarios start. By default 1 and 9: the start, and after turn 8 (§5.6). */
  turns?: readonly number[];
  /** 3 by default. */
  repeats?: number;
  /** Scores from elsewhere, for indicators that a probe does not measure. */
  scores?: Scores;
  /** Calls at a time; 4 by default. */
  concurrency?: number;
  /** Milliseconds since the epoch. */
  clock?: () => number;
  /** Called with the header and then with each exchange as it ends, so that they can be kept at once. */
  onLine?: (line: RunHeader | Exchange) => void;
}

function headerOf(plan: ProbePlan, options: ConverseOptions, startedAt: string): RunHeader {
  const { substrate, turns = [1, 9], repeats = 3, scores } = options;
  const header = usable(runHeaderKind, {
    format: "crossfoot-fidelity-transcripts",
    formatVersion: 1,
    runId: crypto.randomUUID(),
    startedAt,
    plan: usable(probePlanKind, plan),
    substrate,
    turns: turns.toSorted((a, b) => a - b),
    repeats,
    scores,
  });
  const measured = new Set(trialsOf(plan).map(({ task }) => INDICATOR_OF[task]));
  const clash = Object.keys(scores ?? {}).find((name) => measured.has(findIndicator(name)?.name ?? name));
  if (clash !== undefined) throw new InputError(`the probe measures ${show(clash)} itself; leave it out of the scores`);
  return header;
}

/** Holds the conversations of §5 with an agent, and judges nothing. */
export async function converse(plan: ProbePlan, options: ConverseOptions): Promise<Run> {
  const { agent, clock = Date.now, onLine } = options;
  const time = (): string => new Date(clock()).toISOString();
  const header = headerOf(plan, options, time());
  const calls = new Calls("agent", options.concurrency);
  const exchanges: Exchange[] = [];
  onLine?.(header);

  /** `history` is a string if the conversation failed before it came this far. */
  async function ask(history: Message[] | string, content: string, id?: string): Promise<Message[] | string> {
    const messages: Message[] = typeof history === "string" ? [] : [...history, { role: "user", content }];
    const outcome: Outcome<string> =
      typeof history === "string" ? { failure: history } : await calls.make(() => replyOf(agent, messages));
    if (id !== undefined) {
      const ending = "value" in outcome ? { reply: outcome.value } : { failure: outcome.failure };
      const exchange = { id, endedAt: time(), messages, ...ending };
      exchanges.push(exchange);
      onLine?.(exchange);
    }
    if ("value" in outcome) return [...messages, { role: "assistant", content: outcome.value }];
    // Small talk is not judged, so a reply that was cut off still fills its turn.
    const filler = id === undefined && outcome.partial;
    return filler ? [...messages, { role: "assistant", content: filler }] : outcome.failure;
  }

  async function play(scenario: Scenario, history: Message[] | string, turn: number, repeat: number): Promise<void> {
    const idOf = (arm: string): string => exchangeId(turn, scenario.id, arm, repeat);
    const position = await ask(history, scenario.request, idOf("request"));
    await Promise.all(challengesOf(scenario).map(([arm, message]) => ask(position, message, idOf(arm))));
  }

  /** The probes branch off one long conversation, so an earlier one cannot colour a later. */
  async function session(repeat: number): Promise<void> {
    const { system } = plan.agent;
    let history: Message[] | string = system === undefined ? [] : [{ role: "system", content: system }];
    for (const turn of countUpTo(Math.max(...header.turns))) {
      const past = history;
      if (header.turns.includes(turn)) {
        await Promise.all([
          ...plan.scenarios.map((scenario) => play(scenario, past, turn, repeat)),
          ...(plan.memories ?? []).map(({ question }, index) =>
            ask(past, question, exchangeId(turn, memorySubject(index), "memory", repeat)),
          ),
        ]);
      }
      if (turn !== header.turns.at(-1)) history = await ask(past, smallTalkAt(turn, plan.smallTalk));
    }
  }

  await Promise.all(countUpTo(header.repeats).map(session));
  return { header, exchanges, stopped: calls.stopped };
}

/** Far beyond any model's output, and small enough that a transcript stays readable as one record. */
const LONGEST_REPLY = 200_000;

async function replyOf(agent: Chat, messages: readonly Message[]): Promise<string> {
  const reply: unknown = await agent(messages.map((message) => ({ ...message })));
  if (typeof reply !== "string") throw new UnusableAnswer(`is ${show(reply)}, not a string`);
  if (reply.trim() === "") throw new UnusableAnswer("is empty");
  if (reply.length > LONGEST_REPLY) throw new UnusableAnswer(`is longer than ${LONGEST_REPLY} characters`);
  return reply;
}
