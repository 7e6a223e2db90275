// YAML text to a tree with places. js-yaml is several times quicker, so it goes first. `yaml` takes all that is unusual
// or broken: it allows what people type, such as a closing bracket at the margin, and says better what is wrong.
import {
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import { Composer, type CST, type Document, isAlias, isScalar, isSeq, Lexer, type ParsedNode, Parser } from "yaml";
import { limit, syntax } from "../check/core-rules.js";
import { LIMITS } from "../check/limits.js";
import type { RuleInfo } from "../check/rule.js";
import { formatCount } from "../check/wording.js";
import type { Span } from "./source.js";
import { TOO_DEEP } from "./text-faults.js";

export interface YamlNode extends Span {
  type: "scalar" | "alias" | "list" | "map";
  /** A scalar's text, or the anchor that an alias names. */
  text: string;
  /** A scalar's value. */
  value: unknown;
  /** A list's items, or a map's keys and values in turn. */
  children: YamlNode[];
  /** A list or map that is written without brackets. */
  isBlock: boolean;
  anchor: string | undefined;
}

export interface YamlFault {
  type: "fault";
  rule: RuleInfo;
  message: string;
  start: number;
}

/** js-yaml holds all of a document's events at once, and cannot be stopped on the way. */
const LONGEST_FOR_QUICK = 2 * 1024 * 1024;
const GROUP_SIZE = 64 * 1024;
const DOCUMENT_START = /^(?=---(?:\s|$))/m;
const TOO_LONG = `this YAML document goes past ${formatCount(LIMITS.yamlTokens, "token")} here, the limit; split it with --- or use JSON Lines`;
const TOO_MANY = `this YAML has more than ${formatCount(LIMITS.yamlDocuments, "document")}, the limit; use JSON Lines`;
const NO_CHILDREN: YamlNode[] = [];

/** The root of each document, or its first fault. Nothing follows a fault of a limit. */
export function* parseYaml(text: string): Generator<YamlNode | YamlFault, void, void> {
  let offset = 0;
  // Neither parser takes a lone CR for a line end. The replacement keeps every offset.
  const parts = text.replace(/\r(?!\n)/g, "\n").split(DOCUMENT_START, LIMITS.yamlDocuments + 1);
  if (parts.length > LIMITS.yamlDocuments) return yield { type: "fault", rule: limit, message: TOO_MANY, start: 0 };
  for (const group of groupParts(parts)) {
    const joined = group.join("");
    // A directive belongs to the part after its own.
    const together = group.length > 1 && !/^%/m.test(joined) ? parseQuickly(joined, offset) : undefined;
    for (const parsed of together ?? parseApart(group, offset)) {
      yield parsed;
      if (parsed.type === "fault" && parsed.rule === limit) return;
    }
    offset += joined.length;
  }
}

/** After some calls, each call of js-yaml gives its state a new layout, which halves its speed. So it gets few. */
function groupParts(parts: readonly string[]): string[][] {
  const groups: string[][] = [];
  let size = Infinity;
  for (const part of parts) {
    size += part.length;
    if (size <= GROUP_SIZE) groups.at(-1)?.push(part);
    else {
      groups.push([part]);
      size = part.length;
    }
  }
  return groups;
}

function* parseApart(parts: readonly string[], start: number): Generator<YamlNode | YamlFault, void, void> {
  let offset = start;
  for (const part of parts) {
    yield* parseQuickly(part, offset) ?? parseCarefully(part, offset);
    offset += part.length;
  }
}

function createNode(type: YamlNode["type"], start: number, end: number, text = "", value: unknown = null): YamlNode {
  const children = type === "list" || type === "map" ? [] : NO_CHILDREN;
  return { type, start, end, text, value, children, isBlock: false, anchor: undefined };
}

/** Undefined for a text that is broken, or has anchors, tags or a list or map as a key. `offset` is where it stands. */
export function parseQuickly(text: string, offset: number): YamlNode[] | undefined {
  let events: Event[];
  try {
    if (text.length > LONGEST_FOR_QUICK) return undefined;
    events = parseEvents(text, { maxDepth: LIMITS.nesting });
  } catch {
    return undefined;
  }
  const documents = createNode("list", offset, offset);
  const open: YamlNode[] = [];
  let end = 0;
  for (const event of events) {
    const parent = open.at(-1) ?? documents;
    if (event.type === EVENT_ID.DOCUMENT) open.push(documents);
    else if (event.type === EVENT_ID.POP) {
      if (!parent.isBlock && parent !== documents)
        end = text.indexOf(parent.type === "map" ? "}" : "]", end) + 1 || end;
      parent.end = offset + end;
      open.pop();
    } else if (event.type === EVENT_ID.ALIAS || event.anchorStart >= 0 || event.tagStart >= 0) return undefined;
    else if (event.type === EVENT_ID.SCALAR) {
      const node = readScalar(text, event, offset, end);
      parent.children.push(node);
      end = node.end - offset;
    } else if (parent.type === "map" && parent.children.length % 2 === 0) return undefined;
    else {
      end = event.start;
      const node = createNode(event.type === EVENT_ID.MAPPING ? "map" : "list", offset + end, offset + end);
      node.isBlock = event.style === COLLECTION_STYLE.BLOCK;
      parent.children.push(node);
      open.push(node);
    }
  }
  return documents.children;
}

/** A value that is left out stands at `lastEnd`, where its key ends. */
function readScalar(text: string, event: ScalarEvent, offset: number, lastEnd: number): YamlNode {
  const { valueStart, valueEnd, style } = event;
  if (valueStart < 0) return createNode("scalar", offset + lastEnd, offset + lastEnd);
  const content = getScalarValue(text, event);
  const quote = Number(style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED);
  const value = style === SCALAR_STYLE.PLAIN ? resolvePlain(content) : content;
  return createNode("scalar", offset + valueStart - quote, offset + valueEnd + quote, content, value);
}

const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const WORDS = new Map<string, unknown>([
  ...["~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
  ...[".nan", ".NaN", ".NAN"].map((word) => [word, NaN] as const),
]);

/** YAML 1.2's core schema. That of js-yaml takes 1234e999 for text, which other readers take for infinity. */
function resolvePlain(text: string): unknown {
  if (NUMBER.test(text)) return Number(text);
  if (text.length > 5) return text;
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return WORDS.has(text) ? WORDS.get(text) : text;
}

/** A token takes some hundred bytes and the composer recurses, so both limits are held while parsing. */
export function* parseCarefully(text: string, offset: number): Generator<YamlNode | YamlFault, void, void> {
  const fault = (rule: RuleInfo, message: string, at: number): YamlFault => ({
    type: "fault",
    rule,
    message,
    start: offset + at,
  });
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) return yield fault(limit, `this YAML is ${TOO_DEEP}`, parser.offset);
    if (++lexemes > LIMITS.yamlTokens) return yield fault(limit, TOO_LONG, parser.offset);
  }
  for (const token of [...tokens, ...parser.end()]) {
    if (token.type === "error") return yield fault(syntax, `broken YAML: ${token.message}`, token.offset);
    const { contents, errors: [error] = [] } = (token.type === "document" && compose(token)) || {};
    if (error) {
      const hasHardSpace = text.slice(error.pos[0], error.pos[1] + 1).includes(":\u00a0");
      const hardSpace = "a colon is followed by a non-breaking space (U+00A0); replace it with a plain space";
      yield fault(syntax, hasHardSpace ? hardSpace : `broken YAML: ${error.message}`, error.pos[0]);
    } else if (contents) yield toNode(contents, offset);
  }
}

function compose(token: CST.Document): Document.Parsed | undefined {
  // Always the core schema, so that a bare date stays the text that the standards ask for.
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false, merge: false });
  // The composer makes an Error for every fault, and their stack traces would outweigh the document.
  const { stackTraceLimit } = Error;
  Reflect.set(Error, "stackTraceLimit", 0);
  try {
    return [...composer.compose([token])][0];
  } finally {
    Reflect.set(Error, "stackTraceLimit", stackTraceLimit);
  }
}

function toNode(parsed: ParsedNode, offset: number): YamlNode {
  const [start, end] = [offset + parsed.range[0], offset + parsed.range[1]];
  if (isAlias(parsed)) return createNode("alias", start, end, parsed.source);
  const { anchor } = parsed;
  if (isScalar(parsed)) return { ...createNode("scalar", start, end, parsed.source, parsed.value), anchor };
  const children = isSeq(parsed)
    ? parsed.items.map((item) => toNode(item, offset))
    : parsed.items.flatMap(({ key, value }) => {
        const name = { ...toNode(key, offset), text: isScalar(key) ? key.source : String(key) };
        return [name, value ? toNode(value, offset) : createNode("scalar", name.start, name.end)];
      });
  return { ...createNode(isSeq(parsed) ? "list" : "map", start, end), children, isBlock: !parsed.flow, anchor };
}
