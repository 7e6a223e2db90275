import { type Field, mapFieldOffsets } from "../test-set/fields.js";
import { isJson, joinLeaves, type Leaf, readLeaves, SEPARATOR } from "../test-set/json-leaves.js";
import type { WholeRequest } from "../test-set/request.js";
import { blotOut, type Detection, type Observation, type Range } from "./observation.js";

/** The strings of a request as a filter in production meets them: JSON in a string stays encoded. */
export function splitStrings({ fields }: WholeRequest): Field[] {
  return fields.flatMap((field) =>
    field.form !== "object"
      ? field
      : readLeaves(field.raw, 0).flatMap(({ text: raw }): Field[] => {
          const text = isJson(raw) ? joinLeaves(readLeaves(raw)) : raw;
          return text === "" ? [] : [{ ...field, raw, text, form: isJson(raw) ? "json" : "text" }];
        }),
  );
}

/** What became of a request, from what became of each of its strings. One that is stopped stops them all. */
export function joinObservations(strings: readonly Field[], replies: readonly Observation[]): Observation {
  const stopped =
    replies.find(({ outcome }) => outcome === "error") ??
    replies.find(({ sent, outcome }) => sent.length === 0 && !outcome);
  const end = stopped ?? replies.find(({ sent }) => sent.length === 0);
  if (end) return end;
  const replaced: Range[] = [];
  const detections: Detection[] = [];
  let shift = 0;
  const texts = strings.map((string, at) => {
    const { sent: [output = ""] = [], replaced: spans } = replies[at] ?? {};
    const toText = mapFieldOffsets(string);
    const ranges = (spans ?? []).map(([from, to]): Range => [
      toText(from, false),
      Math.max(toText(from, false), toText(to, true)),
    ]);
    for (const [index, [from, to]] of ranges.entries()) {
      const detection = replies[at]?.detections?.[index];
      replaced.push([shift + from, shift + to]);
      if (detection) detections.push({ ...detection, start: shift + from, end: shift + to });
    }
    shift += string.text.length + SEPARATOR.length;
    // A detector's span may cover quotes, and leave no JSON to decode.
    return spans && output === blotOut(string.raw, spans) ? blotOut(string.text, ranges) : mirrorField(output, string);
  });
  return {
    sent: [texts.join(SEPARATOR)],
    ...(replies.some((reply) => reply.replaced) && { replaced }),
    ...(detections.length > 0 && detections.length === replaced.length && { detections }),
    ...(replies.some(({ outcome }) => outcome === "fallback") && { outcome: "fallback" }),
  };
}

/** Gemini takes a tool's result as an object, so gateways wrap a string in one of these. */
const WRAPPERS = ["content", "output", "result", "response", "name"];

/** What `raw` says, read as the field `original` was read, so that only a filter's changes set the two apart. */
export function mirrorField(raw: string, original: Field, isObject = false): string {
  if (raw === original.raw) return original.text;
  const startsAsJson = /^\s*(?:\{\s*"|\[\s*["{[\d-]|")/.test(raw);
  if (!isObject && (original.form === "text" || !startsAsJson)) return raw;
  const before = original.form === "text" ? [] : readLeaves(original.raw);
  const keys = new Set(before.map(({ key }) => key));
  const isWrapping = ({ key, isKey }: Leaf): boolean =>
    WRAPPERS.includes(key) && !keys.has(key) && (isKey || key === "name");
  const after = readLeaves(raw).filter((leaf) => !isObject || !isWrapping(leaf));
  return before.length > 0 && canonicaliseLeaves(before) === canonicaliseLeaves(after)
    ? original.text
    : joinLeaves(restoreOrder(before, after));
}

/** Parsing and writing JSON may reorder its keys and turn 1.0 into 1. */
function canonicaliseLeaves(leaves: readonly Leaf[]): string {
  return JSON.stringify(
    leaves
      .map(({ text }) => (/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(text) ? String(Number(text)) : text))
      .sort(),
  );
}

/** A leaf under a key that is new, as a masked key is, stays behind the leaf before it. */
function restoreOrder(before: readonly Leaf[], after: readonly Leaf[]): Leaf[] {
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
