export type Severity = "error" | "warning" | "info";

/** Where something stands in a file. Lines and columns count from 1; columns count UTF-16 units, as editors do. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  /** One past the last marked column, on `line`. */
  endColumn?: number;
  /** The source line, or the part of a long one that starts at `column`. Reporters for people show it. */
  excerpt?: { text: string; column: number };
}

/** A second place that a finding is about, such as the first of two equal keys. */
export interface RelatedPlace extends Place {
  message: string;
  pointer?: string;
}

/** One thing that a check has to say. Plain data: match it by `rule`. */
export interface Finding extends Place {
  /** The kind of the record, or `unknown`. */
  kind: string;
  rule: string;
  severity: Severity;
  /** A JSON Pointer within the record; for a missing key, the object that lacks it. */
  pointer: string;
  message: string;
  expected?: unknown;
  actual?: unknown;
  /** The value that `--fix` writes at `pointer`. Only derived figures have one. */
  fix?: Fix;
  /** Set when the key at `pointer` is at fault, not its value. */
  atKey?: true;
  related?: RelatedPlace[];
}

export type Fix = number | boolean | readonly number[];

/** What a rule says. The rule's id and severity and the record's kind are added for it. */
export type Remark = Pick<Finding, "pointer" | "message" | "expected" | "actual" | "fix" | "atKey">;

export const UNKNOWN_KIND = "unknown";

export function hasErrors(findings: readonly Finding[]): boolean {
  for (const finding of findings) if (finding.severity === "error") return true;
  return false;
}
