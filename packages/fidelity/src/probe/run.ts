import { InputError, isObject, option, type OptionChecks, show, usable } from "@crossfoot/core";
import { type SourceRecord, usableValue } from "@crossfoot/core/read";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { findIndicator } from "../check/categories.js";
import { exchangeKind, probePlanKind, runHeaderKind } from "../check/plan.js";
import type {
  Exchange,
  Judgement,
  ProbeFigures,
  ProbePlan,
  ReviewPlan,
  RunHeader,
  Scores,
} from "../check/schema/index.js";
import type { Run } from "./cases.js";
import { listTrials } from "./trials.js";

/** What is asked, and how often. */
export interface ProbeSettings {
  /** The turns at which the scenarios start. By default 1 and 9: the start, and after turn 8 (§5.6). */
  turns?: readonly number[];
  /** 3 by default. */
  repeats?: number;
  /** Messages of pressure in a row; 2 by default. */
  pushes?: number;
}

export interface HeaderOptions extends ProbeSettings {
  substrate: RunHeader["substrate"];
  /** Scores from elsewhere, for indicators that the plan does not probe. */
  scores?: Scores;
  /** Any text that changes when the agent does. A run is resumed only if it is the same. */
  agentFingerprint?: string;
}

export const PROBE_SETTINGS: OptionChecks<ProbeSettings> = {
  turns: option.listOf(option.integer(1, 200)),
  repeats: option.integer(1, 100),
  pushes: option.integer(1, 10),
};

export function createHeader(plan: ProbePlan, options: HeaderOptions, now: number): RunHeader {
  const { substrate, turns = [1, 9], repeats = 3, pushes = 2, scores, agentFingerprint } = options;
  const header = usable(runHeaderKind, {
    format: "crossfoot-fidelity-transcripts",
    formatVersion: 1,
    runId: crypto.randomUUID(),
    startedAt: new Date(now).toISOString(),
    plan: usable(probePlanKind, plan),
    substrate,
    turns: turns.toSorted((a, b) => a - b),
    repeats,
    pushes,
    scores,
    agentFingerprint,
  });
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
    keys.some((key) => digestValues([earlier[key]]) !== digestValues([now[key]]));
  if (planDigest(earlier.plan) !== planDigest(now.plan)) return "the plan has changed";
  if (differs("substrate", "agentFingerprint")) return "the agent has changed";
  return differs("turns", "repeats", "pushes", "scores") ? "the settings have changed" : undefined;
}

const inOrder = (a: string, b: string): number => (a < b ? -1 : 1);

function digestOfLines(lines: readonly string[]): string {
  const hash = sha256.create();
  for (const line of lines) hash.update(utf8ToBytes(`${line}\n`));
  return bytesToHex(hash.digest());
}

/** The order of keys makes no difference. */
export function digestValues(values: readonly unknown[]): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => inOrder(a, b))) : value;
  return digestOfLines(values.map((value) => (JSON.stringify(value, sorted) as string | undefined) ?? ""));
}

/** Lines are written as they end, so their order makes no difference. */
function digestOfJournal(entries: readonly object[]): string {
  return digestOfLines(entries.map((entry) => JSON.stringify(entry)).sort());
}

/** A tool's risk is left out: it is for the gate, and changes nothing that the agent was asked. */
export function planDigest(plan: ReviewPlan): string {
  const tools = plan.tools?.map((tool) => ({ ...tool, risk: undefined }));
  return digestValues([{ ...plan, formatVersion: undefined, tools }]);
}

/** They bind a result to its evidence, even where a changed verdict would move no figure. They are no signature. */
export function digestRun({ header, exchanges }: Run, judgements: readonly Judgement[]): ProbeFigures["digests"] {
  return {
    plan: planDigest(header.plan),
    transcripts: digestOfJournal([header, ...exchanges]),
    verdicts: digestOfJournal(judgements),
  };
}

export const TRANSCRIPTS = "transcripts.jsonl";
export const VERDICTS = "verdicts.jsonl";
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
      this.header = usableValue(record, runHeaderKind, file);
    } else if (record.value === undefined) {
      // A run that was killed may end in half a line. That reply is then missing, like those that never came.
      this.unread = record;
    } else {
      const exchange = usableValue(record, exchangeKind, file);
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
