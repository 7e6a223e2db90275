import type { Severity } from "../check/finding.js";
import { formatCount } from "../check/wording.js";
import { decideOutcome, type KindSummary, type Reporter, type ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { clip, describePlace } from "./wording.js";

/** Findings beyond these are counted, not shown. */
const SHOWN: Record<Severity, number> = { error: 200, warning: 100, info: 20 };
/** In characters. GitHub refuses a comment of more than 65,536, and a caller may add a line or two. */
const LONGEST_REPORT = 60_000;
const LONGEST_LIST = 8000;
const LONGEST_TEXT = 1000;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Marks of emphasis, code, links, tables, maths and headings; then what makes a bare address a link. */
const INLINE_MARKS = /[\\`*[\]|~$#]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\./gi;
const LIST_MARK = /^[-+]|(?<=^\d+)[.)]/;
/** GitHub finds mentions, e-mail addresses and issue numbers after it has undone escapes. */
const REFERENCE_MARKS = /@|#(?=\d)/g;
const WORD_JOINER = "\u2060";

/** For a job summary or a comment: the verdict first, then a table with the gravest findings at the top. */
export function markdownReporter({ write, strict = false }: ReporterOptions): Reporter {
  const rows: Record<Severity, { rule: string; line: string }[]> = { error: [], warning: [], info: [] };
  const hidden = new Map<string, number>();
  const hide = (rule: string): unknown => hidden.set(rule, (hidden.get(rule) ?? 0) + 1);

  return {
    finding(finding) {
      const { severity, rule, message } = finding;
      if (rows[severity].length >= SHOWN[severity]) hide(rule);
      else {
        const cells = [severity, describePlace(finding), rule, message].map(escapeMarkdown);
        rows[severity].push({ rule, line: `| ${cells.join(" | ")} |` });
      }
    },
    end(summary, conclusion = {}) {
      const { statement = "", notes = [] } = conclusion;
      const { status, word, counts, problems } = decideOutcome(summary, strict, conclusion);
      const opening = [
        `## Crossfoot: ${word.toLowerCase()}`,
        formatParagraph(statement),
        counts,
        formatItems(notes),
        formatSection("Not checked", problems),
      ];
      const closing = status === 0 ? (summary.kinds ?? []).map(formatCoverage) : [];
      const held = Object.values(rows).flat();
      // The list of what is not shown is made last, so room is kept for it.
      const room = LONGEST_REPORT - LONGEST_LIST - [...opening, ...closing].join("\n\n").length;
      const lines = takeFitting(
        held.map(({ line }) => line),
        room,
      );
      for (const { rule } of held.slice(lines.length)) hide(rule);
      const table =
        lines.length > 0 && ["| Severity | Where | Rule | Message |", "|---|---|---|---|", ...lines].join("\n");
      const more = [...hidden].map(([rule, count]) => `${rule}: ${formatCount(count, "more", "more")}`);
      const blocks = [...opening, table, formatSection("Not shown (`--format json` lists them all)", more), ...closing];
      write(`${blocks.filter(Boolean).join("\n\n")}\n`);
    },
  };
}

/** The first of `lines` that together take no more than `room` characters. */
function takeFitting(lines: readonly string[], room: number): string[] {
  return lines.filter((line) => (room -= line.length + 1) >= 0);
}

function formatCoverage({ title, records, checked, notChecked }: KindSummary): string {
  const texts = [`Checked: ${checked.join("; ")}`, ...notChecked.map((text) => `Not checked: ${text}`)];
  return formatSection(`${escapeMarkdown(title)} (${formatCount(records, "record")})`, texts);
}

function formatSection(heading: string, texts: readonly string[]): string {
  return texts.length === 0 ? "" : `### ${heading}\n\n${formatItems(texts)}`;
}

function formatItems(texts: readonly string[]): string {
  const lines = takeFitting(
    texts.map((text) => `- ${formatParagraph(text)}`),
    LONGEST_LIST,
  );
  const left = texts.length - lines.length;
  return [...lines, ...(left > 0 ? [`- and ${formatCount(left, "more", "more")}`] : [])].join("\n");
}

function formatParagraph(text: string): string {
  return escapeMarkdown(text).trimStart().replace(LIST_MARK, "\\$&");
}

function escapeMarkdown(text: string): string {
  return printable(clip(text, LONGEST_TEXT))
    .replace(REFERENCE_MARKS, `$&${WORD_JOINER}`)
    .replace(INLINE_MARKS, "\\$&")
    .replace(/[&<>]/g, (mark) => ENTITIES[mark] ?? mark);
}
