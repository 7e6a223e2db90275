import {
  type CheckResult,
  formatCount,
  type Finding,
  type JsonObject,
  type JsonSchema,
  type Severity,
} from "@crossfoot/core";
import { type KindSummary, toPlainFinding } from "@crossfoot/core/report";
import { kinds } from "../standards.js";

// An answer goes into a model's context, so its size must not follow the input's.
const MOST_FINDINGS = 50;
const LONGEST_FIELD = 1000;

/** The answer is plain long before, and a message may hold millions of values that are no records. */
const MOST_FAILED = 100_000;

const count: JsonSchema = { type: "integer" };
const text: JsonSchema = { type: "string" };

export const REPORT_PROPERTIES: Record<string, JsonSchema> = {
  ok: { type: "boolean", description: "True if there are no errors." },
  summary: {
    type: "object",
    properties: {
      records: count,
      errors: count,
      warnings: count,
      omitted: { ...count, description: `Findings left out, past the ${MOST_FINDINGS} gravest.` },
      kinds: { type: "array", items: { type: "object" }, description: "What was checked, and what cannot be." },
    },
    required: ["records", "errors", "warnings"],
  },
  findings: {
    type: "array",
    items: {
      type: "object",
      properties: {
        kind: text,
        rule: text,
        severity: { type: "string", enum: ["error", "warning", "info"] },
        pointer: { ...text, description: "A JSON Pointer within the record." },
        message: text,
        line: count,
        column: count,
        index: { ...count, description: "Which record of an array, from 0." },
        fix: { description: "The right value of a derived figure, to write at the pointer." },
      },
      required: ["kind", "rule", "severity", "pointer", "message"],
    },
  },
};

/** Counts every finding, and keeps the gravest. */
export class Tally {
  records = 0;
  private failed = 0;
  private readonly byKind = new Map<string, number>();
  private readonly counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  private readonly kept: Record<Severity, JsonObject[]> = { error: [], warning: [], info: [] };

  get empty(): boolean {
    return this.records === 0 && this.counts.error === 0;
  }

  /** Whether so many records have failed that the rest is not checked. */
  get full(): boolean {
    return this.failed >= MOST_FAILED;
  }

  add({ ok, kind, value, findings }: CheckResult, index?: number, more?: readonly Finding[]): void {
    if (value !== undefined) {
      this.records++;
      this.byKind.set(kind, (this.byKind.get(kind) ?? 0) + 1);
    }
    this.addFindings(more ? [...findings, ...more] : findings, index);
    if (ok || ++this.failed < MOST_FAILED) return;
    const message = `${formatCount(MOST_FAILED, "record")} have errors, which is the limit; any after them were not checked`;
    this.counts.error++;
    this.kept.error.unshift({ kind: "unknown", rule: "core/limit", severity: "error", pointer: "", message });
  }

  addFindings(findings: readonly Finding[], index?: number): void {
    for (const finding of findings) {
      if (++this.counts[finding.severity] > MOST_FINDINGS) continue;
      this.kept[finding.severity].push(limitSize({ index, ...toPlainFinding(finding) }));
    }
  }

  /** Shaped as `--format json` is. */
  report(): JsonObject {
    const { error: errors, warning: warnings, info: notes } = this.counts;
    const findings = [...this.kept.error, ...this.kept.warning, ...this.kept.info].slice(0, MOST_FINDINGS);
    const omitted = errors + warnings + notes - findings.length;
    const summary = { files: 0, records: this.records, errors, warnings, ...(omitted > 0 && { omitted }) };
    return { ok: errors === 0, summary: { ...summary, kinds: this.summarizeKinds() }, findings };
  }

  private summarizeKinds(): KindSummary[] {
    return kinds
      .filter(({ id }) => this.byKind.has(id))
      .map(({ id, title, checked, notChecked }) => ({
        kind: id,
        title,
        records: this.byKind.get(id) ?? 0,
        checked,
        notChecked,
      }));
  }
}

/** A long text is cut. A long value is left out, since a part of it would be another value. */
function limitSize(finding: JsonObject): JsonObject {
  const fields = Object.entries(finding).flatMap(([name, value]): [string, unknown][] => {
    if (value === undefined) return [];
    if (JSON.stringify(value).length <= LONGEST_FIELD) return [[name, value]];
    const isText = typeof value === "string" && (name === "pointer" || name === "message");
    return isText ? [[name, `${value.slice(0, LONGEST_FIELD)}…`]] : [];
  });
  return Object.fromEntries(fields);
}
