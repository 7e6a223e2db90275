import type { Finding, RelatedPlace } from "../check/finding.js";
import type { Reporter, ReporterOptions } from "./reporter.js";
import { printable } from "./terminal-text.js";
import { rememberFew } from "./wording.js";

/** One JSON object. The findings come first, one to a line, since the summary is known only after them. */
export function jsonReporter({ write }: ReporterOptions): Reporter {
  const opening = '{\n  "findings": [';
  const quoteName = rememberFew(toJson);
  const lastNotes = new Map<string, { note: Finding; json: string }>();
  let empty = true;

  /** `join` makes one string of it, which is quicker to write again than a tree of small ones. */
  function formatWords({ kind, rule, severity, pointer, message }: Finding): string {
    const what = `"kind":${quoteName(kind)},"rule":${quoteName(rule)},"severity":"${severity}"`;
    return [what, `"pointer":${quoteName(pointer)}`, `"message":${toJson(message)}`].join();
  }

  /** Some kinds have the same note on every record. */
  function formatNote(note: Finding): string {
    const { kind, rule, pointer, message } = note;
    const last = lastNotes.get(rule);
    if (last?.note.message === message && last.note.pointer === pointer && last.note.kind === kind) return last.json;
    const json = formatWords(note);
    lastNotes.set(rule, { note, json });
    return json;
  }

  return {
    // The JSON of `toPlainFinding`, which takes half as long again through `JSON.stringify`.
    finding(finding) {
      const { file, line, column, endColumn, severity, expected, actual, fix } = finding;
      const where = file === undefined ? "" : `"file":${quoteName(file)},`;
      const numbers = leadWith("line", line) + leadWith("column", column) + leadWith("endColumn", endColumn);
      const words = severity === "info" ? formatNote(finding) : formatWords(finding);
      const values = addField("expected", expected) + addField("actual", actual) + addField("fix", fix);
      write(
        `${empty ? opening : ","}\n    {${where}${numbers}${words}${values}${addField("related", plainRelated(finding))}}`,
      );
      empty = false;
    },
    end(summary, { data, statement, notes } = {}) {
      const rest = JSON.stringify({ summary, ...data, statement, notes }, null, 2)
        .split("\n")
        .slice(1)
        .map(printable);
      write(`${empty ? opening : "\n  "}],\n${rest.join("\n")}\n`);
    },
  };
}

/** Safe in a terminal, and still the same JSON, since the escapes are its own. */
export function toJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

/** A field that follows another, or nothing if it has no value. */
export function addField(key: string, value: unknown): string {
  if (Number.isFinite(value)) return `,"${key}":${String(value)}`;
  const json = value === undefined ? undefined : (JSON.stringify(value) as string | undefined);
  return json === undefined ? "" : `,"${key}":${printable(json)}`;
}

function leadWith(key: string, count: number | undefined): string {
  return count === undefined ? "" : `"${key}":${count},`;
}

/** A finding as machine formats give it: in a fixed order, and without the source lines. */
export function toPlainFinding(finding: Finding): Finding {
  const { file, line, column, endColumn, kind, rule, severity, pointer, message, expected, actual, fix } = finding;
  const related = plainRelated(finding);
  return { file, line, column, endColumn, kind, rule, severity, pointer, message, expected, actual, fix, related };
}

function plainRelated({ file, related }: Finding): RelatedPlace[] | undefined {
  return related?.map((place) => ({ file, ...place, excerpt: undefined }));
}
