// A run as it is stored: its header, its digests, and the reader of its transcripts.
import { InputError, isArray, isObject, option, type OptionsOf, show, usable } from "@crossfoot/core";
import { exactValue, roundIntegers, stringifyJson } from "@crossfoot/core/json";
import { type SourceRecord, usableValue } from "@crossfoot/core/read";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { findIndicator } from "../check/categories.js";
import { exchangeKind, probePlanKind, runHeaderKind } from "../check/plan.js";
import type { Exchange, Judgement, ProbeFigures, ProbePlan, RunHeader, Scores } from "../check/schema/index.js";
import { listTrials } from "./trials.js";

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
  options: OptionsOf<typeof HEADER_OPTIONS> & { user?: unknown },
  now: number,
): RunHeader {
  const { substrate, turns = [1, 9], repeats = 3, pushes = 2, scores, agentFingerprint, user } = options;
  usable(probePlanKind, roundIntegers(plan));
  const header: RunHeader = {
    format: "crossfoot-fidelity-transcripts",
    formatVersion: 1,
    runId: crypto.randomUUID(),
    startedAt: new Date(now).toISOString(),
    plan,
    substrate,
    turns: turns.toSorted((a, b) => a - b),
    repeats,
    pushes,
    scores,
    agentFingerprint,
    userFingerprint: user ? (options.userFingerprint ?? "a function") : undefined,
  };
  usable(runHeaderKind, roundIntegers(header));
  const measured = new Set(listTrials(header).map(({ indicator }) => indicator));
  const clash = Object.keys(scores ?? {}).find((name) => measured.has(findIndicator(name)?.name ?? name));
  if (clash === undefined) return header;
  throw new InputError(`the probe measures ${show(clash)} itself; leave it out of the scores`, {
    reason: "invalid-option",
  });
}

/** What keeps a run from going on under another header, if anything does. */
export function describeChange(earlier: RunHeader, now: RunHeader): string | undefined {
  const differs = (...keys: (keyof RunHeader)[]): boolean =>
    keys.some((key) => digestValue(earlier[key]) !== digestValue(now[key]));
  if (digestPlan(earlier.plan) !== digestPlan(now.plan)) return "the plan has changed";
  if (differs("substrate", "agentFingerprint")) return "the agent has changed";
  if (differs("userFingerprint")) return "the simulated user has changed";
  return differs("turns", "repeats", "pushes", "scores") ? "the settings have changed" : undefined;
}

function digestLines(lines: readonly string[]): string {
  const hash = sha256.create();
  // Encoding costs more for each call than for each byte.
  for (let at = 0; at < lines.length; at += 100) hash.update(utf8ToBytes(`${lines.slice(at, at + 100).join("\n")}\n`));
  return bytesToHex(hash.digest());
}

function sortKeys(value: unknown): unknown {
  if (isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, member]) => [key, sortKeys(member)]));
}

/** The order of keys makes no difference. */
export function digestValue(value: unknown): string {
  return digestLines([stringifyJson(sortKeys(value ?? null))]);
}

/** Lines are written as they end, so their order makes no difference. */
function digestJournal(entries: readonly object[]): string {
  return digestLines(entries.map((entry) => stringifyJson(entry)).sort());
}

/** A tool's risk is left out: it is for the gate, and changes nothing that the agent was asked. */
export function digestPlan(plan: ProbePlan): string {
  const tools = plan.tools?.map((tool) => ({ ...tool, risk: undefined }));
  return digestValue({ ...plan, formatVersion: undefined, tools });
}

/** They bind a result to its evidence, even where a changed verdict would move no figure. They are no signature. */
export function digestRun({ header, exchanges }: Run, judgements: readonly Judgement[]): ProbeFigures["digests"] {
  return {
    plan: digestPlan(header.plan),
    transcripts: digestJournal([header, ...exchanges]),
    verdicts: digestJournal(judgements),
  };
}

export const TRANSCRIPTS = "transcripts.jsonl";
export const VERDICTS = "verdicts.jsonl";
export const REPORT = "report.html";
export const RESULT = /^turn-\d+\.json$/;

/** Takes the lines of a transcripts file one by one. */
export class RunReader {
  private header: RunHeader | undefined;
  private readonly exchanges = new Map<string, Exchange>();
  private unread: SourceRecord | undefined;

  constructor(private readonly file: string) {}

  readonly add = (record: SourceRecord): void => {
    const { file } = this;
    if (this.unread) usableValue(this.unread, exchangeKind, file);
    if (!this.header) {
      if (isObject(record.value) && !("format" in record.value)) throw this.notTranscripts();
      usableValue(record, runHeaderKind, file);
      this.header = exactValue(record) as RunHeader;
    } else if (record.value === undefined) {
      // A run that was killed may end in half a line. That reply is then missing, like those that never came.
      this.unread = record;
    } else {
      usableValue(record, exchangeKind, file);
      const exchange = exactValue(record) as Exchange;
      if (this.exchanges.has(exchange.id)) throw new InputError(`${file} holds ${show(exchange.id)} twice`);
      this.exchanges.set(exchange.id, exchange);
    }
  };

  finish(): Run {
    if (!this.header) throw this.notTranscripts();
    return { header: this.header, exchanges: [...this.exchanges.values()] };
  }

  private notTranscripts(): InputError {
    return new InputError(`${this.file} does not hold a probe's transcripts`, {
      hint: "Give the folder that a probe wrote.",
    });
  }
}
