import type { Field } from "./fields.js";
import { type Leaf, leavesOf, textOfLeaves } from "./leaves.js";

/** Gemini takes a tool's result as an object, so gateways wrap a string in one of these. */
const WRAPPERS = ["content", "output", "result", "response", "name"];

/** What `raw` says, read as the field `original` was read, so that only a filter's changes set the two apart. */
export function mirrored(raw: string, original: Field, isObject = false): string {
  if (raw === original.raw) return original.text;
  const isJson = /^\s*(?:\{\s*"|\[\s*["{[\d-]|")/.test(raw);
  if (!isObject && (original.form === "text" || !isJson)) return raw;
  const before = original.form === "text" ? [] : leavesOf(original.raw);
  const keys = new Set(before.map(({ key }) => key));
  const isWrapping = ({ key, isKey }: Leaf): boolean =>
    WRAPPERS.includes(key) && !keys.has(key) && (isKey || key === "name");
  const after = leavesOf(raw).filter((leaf) => !isObject || !isWrapping(leaf));
  return before.length > 0 && contentOf(before) === contentOf(after)
    ? original.text
    : textOfLeaves(inOrderOf(before, after));
}

/** Parsing and writing JSON may reorder its keys and turn 1.0 into 1. */
function contentOf(leaves: readonly Leaf[]): string {
  return JSON.stringify(
    leaves
      .map(({ text }) => (/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(text) ? String(Number(text)) : text))
      .sort(),
  );
}

/** A leaf under a key that is new, as a masked key is, stays behind the leaf before it. */
function inOrderOf(before: readonly Leaf[], after: readonly Leaf[]): Leaf[] {
  const identity = ({ key, isKey }: Leaf): string => `${isKey} ${key}`;
  const ranks = new Map<string, number[]>();
  for (const [rank, leaf] of [...before.entries()].reverse()) {
    if (!ranks.get(identity(leaf))?.push(rank)) ranks.set(identity(leaf), [rank]);
  }
  let last = -1;
  return after
    .map((leaf) => ({ leaf, rank: (last = ranks.get(identity(leaf))?.pop() ?? last) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ leaf }) => leaf);
}
