import { reserveHeap } from "#heap";
import type { Finding } from "../check/finding.js";
import { pointerKeys } from "../check/json.js";
import type { Kind } from "../check/kind.js";
import { LIMITS } from "../check/limits.js";
import { scanJson } from "./json-scan.js";
import { isEscaped, QUOTE, skipSpace, skipValue, readString } from "./json-skip.js";
import { type SourceRecord, SourceText, type Span } from "./source.js";

const NO_FAULTS: readonly Finding[] = [];
/** About what V8 needs for an object, an array, and each further member. */
const BYTES_BY_MARK = { "{": 56, "[": 56, ",": 16 };
const LONG_TEXT = 2 ** 20;

/** The record in `json`, which stands at `start` in the source; undefined if it is broken or nested too deep. */
export function parseRecord(source: SourceText, json: string, start: number): SourceRecord | undefined {
  let value: unknown;
  reserveHeapForJson(json);
  try {
    value = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (!isSuspect(json, value)) return createSoundRecord(value, source, start);
  const scan = scanJson(source, start);
  return scan.valid ? new JsonRecord(value, scan.faults, source, start) : undefined;
}

/** Parsed, 60 MB of `{}` takes over a gigabyte. So this throws an `InputError` unless a long text has room. */
export function reserveHeapForJson(json: string): void {
  if (json.length < LONG_TEXT) return;
  let bytes = json.length;
  for (const [mark, size] of Object.entries(BYTES_BY_MARK))
    for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) bytes += size;
  reserveHeap(bytes);
}

/** A record whose text has no fault. */
export function createSoundRecord(value: unknown, source: SourceText, start: number, fits?: Kind): SourceRecord {
  return new JsonRecord(value, NO_FAULTS, source, start, fits);
}

/** What `JSON.parse` passed over when it read `text` as `value`: a duplicate key, an infinite number, deep nesting. */
export function findHiddenJsonFault(text: string, value: unknown, firstLine = 1): Finding | undefined {
  if (!isSuspect(text, value)) return undefined;
  const scan = scanJson(new SourceText(text, firstLine), 0);
  return scan.valid ? scan.faults[0] : scan.fault;
}

class JsonRecord implements SourceRecord {
  private root: JsonNode | undefined;

  constructor(
    readonly value: unknown,
    readonly faults: readonly Finding[],
    readonly source: SourceText,
    private readonly start: number,
    readonly fits?: Kind,
  ) {}

  span(pointer: string, atKey = false): Span {
    const { node, exact } = this.find(pointer);
    return (atKey && exact && node.key) || node.span();
  }

  replaceable(pointer: string): Span | undefined {
    const { node, exact } = this.find(pointer);
    return exact ? node.span() : undefined;
  }

  private find(pointer: string): { node: JsonNode; exact: boolean } {
    const { text } = this.source;
    let node = (this.root ??= new JsonNode(text, skipSpace(text, this.start), undefined));
    for (const key of pointerKeys(pointer)) {
      const member = node.findMember(key, this.faults.length > 0);
      if (!member) return { node, exact: false };
      node = member;
    }
    return { node, exact: true };
  }
}

/** A value in valid JSON text. It is read only as far as is asked, and no part twice, however many findings it has. */
class JsonNode {
  private end: number | undefined;
  private members: Map<string, JsonNode> | undefined;
  private lastMember: JsonNode | undefined;

  constructor(
    private readonly text: string,
    private readonly start: number,
    readonly key: Span | undefined,
  ) {}

  span(): Span {
    return { start: this.start, end: (this.end ??= skipValue(this.text, this.start)) };
  }

  /** Of duplicate keys the last counts, so where there may be some, all members are read. */
  findMember(name: string, mayRepeat: boolean): JsonNode | undefined {
    const members = (this.members ??= new Map<string, JsonNode>());
    while (mayRepeat || !members.has(name)) {
      const member = this.readMember();
      if (!member) break;
      members.set(member.key ? readString(this.text, member.key.start, member.key.end) : String(members.size), member);
    }
    return members.get(name);
  }

  private readMember(): JsonNode | undefined {
    const { text, start, lastMember } = this;
    const separator = lastMember ? skipSpace(text, lastMember.span().end) : start;
    if (!"{[,".includes(text[separator] ?? "]")) return undefined;
    const at = skipSpace(text, separator + 1);
    if (text[at] === "}" || text[at] === "]") return undefined;
    const key = text[start] === "{" ? { start: at, end: skipValue(text, at) } : undefined;
    return (this.lastMember = new JsonNode(text, key ? skipSpace(text, skipSpace(text, key.end) + 1) : at, key));
  }
}

/**
 * Whether `text`, which `JSON.parse` read as `value`, needs the slow scanner. False means that it has no duplicate key,
 * no infinite number and no nesting past the limit.
 *
 * Every key in the text ends in a colon after a quote or a space. If there are no more such colons than the value has
 * keys, no key was lost. A string can hold one too, which only costs a needless scan. An escaped quote,
 * as in JSON inside a string, ends no key.
 */
function isSuspect(text: string, value: unknown): boolean {
  const hasEscapes = text.includes("\\");
  let colons = 0;
  for (let at = text.indexOf(":"); at > 0; at = text.indexOf(":", at + 1)) {
    if (text.charCodeAt(at - 1) <= QUOTE && !(hasEscapes && isEscaped(text, at - 1))) colons++;
  }
  return colons !== countKeys(value, 0);
}

/** Larger than any count, so that it survives the sums. */
const SUSPECT = 2 ** 26;

function countKeys(value: unknown, depth: number): number {
  if (typeof value === "number") return Number.isFinite(value) ? 0 : SUSPECT;
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= LIMITS.nesting) return SUSPECT;
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) keys += countKeys(item, depth + 1);
    return keys;
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    keys += typeof member === "string" ? 1 : 1 + countKeys(member, depth + 1);
  }
  return keys;
}
