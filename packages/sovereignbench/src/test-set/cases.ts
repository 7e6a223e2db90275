import { didYouMean, InputError, optionError, show, watchHeap } from "@crossfoot/core";
import type { Label, Request } from "./request.js";
import { splitWords, undoEscapes } from "./text.js";

/** A request that is measured: one with protected values, or a benign one, which has no labels at all. */
export interface Case {
  /** Its place in the test set. */
  index: number;
  request: Request;
  values: readonly Label[];
  /** The first request of the same kind that has the same text. */
  duplicateOf?: number;
}

/** The classes to protect: those asked for, or all that the set has. */
export function chooseClasses(requests: readonly Request[], asked?: readonly string[]): string[] {
  const found = listClasses(requests);
  const present = [...found].sort();
  if (present.length === 0) throw new InputError("the test set has no labelled values, so nothing could leak");
  if (asked === undefined) return present;
  const hint = `Its classes are ${present.join(", ")}.`;
  if (asked.length === 0) throw optionError("no class to protect was named", hint);
  const absent = asked.find((name) => !found.has(name));
  if (absent === undefined) return [...new Set(asked)];
  throw optionError(`the test set has no value of the class ${show(absent)}${didYouMean(absent, present)}`, hint);
}

/** Requests whose values are all of other classes are neither protected nor benign, and are left out. */
export function selectCases(requests: readonly Request[], classes: readonly string[]): Case[] {
  const wanted = new Set(classes);
  const isWanted = (label: Label): boolean => wanted.has(label.class);
  const firsts = { benign: new Map<string, number>(), protected: new Map<string, number>() };
  const cases: Case[] = [];
  for (const [index, request] of requests.entries()) {
    const { labels } = request;
    const values = labels.every(isWanted) ? labels : labels.filter(isWanted);
    if (values.length === 0 && labels.length > 0) continue;
    const first = values.length > 0 ? firsts.protected : firsts.benign;
    const duplicateOf = first.get(request.text);
    if (duplicateOf === undefined) first.set(request.text, index);
    cases.push({ index, request, values, duplicateOf });
  }
  return cases;
}

/** Shorter values and words, such as an age, turn up in numbered ids by chance. */
const SHORTEST_TELLING = { value: 3, word: 3, number: 4 };
/** An id with more words than this is no mere name for a request. */
const MOST_ID_WORDS = 32;

/**
 * Each request's id, unless it holds a labelled value, however that is cased or spaced: one of the request's own or a
 * word of one, or a whole value of another request.
 */
export function listSafeIds(requests: readonly Request[]): (string | undefined)[] {
  if (requests.every(({ id }) => id === undefined)) return [];
  const known = new Set<string>();
  const splitId = (id = ""): string[] => splitWords(/[\\%&]/.test(id) ? undoEscapes(id) : id);
  const ids = requests.map(({ id, text, labels }) => {
    const values = labels.map(({ start, end }) => splitWords(text.slice(start, end)));
    watchHeap(text.length);
    for (const words of values) known.add(words.join(""));
    const words = splitId(id);
    return words.length > MOST_ID_WORDS || holdsOwnValue(words, values) ? undefined : id;
  });
  return ids.map((id) => (holdsKnownValue(splitId(id), known) ? undefined : id));
}

function holdsOwnValue(idWords: readonly string[], values: readonly (readonly string[])[]): boolean {
  const id = idWords.join("");
  const isTelling = (word: string): boolean => word.length >= SHORTEST_TELLING[/^\d/.test(word) ? "number" : "word"];
  return values.some((words) => {
    const value = words.join("");
    // Two letters are a whole name, as Li is.
    const isWhole = value.length >= SHORTEST_TELLING.value || /[^ -~]/.test(value);
    if (isWhole ? id.includes(value) : id === value || (/\D/.test(value) && idWords.includes(value))) return true;
    return words.some((word) => isTelling(word) && idWords.includes(word));
  });
}

function holdsKnownValue(idWords: readonly string[], known: ReadonlySet<string>): boolean {
  for (let from = 0; from < idWords.length; from++) {
    let phrase = "";
    for (const word of idWords.slice(from)) if (/\D..|\d{7}/.test((phrase += word)) && known.has(phrase)) return true;
  }
  return false;
}

export function listClasses(requests: readonly Request[]): Set<string> {
  const classes = new Set<string>();
  for (const { labels } of requests) for (const label of labels) classes.add(label.class);
  return classes;
}
