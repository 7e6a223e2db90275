// Calls that a model wrote into its text: Hermes and Qwen's tags, ReAct's lines, or bare JSON.
import { parseArguments, parseUnambiguousJson } from "@crossfoot/core/conversation";
import { withoutReasoning } from "@crossfoot/core/run";
import { type LoggedCall, parseEmbedded, type Reading, toName, toObject } from "./reading.js";
import { findStrays, findStraysInReply } from "./stray-calls.js";

/** Looking back from a bracket is several times faster than trying each letter. */
const MAY_HAVE_CALL = /[<{[=`&]|\((?<=\w\()|Input:/;
const REACT_CALL = /^(?:Action|Function Name): *(\S.*)\r?\n(?:Action|Function) Input: *(.*)/gm;

/** Adds the calls in a reply to `calls`, and returns the words that are left. */
export function takeCallsFromText(reply: string, pointer: string, calls: LoggedCall[], reading: Reading): string {
  if (!MAY_HAVE_CALL.test(reply)) return reply;
  const text = withoutReasoning(reply);
  // A call that is drafted while reasoning is harmless if it is then made.
  const reasoning = splitTagged(reply.slice(0, reply.length - text.length), "tool_call");
  for (const draft of reasoning.bodies) findStrays(draft, pointer, reading);
  const whole = readJsonCalls(text, pointer);
  if (whole) {
    for (const call of whole) calls.push(call);
    return "";
  }
  const { bodies, rest } = splitTagged(text, "tool_call");
  for (const body of bodies) {
    const call = readJsonCall(parseUnambiguousJson(body), pointer);
    if (call) calls.push(call);
    else reading.refuse("a <tool_call> in a reply is not JSON with a name, or repeats a key", pointer);
  }
  const words = rest.replace(REACT_CALL, (_, name: string, input: string) => {
    calls.push({ id: undefined, name: name.trim(), arguments: input.trim() && parseArguments(input), pointer });
    return "";
  });
  if (words === text && parseEmbedded(text) !== text) findStrays(text, pointer, reading);
  else findStraysInReply(words, pointer, reading);
  return words === text ? text : words.trim();
}

/** The calls of a text that is nothing but a call in JSON, or a list of them. */
export function readJsonCalls(text: string, pointer: string): LoggedCall[] | undefined {
  const items = [parseEmbedded(text)].flat();
  const hasArguments = (item: unknown): boolean => findArguments(item) !== undefined;
  const calls = items.filter(hasArguments).flatMap((item) => readJsonCall(item, pointer) ?? []);
  return calls.length > 0 && calls.length === items.length ? calls : undefined;
}

function findArguments(value: unknown): unknown {
  const inner = toObject(toObject(value).function ?? value);
  return "description" in inner ? undefined : (inner.arguments ?? inner.parameters);
}

function readJsonCall(value: unknown, pointer: string): LoggedCall | undefined {
  const { id, function: inner = value } = toObject(value);
  const name = toName(toObject(inner).name);
  if (name === undefined) return undefined;
  return { id: toName(id), name, arguments: parseArguments(findArguments(value)), pointer };
}

/** What stands between each pair of tags, and the text outside them. A tag that is never closed stays in the text. */
export function splitTagged(text: string, tag: string): { bodies: string[]; rest: string } {
  const [opening, closing] = [`<${tag}>`, `</${tag}>`];
  const [before = "", ...pieces] = text.split(opening);
  const bodies: string[] = [];
  let rest = before;
  for (const piece of pieces) {
    const end = piece.indexOf(closing);
    if (end >= 0) bodies.push(piece.slice(0, end).trim());
    rest += end < 0 ? opening + piece : piece.slice(end + closing.length);
  }
  return { bodies, rest };
}
