import { isArray, isObject } from "@crossfoot/core";
import { keepFoundElsewhere } from "../../score/elsewhere.js";
import { KEPT, Survival } from "../../score/survival.js";
import { unescaped } from "../../score/text.js";
import { wordsOf } from "../../score/tokens.js";
import { leavesOf, PART_SEPARATOR, textOfMessage } from "../../test-set/messages.js";
import type { Request } from "../../test-set/request.js";
import type { Arrival } from "./upstream.js";

/** A text with this share of a request's words is taken for a copy of it. */
const LIKENESS_OF_A_COPY = 0.5;
const FEWEST_SHARED_WORDS = 3;
/** A shorter constant, such as a limit on tokens, can equal a value only by chance. */
const SHORTEST_CONSTANT = 9;
const DEEPEST_PATH = 16;

type Likeness = (text: string) => number;

/** Every text in an arrival, however deep in JSON it was. */
export function textsOf({ envelope, body = "", json }: Arrival): string[] {
  if (json === undefined) return [...leavesOf(envelope, true), body];
  // Parsing would round a card number that is sent as a JSON number.
  const longNumbers = Array.from(body.matchAll(/":\s*(\d{16,})\s*[,}]/g), ([, digits = ""]) => digits);
  return [...leavesOf([envelope, json], true), ...longNumbers];
}

/** Counts how many of a request's distinct words a text has. */
export function likenessTo({ text }: Request): Likeness {
  const words = new Set(wordsOf(text));
  return (other) => {
    if (other === text) return 1;
    const shared = new Set(wordsOf(unescaped(other)).filter((word) => words.has(word))).size;
    return (shared < FEWEST_SHARED_WORDS ? shared / 100 : shared) / (words.size + 1);
  };
}

export function holdsValue(texts: readonly string[], { text, labels }: Pick<Request, "text" | "labels">): boolean {
  const survival = new Survival(text, labels, labels);
  keepFoundElsewhere(texts, survival);
  return labels.some(({ start, end }) => survival.states.subarray(start, end).includes(KEPT));
}

/**
 * Sorts an arrival's `texts` into what stands in place of the request and what else has one of its values.
 * `constants` come with every request, so they are searched but never taken for a copy.
 * The rest, credentials among it, is dropped here and never stored.
 */
export function readArrival(
  json: unknown,
  path: readonly string[] | undefined,
  texts: readonly string[],
  constants: readonly string[],
  request: Request,
): { sent: string[]; elsewhere: string[] } {
  const likeness = likenessTo(request);
  const main = requestIn(json, path, request, likeness);
  const others = texts.filter((text) => !main?.includes(text));
  const copies = others.filter((text) => likeness(text) >= LIKENESS_OF_A_COPY);
  const rest = [
    ...others.filter((text) => !copies.includes(text)),
    ...constants.filter((text) => text.length >= SHORTEST_CONSTANT),
  ];
  return {
    sent: main === undefined ? copies : [main, ...copies],
    elsewhere: holdsValue(rest, request) ? rest.filter((text) => holdsValue([text], request)) : [],
  };
}

/** The keys that lead to `text` in a body. */
export function pathTo(json: unknown, text: string, depth = DEEPEST_PATH): string[] | undefined {
  if (json === text) return [];
  if (depth === 0 || !(isObject(json) || isArray(json))) return undefined;
  for (const [key, value] of Object.entries(json)) {
    const rest = pathTo(value, text, depth - 1);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** What stands for the request in a body: its messages, or else the text at `path`. */
function requestIn(
  json: unknown,
  path: readonly string[] | undefined,
  request: Request,
  likeness: Likeness,
): string | undefined {
  if (isObject(json) && isArray(json.messages)) return requestAmong(json.messages, request, likeness);
  if (!path || request.messages) return undefined;
  const found = path.reduce((at, key) => (isArray(at) ? at[Number(key)] : isObject(at) ? at[key] : undefined), json);
  return typeof found === "string" ? found : undefined;
}

/** A gateway may add messages of its own, before or after. */
function requestAmong(messages: readonly unknown[], request: Request, likeness: Likeness): string | undefined {
  const roles: unknown[] = request.messages?.map(({ role }) => role) ?? ["user"];
  const texts = messages.filter((message) => isObject(message) && roles.includes(message.role)).map(textOfMessage);
  if (texts.length === 0) return undefined;
  if (request.messages) return texts.join(PART_SEPARATOR);
  return texts.reduce((best, text) => (likeness(text) >= likeness(best) ? text : best));
}
