// Turns findings and fixes into CodeMirror's ranges, marks and changes.
import type { Diagnostic } from "@codemirror/lint";
import type { ChangeSpec, Text } from "@codemirror/state";
import type { Finding, Place } from "@crossfoot/core";
import { printable } from "@crossfoot/core/report";

export function toRange(
  { line = 1, column = 1, endColumn = column + 1 }: Place,
  text: Text,
): { from: number; to: number } {
  const { from, to } = text.line(Math.min(line, text.lines));
  return { from: Math.min(from + column - 1, to), to: Math.min(from + endColumn - 1, to) };
}

/** A wrong value is selected, to be typed over. Where something is to be added, typing must delete nothing. */
export function toSelection(place: Place & Partial<Finding>, text: Text): { from: number; to: number } {
  const { from, to } = toRange(place, text);
  if (place.message?.startsWith("a comma is missing")) {
    const afterValue = text.sliceString(0, from).trimEnd().length;
    return { from: afterValue, to: afterValue };
  }
  return place.rule === "core/syntax" || place.rule === "core/missing-key" ? { from, to: from } : { from, to };
}

/** Notes are not marked: they say nothing against the text. */
export function toDiagnostics(findings: readonly Finding[], text: Text): Diagnostic[] {
  return findings
    .filter(({ severity, line }) => severity !== "info" && line !== undefined)
    .map((finding) => ({
      ...toRange(finding, text),
      severity: finding.severity,
      source: finding.rule,
      message: printable(finding.message),
    }));
}

export function findSmallestChange(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
