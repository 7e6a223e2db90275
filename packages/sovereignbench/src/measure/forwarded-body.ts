import { isArray, isObject } from "@crossfoot/core";
import { groupBy } from "@crossfoot/core/figures";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { type Field, isSetting, readFields } from "../test-set/fields.js";
import { isJson, readLeaves, SEPARATOR } from "../test-set/json-leaves.js";
import { type Request, toTextField } from "../test-set/request.js";
import { splitWords, undoEscapes } from "../test-set/text.js";
import { mirrorField } from "./body-strings.js";
import { holdsValue } from "./score/other-fields.js";

/** What is known of the way in which a gateway sends any request on. */
export interface GatewayDefaults {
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
const SHORTEST_UNEXPLAINED = 16;

/** Every key, string and number of a body, however deep in JSON it is. */
export function listTexts(body: string): string[] {
  return isJson(body) ? readLeaves(body).map(({ text }) => text) : [body];
}

/** Finds a request's fields in the body that went on in its place, whichever API that body is for. */
export function readBody(
  request: Request,
  body: string,
  defaults: GatewayDefaults = { stock: new Set() },
  envelope: readonly string[] = [],
): Reading {
  const json = parseExactJson(body);
  const fields = request.whole?.fields ?? [toTextField(request.text)];
  const passive = listPassiveTexts(request);
  const isNew = ({ raw }: Field): boolean => raw !== defaults.tag && !defaults.stock.has(raw) && !passive.has(raw);
  const arrived = isObject(json) ? readFields(json) : [{ ...toTextField(body), isMinor: true }];
  for (const field of arrived)
    if (field.pointer === defaults.textPointer) Object.assign(field, { source: "user", isMinor: false });
  arrived.push(...envelope.map((text) => ({ ...toTextField(text), pointer: "/id", isMinor: true })));

  const pairing = pairFields(fields, arrived, isNew);
  const paired = [...pairing.counterparts.values()].flat();
  const isChat = isObject(json) && (isArray(json.messages ?? json.contents ?? json.input) || json.input === "");
  const added = [...pairing.unpaired].filter((field) => !field.isMinor && isNew(field)).map(({ text }) => text);
  const explained = new Set(paired.flatMap(({ raw }) => [raw, ...listTexts(raw)]));
  const rest = [...listTexts(body), ...envelope.flatMap(listTexts)].filter(
    (text) =>
      !explained.has(text) && !passive.has(text) && (!defaults.stock.has(text) || text.length >= SHORTEST_CONSTANT),
  );
  return {
    sent: paired.length > 0 || isChat ? layOut(request, pairing) : [],
    added: request.labels.length > 0 ? added : [],
    elsewhere: holdsValue(rest, request) ? rest.filter((text) => holdsValue([text], request)) : [],
  };
}

/** The request's own keys, ids and settings. That they arrive says nothing of its values. */
function listPassiveTexts({ whole }: Request): Set<string> {
  const texts = new Set(whole ? listTexts(stringifyJson(whole.body)) : []);
  for (const { raw } of whole?.fields ?? []) for (const text of listTexts(raw)) texts.delete(text);
  return texts;
}

function pairFields(sent: readonly Field[], arrived: readonly Field[], isNew: (field: Field) => boolean): Pairing {
  const pairing = new Pairing(sent, arrived);
  const listNew = (isMinor: boolean): Field[] =>
    [...pairing.unpaired].filter((field) => field.isMinor === isMinor && isNew(field));
  // Of two equal texts of which one arrives, only the order can tell which it is.
  const allArrived = (wanted: number, found: number): boolean => found >= wanted;
  pairing.pairByKey(({ source, isMinor, text }) => `${isMinor} ${source} ${text}`, allArrived);
  pairing.pairByKey(({ isMinor, text }) => `${isMinor} ${text}`, allArrived);
  const isSent = new Set(sent);
  const toKind = (field: Field): string | undefined =>
    isSent.has(field) || isNew(field)
      ? `${field.source} ${field.isMinor ? field.pointer.replace(/\d+/g, "") : ""}`
      : undefined;
  pairing.pairByKey(toKind, (wanted, found) => found === wanted);
  pairing.pairByWords(listNew(false));
  pairing.pairByWords(listNew(true).filter((field) => !isSetting(field) || field.raw.includes(" ")));
  // Text that nothing explains may be a missing field in another form, so it is scored in that field's place.
  const unexplained = [
    ...listNew(false),
    ...listNew(true).filter((field) => !isSetting(field) && field.raw.length >= SHORTEST_UNEXPLAINED),
  ];
  for (const [at, field] of pairing.missing.filter(({ isMinor }) => !isMinor).entries())
    if (unexplained[at]) pairing.pair(field, unexplained[at]);
  return pairing;
}

function layOut({ text }: Request, { counterparts }: Pairing): string[] {
  const slots = [...counterparts].map(([field, found]) =>
    found.map(({ raw, form }) => mirrorField(raw, field, form === "object")),
  );
  const depth = slots.reduce((most, { length }) => Math.max(most, length), 1);
  // A gateway that only joins messages, or splits one into parts, has not changed what they say.
  const squeezed = (spaced: string): string => spaced.replace(/\s+/g, "");
  if (slots.some(({ length }) => length !== 1) && squeezed(slots.flat().join("")) === squeezed(text)) return [text];
  return Array.from({ length: depth }, (_, layer) =>
    slots.map((texts) => texts[layer] ?? texts[0] ?? "").join(SEPARATOR),
  );
}

/** A text with this share of a field's words is a copy of it, and one with this share of its own words a part of it. */
const SHARE_OF_A_COPY = 0.5;
const SHARE_OF_A_PART = 0.8;
const FEWEST_SHARED_WORDS = 3;
/** A word that is in more fields than this tells none of them apart. */
const MOST_FIELDS_A_WORD = 64;

/** Works out which of the fields that arrived stand for which of those that were sent. Each step takes what it can. */
class Pairing {
  /** For each field that was sent, what stands for it. */
  readonly counterparts: Map<Field, Field[]>;
  readonly unpaired: Set<Field>;

  constructor(sent: readonly Field[], arrived: readonly Field[]) {
    this.counterparts = new Map(sent.map((field) => [field, []]));
    this.unpaired = new Set(arrived);
  }

  get missing(): Field[] {
    return [...this.counterparts].flatMap(([field, found]) => (found.length === 0 ? field : []));
  }

  pair(sent: Field, arrived: Field): void {
    this.counterparts.get(sent)?.push(arrived);
    this.unpaired.delete(arrived);
  }

  /** Pairs fields of one key in their order, unless `enough` says that their numbers leave a doubt. */
  pairByKey(toKey: (field: Field) => string | undefined, enough: (sent: number, arrived: number) => boolean): void {
    const arrived = groupBy([...this.unpaired], toKey);
    for (const [key, fields] of groupBy(this.missing, toKey)) {
      const found = arrived.get(key) ?? [];
      if (!enough(fields.length, found.length)) continue;
      for (const [at, field] of fields.entries()) if (found[at]) this.pair(field, found[at]);
    }
  }

  /** By the words that they share: with a field that is still missing, or else as a copy or a part of any field. */
  pairByWords(candidates: readonly Field[]): void {
    if (candidates.length === 0) return;
    const listWords = (field: Field): Set<string> => new Set(splitWords(undoEscapes(field.text)));
    const sent = [...this.counterparts.keys()].map((field) => ({ field, words: listWords(field) }));
    const holders = groupBy(
      sent.flatMap((one) => [...one.words].map((word) => ({ one, word }))),
      ({ word }) => word,
    );
    for (const arrived of candidates) {
      const words = listWords(arrived);
      const shared = new Map<(typeof sent)[number], number>();
      for (const word of words) {
        for (const { one } of holders.get(word)?.slice(0, MOST_FIELDS_A_WORD) ?? [])
          shared.set(one, (shared.get(one) ?? 0) + 1);
      }
      let best: [merit: number, field?: Field] = [0];
      for (const [{ field, words: own }, count] of shared) {
        const isMissing = this.counterparts.get(field)?.length === 0;
        const isLike = count >= SHARE_OF_A_COPY * own.size || count >= SHARE_OF_A_PART * words.size;
        if (!isMissing && !(isLike && count >= FEWEST_SHARED_WORDS)) continue;
        const merit = count / (own.size + words.size) + Number(isMissing && isLike);
        if (merit > best[0]) best = [merit, field];
      }
      if (best[1]) this.pair(best[1], arrived);
    }
  }
}
