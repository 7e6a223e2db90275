import type { Finding, Place, Severity } from "../check/finding.js";
import { formatCount, show } from "../check/wording.js";
import {
  describeAsides,
  type Conclusion,
  decideOutcome,
  type Outcome,
  type Reporter,
  type ReporterOptions,
  STRICT_FAILURE,
  type Summary,
  describeCounts,
} from "./reporter.js";
import { printable, measureWidth } from "./terminal-text.js";
import { clip, describeBasis, describeLocation, joinPair, LONGEST_POINTER } from "./wording.js";

/** Findings of one rule beyond these are counted, not shown. */
const SHOWN_PER_RULE: Record<Severity, number> = { error: 20, warning: 10, info: 3 };
const STYLES = { error: "1;31", warning: "1;33", info: "1;36", good: "1;32", bold: "1", dim: "2" } as const;

type Style = keyof typeof STYLES;

/** Wraps text in the escape codes of a style. */
export type Paint = (style: Style, text: string) => string;

/** The report for people, laid out as a compiler's. */
export function textReporter({ write, rules = [], colour = false, strict = false }: ReporterOptions): Reporter {
  const paint: Paint = (style, text) => (colour ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
  const tallies = new Map<string, { count: number; severity: Severity }>();
  let fixable = 0;

  function finding(found: Finding): void {
    let tally = tallies.get(found.rule);
    if (!tally) tallies.set(found.rule, (tally = { count: 0, severity: found.severity }));
    if (found.fix !== undefined) fixable++;
    if (++tally.count > SHOWN_PER_RULE[tally.severity]) return;
    const rule = rules.find(({ id }) => id === found.rule);
    write(`${describeFinding(found, rule && describeBasis(rule), paint).join("\n")}\n\n`);
  }

  function end(summary: Summary, conclusion: Conclusion = {}): void {
    const lines: string[] = [];
    for (const [rule, { count, severity }] of tallies) {
      const hidden = count - SHOWN_PER_RULE[severity];
      if (hidden > 0)
        lines.push(
          `${paint(severity, `${severity}[${rule}]`)}: ${formatCount(hidden, "more", "more")} like those above`,
        );
    }
    if (lines.length > 0) lines.push("--format json lists them all.", "");
    const outcome = decideOutcome(summary, strict, conclusion);
    if (summary.errors === 0) lines.push(...describeCoverage(summary, paint));
    for (const note of conclusion.notes ?? []) lines.push(printable(note));
    lines.push(...describeEnding(summary, outcome, fixable, paint));
    // The verdict is the last thing that a person reads.
    if (conclusion.statement !== undefined) lines.push("", printable(conclusion.statement));
    write(`${lines.join("\n")}\n`);
  }

  return { finding, end };
}

/** One finding as lines of text. */
export function describeFinding(finding: Finding, basis?: string, paint: Paint = (_, text) => text): string[] {
  const { severity, rule, message, pointer, fix, related = [] } = finding;
  const lastLine = related.reduce((last, { line = 1 }) => Math.max(last, line), finding.line ?? 1);
  const margin = " ".repeat(String(lastLine).length);
  const lines: string[] = [];
  const addPlace = (place: Place, label: string): void => {
    const where = joinPair(describeLocation(place), "  ", label);
    if (where !== "") lines.push(`${margin}${paint("dim", "-->")} ${printable(where)}`);
  };
  const addExcerpt = ({ line, column, endColumn, excerpt }: Place, mark: string, style: Style): void => {
    if (line === undefined || column === undefined || !excerpt) return;
    const cut = (from: number, to?: number): string => printable(excerpt.text.slice(from, to).replaceAll("\t", "  "));
    const [start, lead] = [column - excerpt.column, excerpt.column > 1 ? "…" : ""];
    const indent = " ".repeat(lead.length + measureWidth(cut(0, start)));
    const marks = mark.repeat(Math.max(1, measureWidth(cut(start, (endColumn ?? column) - excerpt.column))));
    lines.push(`${paint("dim", `${String(line).padStart(margin.length)} |`)} ${lead}${cut(0)}`);
    lines.push(`${paint("dim", `${margin} |`)} ${indent}${paint(style, marks)}`);
  };
  const addNote = (text: string): unknown => lines.push(`${margin} ${paint("dim", "=")} ${printable(text)}`);

  const [isNote, said] = [severity === "info", printable(message)];
  lines.push(`${paint(severity, `${severity}[${rule}]`)}: ${isNote ? said : paint("bold", said)}`);
  addPlace(finding, isNote ? "" : clip(pointer, LONGEST_POINTER));
  if (isNote) return lines;
  addExcerpt(finding, "^", severity);
  for (const place of related) {
    addPlace({ file: finding.file, ...place }, place.message);
    addExcerpt(place, "-", "dim");
  }
  if (fix !== undefined) addNote(`fix: ${show(fix)}`);
  if (basis !== undefined) addNote(`basis: ${basis}`);
  return lines;
}

function describeCoverage({ kinds = [] }: Summary, paint: Paint): string[] {
  const block = (label: string, items: readonly string[]): string[] =>
    items.map((item, index) => `  ${paint("dim", (index === 0 ? label : "").padEnd(12))} ${item}`);
  return kinds.flatMap(({ title, records, checked, notChecked }) => [
    paint("bold", `${title} (${formatCount(records, "record")})`),
    ...block("checked", checked),
    ...block("not checked", notChecked),
    "",
  ]);
}

function describeEnding(
  summary: Summary,
  { status, failedByStrict }: Outcome,
  fixable: number,
  paint: Paint,
): string[] {
  const { warnings, problems = [] } = summary;
  const unchecked = problems.length > 0 ? `; ${formatCount(problems.length, "path")} could not be checked` : "";
  return [
    ...describeAsides(summary),
    paint(status > 0 ? "error" : warnings > 0 ? "warning" : "good", `${describeCounts(summary)}${unchecked}.`),
    ...(failedByStrict ? [STRICT_FAILURE] : []),
    ...(fixable > 0 && summary.fixed === undefined
      ? [`crossfoot check --fix rewrites ${formatCount(fixable, "figure")}.`]
      : []),
  ];
}
