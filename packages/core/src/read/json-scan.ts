import { limit, syntax } from "../check/core-rules.js";
import type { Finding } from "../check/finding.js";
import { pointerTo } from "../check/json.js";
import { LIMITS } from "../check/limits.js";
import type { RuleInfo } from "../check/rule.js";
import { show } from "../check/wording.js";
import { skipSpace, readString } from "./json-skip.js";
import { SourceText, type Span } from "./source.js";
import { describeDuplicateKey, describeInfiniteNumber, createTextFault, TOO_DEEP } from "./text-faults.js";

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD = /true|false|null/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
// eslint-disable-next-line no-control-regex -- JSON forbids these in a string
const PLAIN_RUN = /[^"\\\u0000-\u001f]*/y;

export type Scan = { valid: true; end: number; faults: Finding[] } | { valid: false; at: number; fault: Finding };

/** Reads one JSON value the slow way, to say what `JSON.parse` cannot: why it is broken, or which keys repeat. */
export function scanJson(source: SourceText, start: number): Scan {
  const scanner = new Scanner(source, start);
  scanner.value();
  const { at, fault, faults } = scanner;
  return fault ? { valid: false, at, fault } : { valid: true, end: at, faults };
}

/** Is told of a text's parts in their order, each with the offset reached. It may throw to end the scan. */
export interface JsonObserver {
  /** Before each value. The outermost has the depth 0. */
  value?(depth: number, at: number): void;
  /** Keys too, with their escapes undone. */
  string?(text: string, at: number): void;
  number?(token: string, at: number): void;
  /** After the value of a key that its object already has. */
  duplicateKey?(key: string, at: number): void;
}

/** For a profile of JSON that names the first breach of its own rules. Gives the offset of a syntax error, if any. */
export function observeJson(text: string, observer: JsonObserver): number | undefined {
  const scanner = new Scanner(new SourceText(text), 0, observer);
  if (!scanner.value()) return scanner.at;
  const end = skipSpace(text, scanner.at);
  return end < text.length ? end : undefined;
}

/** Each method returns false once `fault` is set. */
class Scanner {
  fault: Finding | undefined;
  readonly faults: Finding[] = [];
  private readonly path: (string | number)[] = [];
  private readonly text: string;

  constructor(
    private readonly source: SourceText,
    public at: number,
    private readonly observer?: JsonObserver,
  ) {
    this.text = source.text;
  }

  value(): boolean {
    this.observer?.value?.(this.path.length, this.at);
    const first = this.next();
    if (first === '"') return this.string();
    if (first !== "{" && first !== "[") return this.take(WORD) || this.number();
    if (this.path.length >= LIMITS.nesting) {
      this.path.length = 0;
      return this.fail(`this record is ${TOO_DEEP}`, this.at, limit);
    }
    const seen = first === "{" ? new Map<string, Span>() : undefined;
    const close = seen ? "}" : "]";
    this.at++;
    for (let index = 0; this.next() !== close; index++) {
      if (index > 0 && !this.comma(close)) return false;
      const keysBefore = seen?.size;
      if (!seen) this.path.push(index);
      else if (!this.key(seen)) return false;
      if (!this.value()) return false;
      const key = this.path.pop();
      if (seen && seen.size === keysBefore) this.observer?.duplicateKey?.(String(key), this.at);
    }
    this.at++;
    return true;
  }

  private comma(close: string): boolean {
    if (this.next() !== ",") {
      const missing = /["{[\d]/.test(this.text.charAt(this.at));
      return missing ? this.fail("a comma is missing before this") : this.expected(`a comma or ${close}`);
    }
    const comma = this.at++;
    if (this.next() === close) return this.fail(TRAILING_COMMA, comma);
    // In an array, 0,5 is two valid numbers; 0,05 is not.
    const splitNumber = close === "}" ? /^\d,\d/ : /^\d,0\d/;
    return !splitNumber.test(this.text.slice(comma - 1, comma + 3)) || this.fail(DECIMAL_COMMA, comma);
  }

  private key(seen: Map<string, Span>): boolean {
    if (this.next() !== '"') return this.expected("a key in double quotes");
    const start = this.at;
    if (!this.string()) return false;
    const span = { start, end: this.at };
    const key = readString(this.text, start, this.at);
    this.path.push(key);
    const first = seen.get(key);
    if (first) this.note(() => describeDuplicateKey(key, this.source, first, span, this.pointer()));
    else seen.set(key, span);
    if (this.next() !== ":") return this.expected("a colon after the key");
    this.at++;
    return true;
  }

  private string(): boolean {
    const start = this.at++;
    do this.take(PLAIN_RUN);
    while (this.take(ESCAPE));
    const stop = this.text.charAt(this.at);
    if (stop === '"') {
      this.at++;
      this.observer?.string?.(readString(this.text, start, this.at), this.at);
      return true;
    }
    if (stop === "") return this.fail(CUT_SHORT);
    if (stop === "\\") return this.fail("this is no JSON escape; write a backslash as \\\\");
    if (stop !== "\n" && stop !== "\r") return this.fail("a control character or tab in a string must be escaped");
    const curly = this.text.slice(start, this.at).search(/[\u201c\u201d]/);
    if (curly >= 0) return this.fail(unexpected(this.text, start + curly, "a quote"), start + curly);
    return this.fail("this string is not closed on its line; add the quote, or write the line break as \\n", start);
  }

  private number(): boolean {
    const start = this.at;
    if (!this.take(NUMBER)) {
      const bare = /^[+.]\d/.test(this.text.slice(start, start + 2));
      return bare ? this.fail("a JSON number starts with a digit or a minus, as in 0.5") : this.expected("a value");
    }
    this.observer?.number?.(this.text.slice(start, this.at), this.at);
    if (/[\d.eE-]/.test(this.text.charAt(this.at))) {
      return this.fail("this is no JSON number; if it is a version, a date or an id, put it in quotes", start);
    }
    const span = { start, end: this.at };
    const finite = Number.isFinite(Number(this.text.slice(start, this.at)));
    if (!finite) this.note(() => describeInfiniteNumber(this.source, span, this.pointer()));
    return true;
  }

  private next(): string {
    this.at = skipSpace(this.text, this.at);
    return this.text.charAt(this.at);
  }

  private take(token: RegExp): boolean {
    token.lastIndex = this.at;
    if (!token.test(this.text)) return false;
    this.at = token.lastIndex;
    return true;
  }

  private pointer(): string {
    return this.path.reduce<string>(pointerTo, "");
  }

  private note(fault: () => Finding): void {
    if (this.faults.length < LIMITS.faultsPerRecord) this.faults.push(fault());
  }

  private expected(wanted: string): false {
    return this.fail(unexpected(this.text, this.at, wanted));
  }

  private fail(message: string, at: number = this.at, rule: RuleInfo = syntax): false {
    // The end of the text is shown after its last character, not on an empty line.
    const start = at < this.text.length ? at : this.text.trimEnd().length;
    this.fault = createTextFault(rule, message, this.source, { start, end: start + 1 }, this.pointer());
    return false;
  }
}

// As literals, these would have V8 load its Unicode tables at every start.
const FIRST_WORD = String.raw`^[\p{L}\p{N}_]+|^.`;
const INVISIBLE = String.raw`[\p{C}\p{Z}]`;

export const FENCE = "a Markdown code fence is not part of the data; remove the ``` lines and any text around them";
export const NOT_DATA = "this is neither JSON nor YAML; if there is text before the record, remove it";
const CUT_SHORT = "the text ends in the middle of a record; it was cut short, or a closing bracket is missing";
export const TRAILING_COMMA = "JSON allows no trailing comma; remove it";
const DECIMAL_COMMA = "this looks like a decimal comma; JSON numbers take a decimal point";

/** What people and programs put in JSON that does not belong there, by how it starts. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^(\/\/|\/\*|#)/, "JSON allows no comments; remove this one"],
  [/^(```|~~~)/, FENCE],
  [/^'/, 'JSON takes double quotes ("), not single quotes'],
  [
    /^[\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb]/,
    'JSON takes straight quotes ("), not the curly quotes that word processors put in',
  ],
  [/^[+-]?(NaN|Inf(inity)?)\b/i, "NaN and Infinity are not JSON numbers; look for a division by zero at their source"],
  [/^(True|False|TRUE|FALSE|NULL|Null)\b/, "JSON writes true, false and null in lower case"],
  [/^(None|undefined|nil)\b/, "JSON writes a missing value as null"],
  [/^(\.\.\.|\u2026)/, "an ellipsis stands where data should be; the record was abridged"],
  [/^(<{7}|={7}|>{7})/, "this is a marker of an unresolved merge conflict"],
  [/^%/, "JSON numbers take no percent sign; write a fraction"],
  [/^[\u2212\u2013]/, "this is a typographic minus; JSON takes a hyphen (-)"],
  [/^\u00a0/, "this is a non-breaking space (U+00A0); replace it with a plain space"],
  [/^\ufeff/, "this is a byte order mark (U+FEFF) in the middle of the text; remove it"],
];

/** Says why the text at `at` is not `wanted`, naming the slip where it is a known one. */
export function unexpected(text: string, at: number, wanted: string): string {
  if (at >= text.length) return CUT_SHORT;
  const ahead = text.slice(at, at + 40);
  const slip = SLIPS.find(([start]) => start.test(ahead));
  if (slip) return slip[1];
  const found = new RegExp(FIRST_WORD, "su").exec(ahead)?.[0] ?? "";
  const code = (found.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return `expected ${wanted}, found ${new RegExp(INVISIBLE, "u").test(found) ? `the invisible character U+${code}` : show(found)}`;
}
