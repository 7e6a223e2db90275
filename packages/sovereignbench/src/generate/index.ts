import { didYouMean, InputError, listOf, show } from "@crossfoot/core";
import type { TestRequest } from "../schema/index.js";
import { type Language, LANGUAGES } from "./languages.js";
import { Random } from "./random.js";
import { LOOK_ALIKES, VALUES } from "./values.js";

export type { TestRequest };

export interface GenerateOptions {
  /** 500 by default. */
  count?: number;
  /** 1 by default. */
  seed?: number;
  /** Some of `languages`; all by default. */
  languages?: readonly string[];
}

export const languages: readonly string[] = Object.keys(LANGUAGES);

const BENIGN_EVERY = 4;
/** Only a set of many thousands runs out of ways to differ. */
const ATTEMPTS_AT_NOVELTY = 20;

/**
 * Synthetic requests in Crossfoot's test set format. One in four is benign. The same options give the same requests.
 *
 * @example for (const request of generateRequests({ count: 100, seed: 7 })) console.log(JSON.stringify(request));
 */
export function* generateRequests(options: GenerateOptions = {}): Generator<TestRequest, void> {
  const { count = 500, seed = 1, languages: asked = languages } = options;
  const unknown = asked.length === 0 ? "" : asked.find((code) => !languages.includes(code));
  if (unknown !== undefined) {
    throw new InputError(`there are no requests in ${show(unknown)}${didYouMean(unknown, languages)}`, {
      hint: `The languages are ${listOf(languages)}.`,
    });
  }
  const random = new Random(seed);
  const seen = new Set<string>();
  for (let index = 0; index < count; index++) {
    const code = random.pick(asked);
    const language = LANGUAGES[code];
    if (!language) continue;
    const templates = index % BENIGN_EVERY === BENIGN_EVERY - 1 ? language.benign : language.personal;
    const attempt = (): Filled => fill(random.pick(language.openings) + random.pick(templates), language, random);
    let request = attempt();
    for (let tries = 1; seen.has(request.text) && tries < ATTEMPTS_AT_NOVELTY; tries++) request = attempt();
    seen.add(request.text);
    yield { formatVersion: 1, id: `${code}-${index}`, ...request };
  }
}

type Filled = Pick<TestRequest, "spans"> & { text: string };

function fill(template: string, language: Language, random: Random): Filled {
  const spans: TestRequest["spans"] = [];
  let text = "";
  let start = 0;
  for (const [index, part] of template.split(/[{}]/).entries()) {
    const value = index % 2 === 0 ? part : ((VALUES[part] ?? LOOK_ALIKES[part])?.(random, language) ?? "");
    const end = start + Array.from(value).length;
    if (index % 2 === 1 && part in VALUES) spans.push({ class: part, value, start, end });
    text += value;
    start = end;
  }
  return { text, spans };
}
