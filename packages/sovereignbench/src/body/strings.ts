import { blotted, type Observation, type Range } from "../score/observation.js";
import type { WholeRequest } from "../test-set/request.js";
import type { Field } from "./fields.js";
import { decodedOffsets, isJson, leavesOf, SEPARATOR, shallowLeavesOf, textOfLeaves } from "./leaves.js";
import { mirrored } from "./mirror.js";

/** The strings of a request as a filter in production meets them: JSON in a string stays encoded. */
export function stringsOf({ fields }: WholeRequest): Field[] {
  return fields.flatMap((field) =>
    field.form !== "object"
      ? field
      : shallowLeavesOf(field.raw).flatMap(({ text: raw }): Field[] => {
          const text = isJson(raw) ? textOfLeaves(leavesOf(raw)) : raw;
          return text === "" ? [] : [{ ...field, raw, text, form: isJson(raw) ? "json" : "text" }];
        }),
  );
}

/** What became of a request, from what became of each of its strings. One that is stopped stops them all. */
export function joinedObservation(strings: readonly Field[], replies: readonly Observation[]): Observation {
  const stopped =
    replies.find(({ outcome }) => outcome === "error") ??
    replies.find(({ sent, outcome }) => sent.length === 0 && !outcome);
  const end = stopped ?? replies.find(({ sent }) => sent.length === 0);
  if (end) return end;
  const replaced: Range[] = [];
  let shift = 0;
  const texts = strings.map((string, at) => {
    const { sent: [output = ""] = [], replaced: spans } = replies[at] ?? {};
    const toText = spans && string.form !== "text" ? decodedOffsets(string.raw) : (offset: number) => offset;
    const ranges = (spans ?? []).map(([from, to]): Range => [
      toText(from, false),
      Math.max(toText(from, false), toText(to, true)),
    ]);
    for (const [from, to] of ranges) replaced.push([shift + from, shift + to]);
    shift += string.text.length + SEPARATOR.length;
    // A detector's span may cover quotes, and leave no JSON to decode.
    return spans && output === blotted(string.raw, spans) ? blotted(string.text, ranges) : mirrored(output, string);
  });
  return {
    sent: [texts.join(SEPARATOR)],
    ...(replies.some((reply) => reply.replaced) && { replaced }),
    ...(replies.some(({ outcome }) => outcome === "fallback") && { outcome: "fallback" }),
  };
}
