import type { Finding, Remark, Severity } from "./finding.js";

/** What a rule rests on. Our own judgement is never an error, and the type holds us to that. */
export type Grounds =
  | { basis: "schema" | "standard" | "arithmetic"; severity: Severity }
  | { basis: "judgement"; severity: Exclude<Severity, "error"> };

export type Basis = Grounds["basis"];

/** All that is said of a rule: `crossfoot explain` and the rule reference are made from it. */
export type RuleInfo = Grounds & {
  /** `standard/name`, in kebab case. Users put it in their config, so it never changes. */
  id: string;
  /** One line that states what must hold. */
  summary: string;
  /** Why it matters and how to fix it, in a short paragraph. */
  explanation: string;
  /** The section or requirement, such as "SovereignBench R5". */
  citation?: string;
  /** Whether its findings carry a `fix`. */
  fixable?: boolean;
};

export interface RuleContext {
  report(remark: Remark): void;
  /** What earlier rules found in this record, so that a rule can keep quiet about a mistake already named. */
  readonly findings: readonly Finding[];
  /** Milliseconds since the epoch: the caller's `now`, or else the clock. */
  now(): number;
  /** What the caller passed as `parameters`. */
  readonly parameters: Readonly<Record<string, unknown>> | undefined;
}

/** A rule over one record. It sees only records whose shape is right. */
export type Rule<T> = RuleInfo & { check(record: T, context: RuleContext): void };

/** The finding that `rule` gives for `remark`. For checks that run outside a kind, such as those across records. */
export function findingOf(rule: Pick<RuleInfo, "id" | "severity">, kind: string, remark: Remark): Finding {
  // Field by field, which is several times faster than a spread. Clean records have notes too.
  const { pointer, message, expected, actual, fix, atKey } = remark;
  const finding: Finding = { kind, rule: rule.id, severity: rule.severity, pointer, message };
  if (expected !== undefined) finding.expected = expected;
  if (actual !== undefined) finding.actual = actual;
  if (fix !== undefined) finding.fix = fix;
  if (atKey) finding.atKey = atKey;
  return finding;
}

/** A finding about one of many records. `record` is its number as given to `add`. */
export interface CrossFinding extends Finding {
  /** Absent for a finding about the whole, such as a count of unchecked links. */
  record?: number;
  /** The other records that it is about. They become `related` places. */
  others?: { record: number; pointer: string; message: string }[];
}

/**
 * Rules over many records, such as a ledger's. Records stream in and are not kept for it, so it holds only what it
 * needs; places are looked up afterwards, for findings alone.
 */
export interface CrossCheck {
  /** Rules of single records that it judges better itself. Their findings are dropped, so that none comes twice. */
  readonly replaces?: readonly string[];
  /**
   * Called for each record of a known kind, in reading order. If `wellFormed` is false the value has faults of shape,
   * which are already reported: it comes so that links to it are not reported as broken too.
   */
  add(record: number, kind: string, value: unknown, wellFormed: boolean): void;
  finish(): Iterable<CrossFinding>;
}
