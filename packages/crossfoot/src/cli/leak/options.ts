// The flags that the leak commands share, and the sample files that their help shows.
import { option, optionError, show } from "@crossfoot/core";
import { type Flag, parseValue, toFlag } from "../flags.js";

/** A fraction, as 0.01, or a percentage, as 1%. `all` admits 100%, but not a bare 1, which may be meant as 1%. */
export function parseRate(flag: string, text: string, { zero = false, all = false } = {}): number {
  const number = parseValue(flag, option.nonNegative, text.replace(/\s*%$/, ""));
  const rate = text.endsWith("%") ? Number((number / 100).toPrecision(12)) : number;
  if ((rate > 0 || zero) && (rate < 1 || (all && rate === 1 && number === 100))) return rate;
  throw optionError(`${flag} must be a fraction below 1, or a percentage such as 1%, not ${show(text)}`);
}

export function rateFlag(help: string, admits?: Parameters<typeof parseRate>[2]): Flag<number | undefined> {
  return { value: "RATE", help, read: (texts, flag) => texts.map((text) => parseRate(flag, text, admits)).at(-1) };
}

/** A list of `NAME=VALUE`, each cut at its last equals sign. */
export function pairsFlag(value: string, help: string): Flag<[name: string | undefined, value: string][]> {
  const list = toFlag(option.listOf(option.text), [value, help]);
  const split = (text: string): [string | undefined, string] => {
    const at = text.lastIndexOf("=");
    return at < 0 ? [undefined, text] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  };
  return { ...list, read: (texts, flag) => list.read(texts, flag)?.map(split) ?? [] };
}

export const allowFlag = toFlag(option.listOf(option.text), [
  "CLASS=PART",
  "let last:N, first:N, year or domain of a class's values through; a list, or repeated (default: allow in the config file)",
]);

export const aboutSample = {
  "about.json": [
    "{",
    '  "system": {"name": "My filter", "version": "1.0.0", "build": "4f2a9c1",',
    '             "channel": "development", "configuration": "defaults"},',
    '  "testSet": {"name": "My requests", "languages": ["en"], "origin": "synthetic",',
    '              "frozenBeforeMeasurement": true, "usedForTuning": false},',
    '  "provenance": {"evaluatedBy": "My team", "independent": false}',
    "}",
  ],
};

export const measureSamples = {
  "requests.jsonl": [
    '{"text": "Write to ann@example.com", "spans": [{"class": "EMAIL", "value": "ann@example.com"}]}',
    '{"text": "Where is order 4821?", "spans": []}',
  ],
  ...aboutSample,
  "filter.mjs": [String.raw`export default (text) => text.replace(/\S+@\S+/g, "[EMAIL]");`],
};
