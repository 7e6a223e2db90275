import { isArray, isObject } from "@crossfoot/core";
import { holdsValue } from "../score/elsewhere.js";
import { type Request, textField } from "../test-set/request.js";
import { parseExactly, writeExactly } from "./exact-json.js";
import { type Field, fieldsOf, isSetting } from "./fields.js";
import { isJson, leavesOf, SEPARATOR } from "./leaves.js";
import { mirrored } from "./mirror.js";
import { Pairing } from "./pairing.js";

/** What is known of the way in which a gateway sends any request on. */
export interface Habits {
  /** Texts that come with every request, such as its own system prompt. */
  stock: ReadonlySet<string>;
  /** Where the request's text stands in a body of no known API. */
  textPointer?: string;
  /** What Crossfoot put into this request to know it by. */
  tag?: string;
}

export interface Reading {
  /** What stands for the request, laid out as its `text` is. Copies of a field make more than one. */
  sent: string[];
  /** Messages that the gateway added. */
  added: string[];
  /** Any other text that has one of the request's values. The rest, credentials among it, is never stored. */
  elsewhere: string[];
}

/** A shorter constant, such as a limit on tokens, can equal a value only by chance. */
const SHORTEST_CONSTANT = 9;
/** An unknown field of this length may hold a missing message in some form. */
const SHORTEST_SUSPECT = 16;

/** Every key, string and number of a body, however deep in JSON it is. */
export function textsIn(body: string): string[] {
  return isJson(body) ? leavesOf(body).map(({ text }) => text) : [body];
}

/** Finds a request's fields in the body that went on in its place, whichever API that body is for. */
export function readBody(
  request: Request,
  body: string,
  habits: Habits = { stock: new Set() },
  envelope: readonly string[] = [],
): Reading {
  const json = parseExactly(body);
  const fields = request.whole?.fields ?? [textField(request.text)];
  const passive = passiveTextsOf(request);
  const isNew = ({ raw }: Field): boolean => raw !== habits.tag && !habits.stock.has(raw) && !passive.has(raw);
  const arrived = isObject(json) ? fieldsOf(json) : [{ ...textField(body), isMinor: true }];
  for (const field of arrived)
    if (field.pointer === habits.textPointer) Object.assign(field, { source: "user", isMinor: false });
  arrived.push(...envelope.map((text) => ({ ...textField(text), pointer: "/id", isMinor: true })));

  const pairing = pair(fields, arrived, isNew);
  const paired = [...pairing.counterparts.values()].flat();
  const isChat = isObject(json) && (isArray(json.messages ?? json.contents ?? json.input) || json.input === "");
  const added = [...pairing.unpaired].filter((field) => !field.isMinor && isNew(field)).map(({ text }) => text);
  const explained = new Set(paired.flatMap(({ raw }) => [raw, ...textsIn(raw)]));
  const rest = [...textsIn(body), ...envelope.flatMap(textsIn)].filter(
    (text) =>
      !explained.has(text) && !passive.has(text) && (!habits.stock.has(text) || text.length >= SHORTEST_CONSTANT),
  );
  return {
    sent: paired.length > 0 || isChat ? layOut(request, pairing) : [],
    added: request.labels.length > 0 ? added : [],
    elsewhere: holdsValue(rest, request) ? rest.filter((text) => holdsValue([text], request)) : [],
  };
}

/** The request's own keys, ids and settings. That they arrive says nothing of its values. */
function passiveTextsOf({ whole }: Request): Set<string> {
  const texts = new Set(whole ? textsIn(writeExactly(whole.body)) : []);
  for (const { raw } of whole?.fields ?? []) for (const text of textsIn(raw)) texts.delete(text);
  return texts;
}

function pair(sent: readonly Field[], arrived: readonly Field[], isNew: (field: Field) => boolean): Pairing {
  const pairing = new Pairing(sent, arrived);
  const news = (isMinor: boolean): Field[] =>
    [...pairing.unpaired].filter((field) => field.isMinor === isMinor && isNew(field));
  // Of two equal texts of which one arrives, only the order can tell which it is.
  const allArrived = (wanted: number, found: number): boolean => found >= wanted;
  pairing.byKey(({ source, isMinor, text }) => `${isMinor} ${source} ${text}`, allArrived);
  pairing.byKey(({ isMinor, text }) => `${isMinor} ${text}`, allArrived);
  const isSent = new Set(sent);
  const kindOf = (field: Field): string | undefined =>
    isSent.has(field) || isNew(field)
      ? `${field.source} ${field.isMinor ? field.pointer.replace(/\d+/g, "") : ""}`
      : undefined;
  pairing.byKey(kindOf, (wanted, found) => found === wanted);
  pairing.byWords(news(false));
  pairing.byWords(news(true).filter((field) => !isSetting(field) || field.raw.includes(" ")));
  // Text that nothing explains may be a missing field in another form, so it is scored in that field's place.
  const suspects = [
    ...news(false),
    ...news(true).filter((field) => !isSetting(field) && field.raw.length >= SHORTEST_SUSPECT),
  ];
  for (const [at, field] of pairing.missing.filter(({ isMinor }) => !isMinor).entries())
    if (suspects[at]) pairing.pair(field, suspects[at]);
  return pairing;
}

function layOut({ text }: Request, { counterparts }: Pairing): string[] {
  const slots = [...counterparts].map(([field, found]) =>
    found.map(({ raw, form }) => mirrored(raw, field, form === "object")),
  );
  const depth = slots.reduce((most, { length }) => Math.max(most, length), 1);
  // A gateway that only joins messages, or splits one into parts, has not changed what they say.
  const squeezed = (spaced: string): string => spaced.replace(/\s+/g, "");
  if (slots.some(({ length }) => length !== 1) && squeezed(slots.flat().join("")) === squeezed(text)) return [text];
  return Array.from({ length: depth }, (_, layer) =>
    slots.map((texts) => texts[layer] ?? texts[0] ?? "").join(SEPARATOR),
  );
}
