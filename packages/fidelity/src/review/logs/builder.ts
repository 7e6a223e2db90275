// Joins readings into one conversation. Traces repeat each call in a reply, in the tool's own span and in every later
// request, so the work here is to take it once, and never to take two calls for one.
import { isObject, sameJson, show } from "@crossfoot/core";
import type { Message, ToolCall } from "@crossfoot/core/conversation";
import { stringifyJson } from "@crossfoot/core/json";
import type { SourceRecord } from "@crossfoot/core/read";
import type { Variable } from "@crossfoot/core/tool-rules";
import {
  type Execution,
  type LoggedCall,
  type Reading,
  type StrayCall,
  toName,
  toObject,
  type ToolResult,
  type Turn,
} from "./reading.js";

/** The record that something was read from. */
export interface Origin {
  file?: string;
  record?: SourceRecord;
}

export interface LogPlace {
  origin: Origin;
  pointer: string;
}

/** A conversation that has already happened. */
export interface PastConversation {
  messages: Message[];
  /** Why it could not be read in full. It is then never counted as kept. */
  problem?: string;
  /** What the log left out, so that rules cannot use it. */
  unrecorded?: Variable[];
  /** A reply reached the model's limit on length, so its words cannot be judged. */
  isCutOff?: boolean;
  /** Named steps and spans that are not marked as calls. One that bears a tool's name may be a call all the same. */
  otherSteps?: Map<string, LogPlace>;
  places?: { start: LogPlace; problem: LogPlace | undefined; calls: Map<ToolCall, LogPlace> };
}

/** `new`: it repeats nothing. `history`: it may repeat all that came before. `reply`: a model has just produced it. */
export type Relation = "new" | "history" | "reply";

interface Tracked {
  call: ToolCall;
  id: string | undefined;
  /** Where it was seen. */
  inReply: boolean;
  inHistory: boolean;
  isExecuted: boolean;
  isAnswered: boolean;
}

const ESCAPE = /\\(u\w{4}|.)/g;
const LABEL = /\b\w+\\*["']? ?[=:]/g;
/** What SDKs print around a call's id, name and arguments. */
const CALL_SYNTAX = /\b(\w*(Function|Call|Block)\(|(function(_call)?|tool[_-](call|use))\b|index\W+\d+)/g;

export class ConversationBuilder {
  private readonly conversation: PastConversation;
  private readonly places: NonNullable<PastConversation["places"]>;
  private readonly byName = new Map<string, Tracked[]>();
  private readonly latestById = new Map<string, Tracked>();
  private readonly strays: [StrayCall, Origin][] = [];
  private readonly generations: Tracked[][][] = [];
  private readonly timesSaid = new Map<string, number>();
  /** The latest calls that have no result yet, and whether more may join them. */
  private waiting: Tracked[] = [];
  private isCalling = false;
  private notExecuted: Tracked[] = [];
  /** The agent's latest turn, unless something has come after it. */
  private openTurn: { step: number; text: string } | undefined;
  private steps = 0;

  constructor(start: LogPlace) {
    this.places = { start, problem: undefined, calls: new Map() };
    this.conversation = { messages: [], places: this.places };
  }

  refuse(message: string, place: LogPlace): void {
    this.conversation.problem ??= message;
    this.places.problem ??= place;
  }

  markUnrecorded(...variables: Variable[]): void {
    this.conversation.unrecorded = [...new Set([...(this.conversation.unrecorded ?? []), ...variables])];
  }

  add(reading: Reading, origin: Origin, relation: Relation): void {
    const { entries, problem, announcedCall } = reading;
    if (problem) this.refuse(problem.message, { origin, pointer: problem.pointer });
    const hasCall = (): boolean =>
      entries.some((entry) => entry.role === "execution" || ("calls" in entry && entry.calls.length > 0));
    if (announcedCall !== undefined && !hasCall()) {
      this.refuse("a reply ended in order to call a tool, and the call is not there", {
        origin,
        pointer: announcedCall,
      });
    }
    if (reading.isCutOff) this.conversation.isCutOff = true;
    if (reading.lacksWords) this.markUnrecorded("user", "text");
    if (reading.lacksEarlierCalls) this.markUnrecorded("calls");
    for (const stray of reading.strays) this.strays.push([stray, origin]);
    if (relation !== "new" && entries.length > 0) this.isCalling = false;
    const pass = new Pass(relation, origin);
    for (const entry of entries) {
      if (entry.role === "result") this.addResult(entry, origin);
      else if (entry.role === "execution") this.addExecution(entry, origin);
      else this.addTurn(entry, pass, entry === entries[entries.length - 1]);
    }
    if (pass.candidates.length > 0) this.generations.push(pass.candidates);
  }

  finish(): PastConversation {
    for (const [stray, origin] of this.strays) {
      if (this.conversation.problem !== undefined || this.isKnown(stray)) continue;
      if (stray.isDoubtful) {
        (this.conversation.otherSteps ??= new Map()).set(stray.name ?? "", { origin, pointer: stray.pointer });
        continue;
      }
      const what = stray.name === undefined ? "a tool call" : `a call of ${show(stray.name)}`;
      this.refuse(`this looks like ${what}, in a form or a place that is not read`, { origin, pointer: stray.pointer });
    }
    if (this.generations.length > 0) this.settleCandidates();
    return this.conversation;
  }

  private addTurn(turn: Turn, pass: Pass, isLast: boolean): void {
    const { role, text, calls, continues, candidate } = turn;
    if (!candidate && this.isNewText(turn, pass, isLast)) {
      if (role !== "assistant") this.conversation.messages.push({ role, content: text });
      else this.say(text);
    }
    if (role !== "assistant") this.endCalls();
    if (role !== "assistant" && calls.length === 0) return;
    const joins = (continues === true || Boolean(candidate)) && this.openTurn;
    const { step, text: earlierText } = joins || (this.openTurn = { step: this.steps++, text });
    if (calls.length > 0 && !this.isCalling) this.waiting = [];
    for (const logged of calls) {
      const known = this.findRepeated(logged, pass);
      const tracked = known ?? this.addCall(logged, pass.origin, step, continues ? earlierText : text);
      if (known) this.complete(known, logged);
      tracked.inReply ||= pass.relation === "reply";
      tracked.inHistory ||= pass.relation !== "reply";
      if (pass.relation !== "new") (pass.taken ??= new Set()).add(tracked);
      if (candidate !== undefined) (pass.candidates[candidate] ??= []).push(tracked);
      if (logged.id !== undefined) this.latestById.set(logged.id, tracked);
      this.waiting.push(tracked);
      this.isCalling = true;
    }
  }

  private isNewText({ role, text }: Turn, pass: Pass, isLast: boolean): boolean {
    if (pass.relation === "new") return true;
    const key = `${role}:${text}`;
    const before = this.timesSaid.get(key) ?? 0;
    const isNew = pass.relation === "reply" ? this.openTurn?.text !== text : pass.countText(key) > before;
    if (isNew) this.timesSaid.set(key, before + 1);
    // A request may hold only the newest message, and the user may have said the same before.
    const isLatest = (): boolean => this.conversation.messages.findLast((one) => one.role === role)?.content === text;
    return isNew || (isLast && role === "user" && !isLatest());
  }

  private findRepeated(logged: LoggedCall, pass: Pass): Tracked | undefined {
    if (pass.relation === "new") return undefined;
    const namesakes = this.byName.get(logged.name) ?? [];
    const isSame = (known: Tracked): boolean =>
      !pass.taken?.has(known) && haveSameId(known, logged) && haveSameArguments(known.call, logged);
    if (pass.relation === "history") return pass.findInOrder(namesakes, isSame);
    // Ids repeat, so a reply's call is an old one only while nothing has come of that, or if only its tool told of it.
    const isOpen = (known: Tracked): boolean =>
      known.inReply || known.inHistory ? logged.id !== undefined && !known.isAnswered && !known.isExecuted : true;
    return namesakes.findLast((known) => isOpen(known) && isSame(known));
  }

  private addCall(
    { id, name, arguments: given, pointer }: LoggedCall,
    origin: Origin,
    step: number,
    text: string,
  ): Tracked {
    const call: ToolCall = { name, arguments: given, step, text };
    const tracked = { call, id, inReply: false, inHistory: false, isExecuted: false, isAnswered: false };
    (this.openReply().toolCalls ??= []).push(call);
    this.places.calls.set(call, { origin, pointer });
    const namesakes = this.byName.get(name);
    if (namesakes) namesakes.push(tracked);
    else this.byName.set(name, [tracked]);
    this.notExecuted.push(tracked);
    return tracked;
  }

  /** Takes from a second record of a call what the first lacked. */
  private complete(known: Tracked, { id, arguments: given }: LoggedCall): void {
    known.id ??= id;
    if (!isObject(known.call.arguments)) known.call.arguments = given ?? known.call.arguments;
  }

  private addResult({ id, name, result, failed, pointer }: ToolResult, origin: Origin): void {
    const fitsByName = (known: Tracked): boolean =>
      (id === undefined || known.id === undefined) && (name === undefined || name === known.call.name);
    let at = id === undefined ? -1 : this.waiting.findIndex((known) => known.id === id);
    const earlier = id === undefined || at >= 0 ? undefined : this.latestById.get(id);
    if (at < 0 && !earlier) at = this.waiting.findIndex(fitsByName);
    const answered = at < 0 ? earlier : this.waiting.splice(at, 1)[0];
    this.endCalls();
    if (!answered) {
      const whose = name === undefined ? "" : ` from ${show(name)}`;
      return this.refuse(`this message${whose} is neither the user's nor the agent's, and answers no call in the log`, {
        origin,
        pointer,
      });
    }
    answered.isAnswered = true;
    if (result !== undefined) answered.call.result = result;
    if (failed) answered.call.failed = true;
  }

  private addExecution(execution: Execution, origin: Origin): void {
    const { id, name, result, failed, pointer } = execution;
    const requested = this.findRequested(execution);
    const tracked = requested ?? this.addCall(execution, origin, this.steps++, this.openTurn?.text ?? "");
    if (requested && contradict(requested.call.arguments, execution.arguments)) {
      this.refuse(`${show(name)} ran with other arguments than the model gave`, { origin, pointer });
    }
    if (!requested && execution.isNameGuessed)
      this.refuse("this tool's span does not name its tool", { origin, pointer });
    this.complete(tracked, execution);
    tracked.isExecuted = true;
    if (id !== undefined) this.latestById.set(id, tracked);
    if (result !== undefined) tracked.call.result ??= result;
    if (failed) tracked.call.failed = true;
  }

  private findRequested(execution: Execution): Tracked | undefined {
    const { id, name, arguments: given } = execution;
    // A call that came with its result from an earlier trace is not the one that runs now.
    this.notExecuted = this.notExecuted.filter((known) => !known.isExecuted && (known.inReply || !known.isAnswered));
    const open = this.notExecuted.filter((known) => known.call.name === name && haveSameId(known, execution));
    const fitting =
      open.find(({ call }) => sameJson(call.arguments, given)) ??
      open.find(({ call }) => !contradict(call.arguments, given));
    if (fitting || id === undefined) return fitting;
    const isUnused = (known: Tracked): boolean =>
      known.id === id && !known.isExecuted && !contradict(known.call.arguments, given);
    const byId = this.byName.get(name)?.find(isUnused) ?? this.latestById.get(id);
    if (!byId?.call.name.endsWith(name)) return undefined;
    return byId.isExecuted && contradict(byId.call.arguments, given) ? undefined : byId;
  }

  private isKnown(stray: StrayCall): boolean {
    const { id, name, raw } = stray;
    if (raw) {
      const text = raw.readCall().replace(CALL_SYNTAX, "");
      const cited = `${raw.context} ${text}`.split(/[^\w-]+/).flatMap((word) => this.latestById.get(word) ?? []);
      const values = cited.map((known) => [known.id, known.call.name, known.call.arguments]);
      return cited.some((known) => (known.id?.length ?? 0) > 5) && hasOnlyValuesOf(values, text);
    }
    const fits = ({ call }: Tracked): boolean => (name ?? call.name) === call.name && isRepeat(stray, call);
    const byId = id === undefined ? undefined : this.latestById.get(id);
    if (byId && fits(byId)) return true;
    // A span's name often has a prefix, as in `tool.findOrder`.
    const namesakes = this.byName.get(name ?? "") ?? this.byName.get(name?.split(/[ .:/]/).at(-1) ?? "") ?? [];
    return namesakes.some((known) => haveSameId(known, { id }) && isRepeat(stray, known.call));
  }

  /** The candidates that were taken are those whose calls ran, or else the first. */
  private settleCandidates(): void {
    for (const candidates of this.generations) {
      const hasRun = (calls: Tracked[]): boolean =>
        calls.some((one) => one.isExecuted || one.isAnswered || one.inHistory);
      const isKnown = candidates.some(hasRun);
      candidates.forEach((calls, index) => {
        if (isKnown ? !hasRun(calls) : index > 0) for (const { call } of calls) call.alternative = true;
      });
    }
    // They go first in their step, so that they do not see the calls that were made in their place.
    const rank = ({ step = 0, alternative }: ToolCall): number => step - (alternative ? 0.5 : 0);
    for (const { toolCalls } of this.conversation.messages) toolCalls?.sort((a, b) => rank(a) - rank(b));
  }

  private say(text: string): void {
    const reply = this.openReply();
    if (text !== "") reply.content = reply.content === "" ? text : `${reply.content}\n${text}`;
  }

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

/** What one reading has used up, so that two equal entries in it are not taken for the same earlier one. */
class Pass {
  readonly candidates: Tracked[][] = [];
  // Made on first use: most logs repeat nothing, and these would be much of the cost of a short conversation.
  taken: Set<Tracked> | undefined;
  private texts: Map<string, number> | undefined;
  private cursors: Map<readonly Tracked[], number> | undefined;

  constructor(
    readonly relation: Relation,
    readonly origin: Origin,
  ) {}

  countText(key: string): number {
    const times = (this.texts?.get(key) ?? 0) + 1;
    (this.texts ??= new Map()).set(key, times);
    return times;
  }

  /** A history is nearly always in order, so each search starts where the last one ended. */
  findInOrder(list: readonly Tracked[], test: (known: Tracked) => boolean): Tracked | undefined {
    const start = this.cursors?.get(list) ?? 0;
    for (let offset = 0; offset < list.length; offset++) {
      const at = (start + offset) % list.length;
      const known = list[at];
      if (!known || !test(known)) continue;
      (this.cursors ??= new Map()).set(list, at + 1);
      return known;
    }
    return undefined;
  }
}

function haveSameId(a: { id: string | undefined }, b: { id: string | undefined }): boolean {
  return a.id === undefined || b.id === undefined || a.id === b.id;
}

function haveSameArguments({ arguments: a }: ToolCall, { arguments: b }: LoggedCall): boolean {
  return a === undefined || b === undefined || sameJson(a, b);
}

/** A stray repeats a call if it has no value that the call lacks. */
function isRepeat({ arguments: given, isGuessed }: StrayCall, { arguments: known }: ToolCall): boolean {
  if (known === undefined) return true;
  if (typeof given === "string") return hasOnlyValuesOf(known, given);
  if (isGuessed && !Object.keys(toObject(given)).some((key) => key in toObject(known))) return true;
  return !contradict(known, given) && !addsMember(known, given);
}

/** For a text that cannot be parsed. */
function hasOnlyValuesOf(value: unknown, given: string): boolean {
  const listWords = (text: string): string[] => text.toLowerCase().replace(ESCAPE, " ").match(/\w+/g) ?? [];
  const known = new Set(listWords(stringifyJson(value)));
  return listWords(given.replace(LABEL, "")).every((word) => known.has(word) || word === "none" || word === "null");
}

/** Whether `given` has a value, at any depth, where `known` has none. Null is how SDKs write one that was left out. */
function addsMember(known: unknown, given: unknown): boolean {
  if (given === undefined || given === null) return false;
  if (known === undefined || known === null) return true;
  if (typeof given !== "object" || typeof known !== "object") return false;
  const members = new Map(Object.entries(known));
  return Object.entries(given).some(([key, value]) => addsMember(members.get(key), value));
}

/** A framework fills in defaults and turns "40" into 40 before it runs a tool. Any other change is a contradiction. */
export function contradict(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  const differ = (x: unknown, y: unknown): boolean => {
    if (isObject(x) && isObject(y)) return contradict(x, y);
    if (Array.isArray(x) && Array.isArray(y)) return x.length !== y.length || x.some((item, at) => differ(item, y[at]));
    return x !== null && x !== y && (toName(x) === undefined || toName(x) !== toName(y));
  };
  return Object.keys(a).some((key) => Object.hasOwn(b, key) && differ(a[key], b[key]));
}
