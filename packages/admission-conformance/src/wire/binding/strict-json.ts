import { type JsonObject, show } from "@crossfoot/core";
import { strictUtf8 } from "../../check/canonical/utf8.js";
import { attempt, type BindingFailure, Demands } from "./failure.js";

export const MOST_BYTES = 2 * 2 ** 20;
const MOST_LEVELS = 64;
const SPACE = /[ \t\r\n]*/y;
const WORD = /true|false|null/y;
const NUMBER = /NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const QUOTE_OR_ESCAPE = /"|\\[^]/g;

/** A file's bytes, or a text that stands for its UTF-8. */
export type Bytes = Uint8Array | string;

/**
 * Reads a JSON object as request binding demands: no duplicate key, fraction, exponent, unsafe integer or lone
 * surrogate, and at most 64 levels and 2 MiB. Two parsers cannot disagree about what passes.
 *
 * @example
 * parseStrictJson('{"a": 1, "a": 2}', "original").failure?.cause; // "DUPLICATE_JSON_KEY"
 */
export function parseStrictJson(
  bytes: Bytes,
  source: BindingFailure["source"],
): { value: JsonObject; failure?: undefined } | { failure: BindingFailure } {
  return attempt(() => strictObject(bytes, new Demands(source)));
}

export function strictObject(content: Bytes, demands: Demands): JsonObject {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (bytes.length > MOST_BYTES) demands.fail("ARTIFACT_TOO_LARGE", { pointer: "", message: "it is over 2 MiB" });
  const text = strictUtf8(bytes) ?? demands.fail("INVALID_JSON", { pointer: "", message: "it is not UTF-8" });
  new Scanner(text, demands).document();
  return demands.object("", JSON.parse(text));
}

/** VATE names the first breach in the order of the text, which `JSON.parse` cannot tell. */
class Scanner {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly demands: Demands,
  ) {}

  document(): void {
    this.value(0);
    this.match(SPACE);
    if (this.at < this.text.length) this.broken();
  }

  private value(level: number): void {
    if (level > MOST_LEVELS) this.fail("JSON_DEPTH_EXCEEDED", `values are nested over ${MOST_LEVELS} levels deep`);
    if (this.skip("{")) this.members(level + 1);
    else if (this.skip("[")) this.list("]", () => this.value(level + 1));
    else if (this.text[this.at] === '"') this.string();
    else if (this.match(WORD) === undefined) this.number();
  }

  private members(level: number): void {
    const keys = new Set<string>();
    this.list("}", () => {
      const key = this.string();
      if (!this.skip(":")) this.broken();
      this.value(level);
      if (keys.size === keys.add(key).size) this.fail("DUPLICATE_JSON_KEY", `the key ${show(key)} is given twice`);
    });
  }

  private list(end: string, item: () => void): void {
    if (this.skip(end)) return;
    do item();
    while (this.skip(","));
    if (!this.skip(end)) this.broken();
  }

  private string(): string {
    if (!this.skip('"')) this.broken();
    const start = this.at - 1;
    QUOTE_OR_ESCAPE.lastIndex = this.at;
    while (QUOTE_OR_ESCAPE.exec(this.text)?.[0].length === 2);
    let value: string;
    try {
      value = JSON.parse(this.text.slice(start, QUOTE_OR_ESCAPE.lastIndex)) as string;
    } catch {
      this.broken();
    }
    this.at = QUOTE_OR_ESCAPE.lastIndex;
    if (/\p{Surrogate}/u.test(value)) this.fail("INVALID_UNICODE", "a string has half of a surrogate pair");
    return value;
  }

  private number(): void {
    const token = this.match(NUMBER) ?? this.broken();
    if (!/^-?\d+$/.test(token)) this.fail("UNSUPPORTED_JSON_NUMBER", "a number is not an integer; write it in quotes");
    if (!Number.isSafeInteger(Number(token))) this.fail("UNSAFE_JSON_INTEGER", "an integer is beyond 2^53 - 1");
  }

  private skip(mark: string): boolean {
    this.match(SPACE);
    if (this.text[this.at] !== mark) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const token = pattern.exec(this.text)?.[0];
    this.at += token?.length ?? 0;
    return token;
  }

  private broken(): never {
    return this.fail("INVALID_JSON", "it is not valid JSON");
  }

  private fail(cause: string, message: string): never {
    return this.demands.fail(cause, { pointer: "", message: `${message}, at position ${this.at}` });
  }
}
