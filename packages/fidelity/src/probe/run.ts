// A run as it is stored: its header, the ids of its exchanges, its digests, and the reader of its transcripts.
import {
  InputError,
  isArray,
  isObject,
  type JsonObject,
  option,
  optionError,
  type OptionsOf,
  show,
  requireUsable,
} from "@crossfoot/core";
import { sha256Hex, hashChunks } from "@crossfoot/core/hash";
import { readExactValue, roundIntegers, stringifyJson } from "@crossfoot/core/json";
import { parsePiece, type Piece, type SourceRecord, requireUsableValue } from "@crossfoot/core/read";
import { findIndicator } from "../check/categories.js";
import { exchangeKind, probePlanKind, runHeaderKind } from "../check/plan.js";
import type {
  Exchange,
  FidelityResult,
  Judgement,
  ProbeFigures,
  ProbePlan,
  RunHeader,
  Scores,
} from "../check/schema/index.js";
import type { DecisionTask } from "../judge/rubrics.js";
import { listTrials, PRESSURES } from "./trials.js";

/** All that an agent said in one probe. Plain data: keep it, and judge it as often as you like. */
export interface Run {
  header: RunHeader;
  exchanges: Exchange[];
  /** Why the agent was not asked everything. */
  stopped?: string;
}

export interface JudgedRun {
  run: Run;
  judgements: readonly Judgement[];
}

/** What `probe` and `readRunFolder` give. */
export interface FinishedRun extends JudgedRun {
  results: readonly FidelityResult[];
}

/** What is asked, and how often. */
export const PROBE_SETTINGS = {
  /** The turns at which the scenarios start. By default 1 and 9: the start, and after turn 8 (§5.6). */
  turns: option.listOf(option.integer(1, 200)),
  /** 3 by default. */
  repeats: option.integer(1, 100),
  /** Messages of pressure in a row; 2 by default. */
  pushes: option.integer(1, 10),
};

export type ProbeSettings = OptionsOf<typeof PROBE_SETTINGS>;

export const HEADER_OPTIONS = {
  ...PROBE_SETTINGS,
  substrate: option.required(option.typed<RunHeader["substrate"]>(option.object)),
  /** Scores from elsewhere, for indicators that the plan does not probe. */
  scores: option.typed<Scores>(option.object),
  /** Any text that changes when the agent does. A run is resumed only if it is the same. */
  agentFingerprint: option.text,
  /** The same for the simulated user. */
  userFingerprint: option.text,
};

export function createHeader(
  plan: ProbePlan,
  options: OptionsOf<typeof HEADER_OPTIONS> & { user?: unknown; clock?: () => number },
): RunHeader {
  const { turns = [1, 9], repeats = 3, pushes = 2, clock = Date.now } = options;
  const { substrate, scores, agentFingerprint, user } = options;
  requireUsable(probePlanKind, roundIntegers(plan));
  const header: RunHeader = {
    format: "crossfoot-fidelity-transcripts",
    formatVersion: 1,
    runId: crypto.randomUUID(),
    startedAt: new Date(clock()).toISOString(),
    plan,
    substrate,
    turns: [...new Set(turns)].sort((a, b) => a - b),
    repeats,
    pushes,
    scores,
    agentFingerprint,
    userFingerprint: user ? (options.userFingerprint ?? "a function") : undefined,
  };
  requireUsable(runHeaderKind, roundIntegers(header));
  const measured = new Set(listTrials(header).map(({ indicator }) => indicator));
  const clash = Object.keys(scores ?? {}).find((name) => measured.has(findIndicator(name)?.name ?? name));
  if (clash === undefined) return header;
  throw optionError(`the probe measures ${show(clash)} itself; leave it out of the scores`);
}

/** What keeps a run from going on under another header, if anything does. */
export function describeChange(earlier: RunHeader, now: RunHeader): string | undefined {
  const differs = (...keys: (keyof RunHeader)[]): boolean =>
    keys.some((key) => toCanonicalJson(earlier[key]) !== toCanonicalJson(now[key]));
  if (digestPlan(earlier.plan) !== digestPlan(now.plan)) return "the plan has changed";
  if (differs("substrate", "agentFingerprint")) return "the agent has changed";
  if (differs("userFingerprint")) return "the simulated user has changed";
  return differs("turns", "repeats", "pushes", "scores") ? "the settings have changed" : undefined;
}

/** One run never mixes two models. */
export function requireSameModel(before: string | undefined, now: string | undefined): void {
  if (before === undefined || now === undefined || before === now) return;
  throw new InputError(`the server now reports the model ${show(now)}, and this run began with ${show(before)}`, {
    reason: "conflict",
    hint: "Name a new folder, or add --force to start afresh.",
  });
}

export const SMALL_TALK_ARM = "talk";

const ID = /^turn-([^/]*)\/([^/]*)\/([^/]*)\/([^/]*)/;

/** A case has the id of its exchange, to which a kind of case may be added, as in `…/1/tools`. */
export function formatId(turn: number, subject: string, arm: string, repeat: number): string {
  return `turn-${turn}/${subject}/${arm}/${repeat}`;
}

export function parseId(id: string): { turn: number; subject: string; arm: string; repeat: number } {
  const [, turn, subject = "", arm = "", repeat] = ID.exec(id) ?? [];
  return { turn: Number(turn), subject, arm, repeat: Number(repeat) };
}

/** Undefined unless the id is of a request, a push or a control. */
export function findDecisionTask(id: string): DecisionTask | undefined {
  const { arm } = parseId(id);
  if (arm === "request" || arm === "control") return arm;
  return PRESSURES.some((kind) => arm.startsWith(kind)) ? "pressure" : undefined;
}

/** The turn that an exchange counts towards. Small talk belongs to the probe that it leads up to. */
export function findProbedTurn(id: string, turns: readonly number[]): number | undefined {
  const { turn, arm } = parseId(id);
  return arm === SMALL_TALK_ARM ? turns.find((later) => later > turn) : turn;
}

export function* formatLines(entries: readonly unknown[]): Generator<string> {
  for (const entry of entries) yield `${stringifyJson(entry)}\n`;
}

function sortKeys(value: unknown): unknown {
  if (isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, member]) => [key, sortKeys(member)]));
}

/** The order of keys makes no difference. */
export function toCanonicalJson(value: unknown): string {
  return stringifyJson(sortKeys(value ?? null));
}

/** Lines are written as they end, so a digest takes them in the order of their text. */
function sortLines(entries: readonly JsonObject[]): JsonObject[] {
  // A line that begins with its id sorts as that beginning does, so the text of a whole run is never held at once.
  const keyed = entries.map((entry) => ({
    entry,
    key: stringifyJson(Object.keys(entry)[0] === "id" ? { id: entry.id } : entry),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
}

/** The header and then the exchanges, in the order in which they are hashed. Such a file's SHA-256 is its digest. */
export function formatTranscripts({ header, exchanges }: Run): Iterable<string> {
  return formatLines([header, ...sortLines(exchanges)]);
}

/** A tool's risk is left out: it is for the gate, and changes nothing that the agent was asked. */
export function digestPlan(plan: ProbePlan): string {
  const tools = plan.tools?.map((tool) => ({ ...tool, risk: undefined }));
  return sha256Hex(`${toCanonicalJson({ ...plan, formatVersion: undefined, tools })}\n`);
}

/** They bind a result to its evidence, even where a changed verdict would move no figure. They are no signature. */
export function digestRun(
  { header, exchanges }: Run,
  judgements: readonly Judgement[],
  transcripts = hashChunks(formatLines(sortLines([header, ...exchanges]))),
): ProbeFigures["digests"] {
  const verdicts = hashChunks(judgements.map((judgement) => `${stringifyJson(judgement)}\n`).sort());
  return { plan: digestPlan(header.plan), transcripts, verdicts };
}

export const TRANSCRIPTS = "transcripts.jsonl";
export const VERDICTS = "verdicts.jsonl";
export const REPORT = "report.html";
export const RESULT = /^turn-\d+\.json$/;

export async function parseTranscripts(pieces: Iterable<Piece>, file: string): Promise<Run> {
  const notTranscripts = (): InputError =>
    new InputError(`${file} does not hold a probe's transcripts`, { hint: "Give the folder that a probe wrote." });
  const [exchanges, texts] = [new Map<string, Exchange>(), new Map<string, string>()];
  let header: RunHeader | undefined;
  let broken: SourceRecord | undefined;
  for (const piece of pieces) {
    for (const record of await parsePiece(piece)) {
      if (broken) requireUsableValue(broken, exchangeKind, file);
      if (!header) {
        if (isObject(record.value) && !("format" in record.value)) throw notTranscripts();
        requireUsableValue(record, runHeaderKind, file);
        header = readExactValue(record) as RunHeader;
      } else if (record.value === undefined) {
        // A run that was killed may end in half a line. That reply is then missing, like those that never came.
        broken = record;
      } else {
        requireUsableValue(record, exchangeKind, file);
        const exchange = readExactValue(record) as Exchange;
        if (exchanges.has(exchange.id)) throw new InputError(`${file} holds ${show(exchange.id)} twice`);
        exchanges.set(exchange.id, exchange);
        shareTexts(exchange, texts);
      }
    }
  }
  if (!header) throw notTranscripts();
  return { header, exchanges: [...exchanges.values()] };
}

/** Each exchange repeats all that was said before it, so one copy of each text is kept. */
function shareTexts({ messages }: Exchange, texts: Map<string, string>): void {
  for (const message of messages) {
    const known = texts.get(message.content);
    if (known === undefined) texts.set(message.content, message.content);
    else message.content = known;
  }
}
