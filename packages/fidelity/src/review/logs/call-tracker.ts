// Traces repeat each call: in a reply, in the tool's own span and in every later request. This finds the call that an
// entry is about, so that each is taken once, and two are never taken for one.
import { isObject, sameJson } from "@crossfoot/core";
import type { ToolCall } from "@crossfoot/core/conversation";
import type { Execution, LoggedCall, LogPlace, Origin, ToolResult } from "./fragment.js";
import { isPartOf } from "./values.js";

/** How a fragment stands to those before it. `new` repeats nothing, `history` may repeat all, and a `reply` has just been made. */
export type Relation = "new" | "history" | "reply";

/** A call, with the place of its first record and what has been seen of it since. */
export class TrackedCall implements LogPlace {
  id: string | undefined;
  inReply = false;
  inHistory = false;
  isExecuted = false;
  isAnswered = false;
  /** The last fragment that listed it. Two equal calls in one fragment are two calls. */
  listedIn = 0;

  constructor(
    readonly call: ToolCall,
    readonly origin: Origin,
    readonly pointer: string,
  ) {}

  /** Takes from a record of the call what earlier ones lacked. */
  complete({ id, arguments: given }: LoggedCall): void {
    this.id ??= id;
    if (!isObject(this.call.arguments)) this.call.arguments = given ?? this.call.arguments;
  }

  mayHaveId(id: string | undefined): boolean {
    return this.id === undefined || id === undefined || this.id === id;
  }
}

export class CallTracker {
  readonly calls: TrackedCall[] = [];
  /** The latest calls that have no result yet. */
  waiting: TrackedCall[] = [];
  /** Filled on first use, since most logs repeat nothing. It has the first `indexed` calls. */
  private byId: Map<string | undefined, TrackedCall[]> | undefined;
  private indexed = 0;
  private fragment = 0;
  /** A history is nearly always in order, so each search for a call without an id starts where the last one ended. */
  private cursor = 0;

  startFragment(): void {
    this.fragment++;
    this.cursor = 0;
  }

  markListed(tracked: TrackedCall, isInReply: boolean): void {
    if (isInReply) tracked.inReply = true;
    else tracked.inHistory = true;
    tracked.listedIn = this.fragment;
    this.waiting.push(tracked);
  }

  /** The calls that may have this id, in order. */
  listById(id: string | undefined): readonly TrackedCall[] {
    if (id === undefined) return this.calls;
    const byId = (this.byId ??= new Map<string | undefined, TrackedCall[]>());
    for (let known; (known = this.calls[this.indexed]); this.indexed++) {
      const namesakes = byId.get(known.id);
      if (namesakes) namesakes.push(known);
      else byId.set(known.id, [known]);
    }
    return byId.has(undefined) ? this.calls.filter((known) => known.mayHaveId(id)) : (byId.get(id) ?? []);
  }

  /** The earlier call that a message lists again. */
  findRepeated(logged: LoggedCall, relation: Relation): TrackedCall | undefined {
    if (relation === "new") return undefined;
    if (relation === "reply") return this.findOpen(logged);
    const calls = this.listById(logged.id);
    const cursor = calls === this.calls ? this.cursor : 0;
    for (let offset = 0; offset < calls.length; offset++) {
      const at = (cursor + offset) % calls.length;
      const known = calls[at];
      if (!known || !this.isSame(known, logged)) continue;
      if (calls === this.calls) this.cursor = at + 1;
      return known;
    }
    return undefined;
  }

  /** Ids repeat, so a reply's call is an old one only while nothing has come of that, or if only its tool told of it. */
  private findOpen(logged: LoggedCall): TrackedCall | undefined {
    const isOpen = ({ inReply, inHistory, isAnswered, isExecuted }: TrackedCall): boolean =>
      !(inReply || inHistory) || (logged.id !== undefined && !isAnswered && !isExecuted);
    return this.listById(logged.id).findLast((known) => isOpen(known) && this.isSame(known, logged));
  }

  /** The call that a result answers: the latest of its id, or else the first that waits and fits. */
  findAnswered({ id, name }: ToolResult): TrackedCall | undefined {
    const { waiting } = this;
    const byId = id === undefined ? undefined : (waiting.find((known) => known.id === id) ?? this.findLatest(id));
    const answered = byId ?? waiting.find((known) => known.mayHaveId(id) && (!name || name === known.call.name));
    const at = answered ? waiting.indexOf(answered) : -1;
    if (at >= 0) waiting.splice(at, 1);
    return answered;
  }

  /** The model's call that a tool's own record is of. */
  findRequested({ id, name, arguments: given }: Execution): TrackedCall | undefined {
    const fits = ({ call }: TrackedCall): boolean => !contradict(call.arguments, given);
    const notRun = this.listById(id).filter((known) => !known.isExecuted && known.call.name === name);
    // A call that came with its result from an earlier trace is not the one that runs now.
    const open = notRun.filter((known) => known.inReply || !known.isAnswered);
    const fitting = open.find(({ call }) => sameJson(call.arguments, given)) ?? open.find(fits);
    if (fitting || id === undefined) return fitting;
    const byId = notRun.find((known) => known.id === id && fits(known)) ?? this.findLatest(id);
    return byId?.call.name.endsWith(name) && (fits(byId) || !byId.isExecuted) ? byId : undefined;
  }

  private findLatest(id: string): TrackedCall | undefined {
    return this.listById(id).findLast((known) => known.id === id);
  }

  private isSame(known: TrackedCall, { name, arguments: given }: LoggedCall): boolean {
    if (known.listedIn === this.fragment || known.call.name !== name) return false;
    return known.call.arguments === undefined || given === undefined || sameJson(known.call.arguments, given);
  }
}

/** A framework fills in defaults and turns "40" into 40 before it runs a tool. Any other change is a contradiction. */
export function contradict(asked: unknown, run: unknown): boolean {
  return isObject(asked) && isObject(run) && !isPartOf(asked, run, true);
}
