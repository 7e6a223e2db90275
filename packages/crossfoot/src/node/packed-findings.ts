// Findings cross between threads as JSON, which is far cheaper than cloning them. Some kinds have the same notes on
// every record, so a note that is like an earlier one crosses as what differs.
import type { Finding } from "@crossfoot/core";

type Repeat = [earlier: number, line: number | undefined, message?: string, actual?: unknown];

export function packFindings(findings: readonly Finding[]): string {
  const latest = new Map<string, number>();
  const packed = findings.map((finding, index): Finding | Repeat => {
    const { rule, line, message, actual } = finding;
    const earlier = latest.get(rule);
    const model = earlier === undefined ? undefined : findings[earlier];
    latest.set(rule, index);
    if (earlier === undefined || !model || !areLikeNotes(model, finding)) return finding;
    if (message === model.message && actual === model.actual) return [earlier, line];
    return actual === undefined ? finding : [earlier, line, message, actual];
  });
  return JSON.stringify(packed);
}

/** In JSON Lines a note's place is its line alone. */
function areLikeNotes(a: Finding, b: Finding): boolean {
  const isBareNote = ({ severity, expected, fix, atKey }: Finding): boolean =>
    severity === "info" && expected === undefined && fix === undefined && !atKey;
  return isBareNote(a) && isBareNote(b) && a.kind === b.kind && a.pointer === b.pointer;
}

export function unpackFindings(json: string): Finding[] {
  const findings: Finding[] = [];
  for (const item of JSON.parse(json) as (Finding | Repeat)[]) {
    findings.push(Array.isArray(item) ? expandRepeat(item, findings) : item);
  }
  return findings;
}

function expandRepeat([earlier, line, message, actual]: Repeat, findings: readonly Finding[]): Finding {
  const finding = { ...findings[earlier] } as Finding;
  finding.line = line;
  if (message === undefined) return finding;
  finding.message = message;
  finding.actual = actual;
  return finding;
}
