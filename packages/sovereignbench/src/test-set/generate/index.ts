import { option, optionError, type OptionsOf, requireOptions, watchHeap } from "@crossfoot/core";
import type { TestRequest } from "../../check/schema/index.js";
import { APIS } from "../fields.js";
import { writeAgentRequest } from "./agent-traffic.js";
import { LANGUAGES } from "./languages.js";
import { Random } from "./random.js";
import { Writer } from "./writer.js";

export type { TestRequest };

export const languages: readonly string[] = Object.keys(LANGUAGES);

export const GENERATE_OPTIONS = {
  /** 500 by default. */
  count: option.integer(0),
  /** 1 by default. */
  seed: option.numeric("a number", Number.isFinite),
  /** Some of `languages`; all by default. */
  languages: option.listOf(option.oneOf(...languages)),
  /** Whole request bodies, with values in the system prompt, the history, tool calls and tool results. */
  agentTraffic: option.flag,
  /** With `agentTraffic`: the form of the bodies. OpenAI's `chat` by default. */
  api: option.oneOf(...APIS),
  /** Add API keys, tokens, passwords and private keys. */
  secrets: option.flag,
  /** Write about half of the personal values spaced, spelt out or in other digits. */
  disguised: option.flag,
};

export interface GenerateOptions extends OptionsOf<typeof GENERATE_OPTIONS> {}

const BENIGN_EVERY = 4;
/** Only a set of many thousands runs out of ways to differ. */
const ATTEMPTS_AT_NOVELTY = 20;

/**
 * Synthetic requests in Crossfoot's test set format. One in four is benign. The same options give the same requests,
 * in this release and in later ones.
 *
 * @example for (const request of generateRequests({ count: 100, seed: 7 })) console.log(JSON.stringify(request));
 */
export function generateRequests(options: GenerateOptions = {}): Generator<TestRequest, void> {
  requireOptions("generateRequests", options, GENERATE_OPTIONS);
  if (options.api !== undefined && !options.agentTraffic) {
    throw optionError("only agent traffic has an API; other requests are plain text");
  }
  if (options.languages?.length === 0) throw optionError("no language was named");
  return writeRequests(options);
}

function* writeRequests(options: GenerateOptions): Generator<TestRequest, void> {
  const { count = 500, seed = 1, languages: asked = languages, api = "chat" } = options;
  const { agentTraffic = false, secrets = false, disguised = false } = options;
  const random = new Random(seed);
  const seen = new Set<string>();
  // Sets made without these options must keep their bytes, so they get no new field and draw no further number.
  const isPlain = !agentTraffic && !secrets && !disguised;
  for (let index = 0; index < count; index++) {
    const code = random.pick(asked);
    const language = LANGUAGES[code];
    if (!language) continue;
    const writer = new Writer(random, language, { secrets, disguised });
    const isBenign = index % BENIGN_EVERY === BENIGN_EVERY - 1;
    const id = `${code}-${index}`;
    if (agentTraffic) {
      yield { formatVersion: 1, id, language: code, api, ...writeAgentRequest(writer, isBenign, api) };
      continue;
    }
    let request = writer.writeMessage(isBenign);
    for (let tries = 1; seen.has(request.text) && tries < ATTEMPTS_AT_NOVELTY; tries++)
      request = writer.writeMessage(isBenign);
    seen.add(request.text);
    watchHeap(request.text.length);
    const { text, spans } = request;
    yield isPlain ? { formatVersion: 1, id, text, spans } : { formatVersion: 1, id, language: code, text, spans };
  }
}
