// YAML text to a tree with places, by js-yaml. What is unusual or broken is left to yaml-careful.ts.
import {
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import { LIMITS } from "../check/limits.js";
import type { Span } from "./source.js";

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

/** js-yaml holds all of a document's events at once, and cannot be stopped on the way. */
const LONGEST_FOR_QUICK = 2 * 1024 * 1024;
const NO_CHILDREN: YamlNode[] = [];

export function createNode(
  type: YamlNode["type"],
  start: number,
  end: number,
  text = "",
  value: unknown = null,
): YamlNode {
  const children = type === "list" || type === "map" ? [] : NO_CHILDREN;
  return { type, start, end, text, value, children, isBlock: false, anchor: undefined };
}

/**
 * Undefined for a text that is broken, or has anchors, tags, a list or map as a key, or a pair without braces as in
 * `[a: 1]`. `offset` is where it stands.
 */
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
    else if (event.type === EVENT_ID.MAPPING && event.style !== COLLECTION_STYLE.BLOCK && text[event.start] !== "{")
      return undefined;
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
