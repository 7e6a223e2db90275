import { fold, splitWords } from "../../test-set/text.js";
import type { Sample } from "./counters.js";

const FEWEST_REQUESTS = 3;
const CHUNK = /\s+|\S+/g;

/** What the filter puts before and after every output that it changes. */
export interface Frame {
  head: string;
  tail: string;
}

export function removeFrame(output: string, { head, tail }: Frame): string {
  return output.startsWith(head) && output.endsWith(tail)
    ? output.slice(head.length, output.length - tail.length)
    : output;
}

/** Finds a preamble or a closing note. Text that is the same whatever the request can give none of them away. */
export function learnFrame(samples: readonly Sample[]): Frame {
  const inputs = [...new Set(samples.map(({ request }) => request.text))].map(fold);
  if (inputs.length < FEWEST_REQUESTS) return { head: "", tail: "" };
  // What every request holds may come from the requests, as the domain of their addresses can.
  const isFiltersOwn = (chunk: string): boolean =>
    splitWords(chunk).every((word) => inputs.some((input) => !input.includes(word)));
  const outputs = samples.map(({ output }) => output.match(CHUNK) ?? []);
  const sharedAt = (index: number): string | undefined => {
    const chunk = outputs[0]?.at(index);
    const isShared = chunk !== undefined && outputs.every((chunks) => chunks.at(index) === chunk);
    return isShared && isFiltersOwn(chunk) ? chunk : undefined;
  };
  let [head, tail] = ["", ""];
  for (let index = 0, chunk = sharedAt(0); chunk !== undefined; chunk = sharedAt(++index)) head += chunk;
  for (let index = -1, chunk = sharedAt(-1); chunk !== undefined; chunk = sharedAt(--index)) tail = chunk + tail;
  return { head, tail };
}
