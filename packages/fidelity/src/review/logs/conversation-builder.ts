// Joins the fragments of a log into one conversation, leaving out what they repeat of each other.
import { show } from "@crossfoot/core";
import type { Message, ToolCall } from "@crossfoot/core/conversation";
import type { Variable } from "@crossfoot/core/tool-rules";
import { CallTracker, contradict, type Relation, TrackedCall } from "./call-tracker.js";
import type { Execution, Fragment, LoggedCall, LogPlace, Origin, ToolResult, Turn, Unread } from "./fragment.js";

/** A conversation that has already happened. */
export interface PastConversation {
  messages: Message[];
  /** Why it could not be read in full. It is then never counted as kept. */
  problem?: string | undefined;
  /** What the log left out, so that rules cannot use it. */
  unrecorded?: Variable[];
  /** A reply reached the model's limit on length, so its words cannot be judged. */
  isCutOff?: boolean;
  log?: ConversationLog;
}

/** Where a conversation, its problem and its calls stand in the log, and what else stands there. */
export interface ConversationLog {
  start: LogPlace;
  problemPlace: LogPlace | undefined;
  tracker: CallTracker;
  unread: Unread[];
}

export class ConversationBuilder {
  private readonly tracker = new CallTracker();
  private readonly conversation: PastConversation & Required<Pick<PastConversation, "unrecorded" | "log">>;
  /** For each request that got several replies, the calls of each. */
  private readonly generations = new Map<Fragment, TrackedCall[][]>();
  /** How often the conversation has each text, and how often the fragment that is being added has had it. */
  private texts: Map<string, { times: number; fragment?: Fragment; timesThere: number }> | undefined;
  /** The agent's latest turn, unless something has come after it. */
  private openTurn: { step: number; text: string } | undefined;
  /** Whether more calls may join those that wait for a result. */
  private isCalling = false;
  private steps = 0;

  constructor(start: LogPlace) {
    const log = { start, problemPlace: undefined, tracker: this.tracker, unread: [] };
    this.conversation = { messages: [], problem: undefined, unrecorded: [], isCutOff: false, log };
  }

  refuse(message: string, place?: LogPlace): this {
    this.conversation.problem ??= message;
    this.conversation.log.problemPlace ??= place ?? this.conversation.log.start;
    return this;
  }

  /** Unless it is said how the fragment relates to those before it, it is a response. */
  add(fragment: Fragment, relation: Relation = repeatsHistory(fragment) ? "history" : "reply"): this {
    const { entries, origin, problem, announcedCall: pointer } = fragment;
    if (problem) this.refuse(problem.message, problem.place);
    if (pointer !== undefined && !hasCall(fragment)) {
      this.refuse("a reply ended in order to call a tool, and the call is not there", { origin, pointer });
    }
    if (fragment.isCutOff) this.conversation.isCutOff = true;
    const { unrecorded, log } = this.conversation;
    for (const variable of fragment.unrecorded) if (!unrecorded.includes(variable)) unrecorded.push(variable);
    for (const unread of fragment.unread) log.unread.push(unread);
    if (relation !== "new" && entries.length > 0) this.isCalling = false;
    this.tracker.startFragment();
    for (const entry of entries) {
      if (entry.role === "result") this.addResult(entry, origin);
      else if (entry.role === "execution") this.addExecution(entry, origin);
      else this.addTurn(entry, fragment, relation);
    }
    return this;
  }

  /** Whether the fragment opens with the system prompt that the conversation opened with. */
  startsAgain({ entries: [entry] }: Fragment): boolean {
    const [first] = this.conversation.messages;
    return entry?.role === "system" && first?.role === "system" && first.content === entry.text;
  }

  finish(): PastConversation {
    if (this.generations.size > 0) this.markAlternatives();
    for (const { call, isAnswered, isExecuted } of this.tracker.calls) {
      if (!isAnswered && !isExecuted) call.unanswered = true;
    }
    return this.conversation;
  }

  private addTurn(turn: Turn, fragment: Fragment, relation: Relation): void {
    const { role, text, calls, continues, candidate } = turn;
    if (!candidate && (relation === "new" || this.isNewText(turn, fragment, relation))) this.say(role, text);
    if (role !== "assistant") this.endCalls();
    if (role !== "assistant" && calls.length === 0) return;
    if (!this.openTurn || !(continues || candidate)) this.openTurn = { step: this.steps++, text };
    const { tracker, openTurn } = this;
    if (calls.length > 0 && !this.isCalling) tracker.waiting = [];
    for (const logged of calls) {
      const known = tracker.findRepeated(logged, relation);
      const tracked = known ?? this.addCall(logged, fragment.origin, openTurn.step, continues ? openTurn.text : text);
      tracked.complete(logged);
      tracker.markListed(tracked, relation === "reply");
      this.isCalling = true;
      if (candidate === undefined) continue;
      const candidates = this.generations.get(fragment) ?? [];
      (candidates[candidate] ??= []).push(tracked);
      this.generations.set(fragment, candidates);
    }
  }

  private isNewText(turn: Turn, fragment: Fragment, relation: Relation): boolean {
    const { role, text } = turn;
    const key = `${role}:${text}`;
    const count = this.texts?.get(key) ?? { times: 0, fragment, timesThere: 0 };
    (this.texts ??= new Map()).set(key, count);
    count.timesThere = count.fragment === fragment ? count.timesThere + 1 : 1;
    count.fragment = fragment;
    const isNew = relation === "reply" ? this.openTurn?.text !== text : count.timesThere > count.times;
    if (isNew) count.times++;
    if (isNew || role !== "user" || turn !== fragment.entries.at(-1)) return isNew;
    // A request may hold only the newest message, and the user may have said the same before.
    return this.conversation.messages.findLast((one) => one.role === role)?.content !== text;
  }

  private addCall(logged: LoggedCall, origin: Origin, step: number, text: string): TrackedCall {
    const call: ToolCall = { name: logged.name, arguments: logged.arguments, step, text };
    (this.openReply().toolCalls ??= []).push(call);
    const tracked = new TrackedCall(call, origin, logged.pointer);
    this.tracker.calls.push(tracked);
    return tracked;
  }

  private addResult(entry: ToolResult, origin: Origin): void {
    const { name, result, failed, pointer } = entry;
    const answered = this.tracker.findAnswered(entry);
    this.endCalls();
    if (!answered) {
      const whose = name === undefined ? "" : ` from ${show(name)}`;
      const message = `this message${whose} is neither the user's nor the agent's, and answers no call in the log`;
      this.refuse(message, { origin, pointer });
      return;
    }
    answered.isAnswered = true;
    if (result !== undefined) answered.call.result = result;
    if (failed) answered.call.failed = true;
  }

  private addExecution(execution: Execution, origin: Origin): void {
    const { name, result, failed, pointer } = execution;
    const requested = this.tracker.findRequested(execution);
    if (requested && contradict(requested.call.arguments, execution.arguments)) {
      this.refuse(`${show(name)} ran with other arguments than the model gave`, { origin, pointer });
    } else if (!requested && execution.isNameGuessed) {
      this.refuse("this tool's span does not name its tool", { origin, pointer });
    }
    const step = (execution.sharesStep ? this.tracker.calls.at(-1)?.call.step : undefined) ?? this.steps++;
    const tracked = requested ?? this.addCall(execution, origin, step, this.openTurn?.text ?? "");
    tracked.complete(execution);
    tracked.isExecuted ||= !execution.isPending;
    if (result !== undefined) tracked.call.result ??= result;
    if (failed) tracked.call.failed = true;
  }

  /** The candidates that were taken are those whose calls ran, or else the first. */
  private markAlternatives(): void {
    const hasRun = (calls: TrackedCall[]): boolean =>
      calls.some((one) => one.isExecuted || one.isAnswered || one.inHistory);
    for (const candidates of this.generations.values()) {
      const isKnown = candidates.some(hasRun);
      candidates.forEach((calls, index) => {
        if (isKnown ? !hasRun(calls) : index > 0) for (const { call } of calls) call.alternative = true;
      });
    }
    // They go first in their step, so that they do not see the calls that were made in their place.
    const rank = ({ step = 0, alternative }: ToolCall): number => step - (alternative ? 0.5 : 0);
    for (const { toolCalls } of this.conversation.messages) toolCalls?.sort((a, b) => rank(a) - rank(b));
  }

  private say(role: Message["role"], text: string): void {
    if (role !== "assistant") return void this.conversation.messages.push({ role, content: text });
    const reply = this.openReply();
    if (text !== "") reply.content = reply.content === "" ? text : `${reply.content}\n${text}`;
  }

  /** All that the agent says and does between two messages of others is one message. */
  private openReply(): Message {
    const { messages } = this.conversation;
    const last = messages.at(-1);
    if (last?.role === "assistant") return last;
    const reply: Message = { role: "assistant", content: "" };
    messages.push(reply);
    return reply;
  }

  private endCalls(): void {
    this.isCalling = false;
    this.openTurn = undefined;
  }
}

/** A graph's output holds the whole conversation again. */
export function repeatsHistory({ entries }: Fragment): boolean {
  return entries.some(({ role }) => role === "user");
}

function hasCall({ entries }: Fragment): boolean {
  return entries.some((entry) => entry.role === "execution" || (entry.role !== "result" && entry.calls.length > 0));
}
