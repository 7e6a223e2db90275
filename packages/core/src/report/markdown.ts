import type { Severity } from "../finding.js";
import { countOf } from "../wording.js";
import { outcomeOf } from "./outcome.js";
import { clipped, whereOf } from "./places.js";
import type { KindSummary, Reporter, ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";

/** Findings beyond these are counted, not shown, so that the report fits a job summary. */
const SHOWN: Record<Severity, number> = { error: 200, warning: 100, info: 20 };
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
  const rows: Record<Severity, string[]> = { error: [], warning: [], info: [] };
  const hidden = new Map<string, number>();

  return {
    finding(finding) {
      const { severity, rule, message } = finding;
      if (rows[severity].length >= SHOWN[severity]) hidden.set(rule, (hidden.get(rule) ?? 0) + 1);
      else rows[severity].push(`| ${[severity, whereOf(finding), rule, message].map(markdownText).join(" | ")} |`);
    },
    end(summary, { notes = [] } = {}) {
      const { status, word, verdict, problems } = outcomeOf(summary, strict);
      const table = Object.values(rows).flat();
      const more = [...hidden].map(([rule, count]) => `${rule}: ${countOf(count, "more", "more")}`);
      const blocks = [
        [`## Crossfoot: ${word.toLowerCase()}`],
        [verdict],
        notes.map(item),
        ...list("Not checked", problems),
        table.length > 0 ? ["| Severity | Where | Rule | Message |", "|---|---|---|---|", ...table] : [],
        ...list("Not shown (`--format json` lists them all)", more),
        ...(status === 0 ? (summary.kinds ?? []).flatMap(coverage) : []),
      ];
      write(`${blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n")}\n`);
    },
  };
}

function coverage({ title, records, checked, notChecked }: KindSummary): string[][] {
  const items = [`Checked: ${checked.join("; ")}`, ...notChecked.map((text) => `Not checked: ${text}`)];
  return list(`${markdownText(title)} (${countOf(records, "record")})`, items);
}

function list(heading: string, items: readonly string[]): string[][] {
  return items.length === 0 ? [] : [[`### ${heading}`], items.map(item)];
}

function item(text: string): string {
  return `- ${markdownText(text).trimStart().replace(LIST_MARK, "\\$&")}`;
}

function markdownText(text: string): string {
  return printable(clipped(text, LONGEST_TEXT))
    .replace(REFERENCE_MARKS, `$&${WORD_JOINER}`)
    .replace(INLINE_MARKS, "\\$&")
    .replace(/[&<>]/g, (mark) => ENTITIES[mark] ?? mark);
}
