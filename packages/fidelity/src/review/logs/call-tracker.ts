// Traces repeat each call: in a reply, in the tool's own span and in every later request. This finds the call that an
// entry is about, so that each is taken once, and two are never taken for one.
import { isArray, isObject, sameJson } from "@crossfoot/core";
import type { ToolCall } from "@crossfoot/core/conversation";
import type { Execution, LoggedCall, LogPlace, Origin, ToolResult } from "./fragment.js";
import { toName } from "./values.js";

/** A call, with the place of its first record and what has been seen of it since. */
export interface TrackedCall extends LogPlace {
  call: ToolCall;
  id: string | undefined;
  inReply: boolean;
  inHistory: boolean;
  isExecuted: boolean;
  isAnswered: boolean;
  /** The last fragment that listed it. Two equal calls in one fragment are two calls. */
  listedIn: number;
}

export class CallTracker {
  readonly calls: TrackedCall[] = [];
  /** The latest calls that have no result yet. */
  waiting: TrackedCall[] = [];
  private fragment = 0;
  /** A history is nearly always in order, so each search in it starts where the last one ended. */
  private cursor = 0;

  startFragment(): void {
    this.fragment++;
    this.cursor = 0;
  }

  add(call: ToolCall, { id, pointer }: LoggedCall, origin: Origin): TrackedCall {
    const tracked = {
      call,
      id,
      origin,
      pointer,
      inReply: false,
      inHistory: false,
      isExecuted: false,
      isAnswered: false,
      listedIn: 0,
    };
    this.calls.push(tracked);
    return tracked;
  }

  markListed(tracked: TrackedCall, isInReply: boolean): void {
    if (isInReply) tracked.inReply = true;
    else tracked.inHistory = true;
    tracked.listedIn = this.fragment;
    this.waiting.push(tracked);
  }

  /** The call that a request's history tells of again. */
  findRetold(logged: LoggedCall): TrackedCall | undefined {
    const { calls, cursor } = this;
    for (let offset = 0; offset < calls.length; offset++) {
      const at = (cursor + offset) % calls.length;
      const known = calls[at];
      if (!known || !this.isSame(known, logged)) continue;
      this.cursor = at + 1;
      return known;
    }
    return undefined;
  }

  /** Ids repeat, so a reply's call is an old one only while nothing has come of that, or if only its tool told of it. */
  findOpen(logged: LoggedCall): TrackedCall | undefined {
    const isOpen = ({ inReply, inHistory, isAnswered, isExecuted }: TrackedCall): boolean =>
      !(inReply || inHistory) || (logged.id !== undefined && !isAnswered && !isExecuted);
    return this.calls.findLast((known) => isOpen(known) && this.isSame(known, logged));
  }

  /** The call that a result answers: the latest of its id, or else the first that waits and fits. */
  findAnswered({ id, name }: ToolResult): TrackedCall | undefined {
    const { waiting } = this;
    const byId = id === undefined ? undefined : (waiting.find((known) => known.id === id) ?? this.findLatest(id));
    const answered =
      byId ?? waiting.find((known) => mayShareId(known, id) && (name ?? known.call.name) === known.call.name);
    if (answered && answered === waiting[0]) waiting.shift();
    else this.waiting = waiting.filter((known) => known !== answered);
    return answered;
  }

  /** The model's call that a tool's own record is of. */
  findRequested({ id, name, arguments: given }: Execution): TrackedCall | undefined {
    const fits = ({ call }: TrackedCall): boolean => !contradict(call.arguments, given);
    const notRun = this.calls.filter((known) => !known.isExecuted && known.call.name === name && mayShareId(known, id));
    // A call that came with its result from an earlier trace is not the one that runs now.
    const open = notRun.filter((known) => known.inReply || !known.isAnswered);
    const fitting = open.find(({ call }) => sameJson(call.arguments, given)) ?? open.find(fits);
    if (fitting || id === undefined) return fitting;
    const byId = notRun.find((known) => known.id === id && fits(known)) ?? this.findLatest(id);
    return byId?.call.name.endsWith(name) && (fits(byId) || !byId.isExecuted) ? byId : undefined;
  }

  private findLatest(id: string): TrackedCall | undefined {
    return this.calls.findLast((known) => known.id === id);
  }

  private isSame(known: TrackedCall, { id, name, arguments: given }: LoggedCall): boolean {
    if (known.listedIn === this.fragment || known.call.name !== name || !mayShareId(known, id)) return false;
    return known.call.arguments === undefined || given === undefined || sameJson(known.call.arguments, given);
  }
}

export function mayShareId(known: TrackedCall, id: string | undefined): boolean {
  return known.id === undefined || id === undefined || known.id === id;
}

/** A framework fills in defaults and turns "40" into 40 before it runs a tool. Any other change is a contradiction. */
export function contradict(asked: unknown, run: unknown): boolean {
  if (!isObject(asked) || !isObject(run)) return false;
  return Object.keys(asked).some((key) => Object.hasOwn(run, key) && differ(asked[key], run[key]));
}

function differ(asked: unknown, run: unknown): boolean {
  if (isObject(asked) && isObject(run)) return contradict(asked, run);
  if (isArray(asked) && isArray(run))
    return asked.length !== run.length || asked.some((item, at) => differ(item, run[at]));
  return asked !== null && asked !== run && (toName(asked) === undefined || toName(asked) !== toName(run));
}
