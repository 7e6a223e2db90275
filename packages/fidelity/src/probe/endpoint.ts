import { errorCode, errorMessage, InputError, type JsonObject } from "@crossfoot/core";
import { errorIn, parseBody, replyIn } from "./completion.js";
import type { Chat } from "./converse.js";

export interface Endpoint {
  /** The base, such as `http://localhost:8000/v1`, or the whole address of `/chat/completions`. There is no default. */
  url: string;
  model: string;
  /** Sent as a bearer token, and struck from whatever the server sends back. */
  key?: string;
  /** Further fields of each request, such as `temperature`. */
  parameters?: JsonObject;
  /** For each attempt; two minutes by default. */
  timeoutMs?: number;
  /** After a rate limit, a server error or a lost connection; 3 by default. */
  retries?: number;
  /** What the API's `refusal` field counts as. An agent that refuses has replied, which is the default; a judge has not. */
  refusals?: "reply" | "unusable";
}

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_ASKED_WAIT_MS = 120_000;
const LARGEST_BODY = 4 * 1024 * 1024;
/** A shorter key is a placeholder such as "none", and striking it would maim the replies. */
const SHORTEST_SECRET = 8;

/** Throws an `InputError` unless `url` can be called. Messages leave the address out, as it may hold a secret. */
function completionsUrl(url: string): URL {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new InputError("an endpoint's address starts with http:// or https://, as in http://localhost:8000/v1");
  }
  if (address.username || address.password) {
    throw new InputError("an endpoint's address must not hold a password; give the key in the environment");
  }
  address.pathname = `${address.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "")}/chat/completions`;
  return address;
}

function askedWaitMs(headers: Headers): number {
  const [milliseconds, after] = [headers.get("retry-after-ms"), headers.get("retry-after")];
  if (milliseconds !== null && Number(milliseconds) >= 0) return Number(milliseconds);
  if (after === null) return NaN;
  return Number.isNaN(Number(after)) ? Math.max(0, Date.parse(after) - Date.now()) : Number(after) * 1000;
}

async function boundedText({ body }: Response): Promise<string> {
  const reader = (body as ReadableStream<Uint8Array> | null)?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    text += decoder.decode(chunk.value, { stream: true });
    if (text.length <= LARGEST_BODY) continue;
    await reader?.cancel();
    throw new Error("the response is larger than 4 MiB");
  }
  return text;
}

type Attempt = { body: JsonObject | undefined } | { passing: string; waitMs: number };

/**
 * An agent or a judge's model behind an OpenAI-compatible chat completions API.
 *
 * @example chatEndpoint({ url: "http://localhost:8000/v1", model: "example-large", key: process.env.AGENT_KEY })
 */
export function chatEndpoint(endpoint: Endpoint): Chat {
  const { model, parameters, timeoutMs = 120_000, retries = 3, refusals = "reply" } = endpoint;
  const url = completionsUrl(endpoint.url);
  const where = url.origin + url.pathname;
  const key = endpoint.key?.trim() ?? "";
  if (/[^!-~]/.test(key)) throw new InputError("the key holds a space or a character that a header cannot carry");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const withoutKey = (text: string): string => (key.length < SHORTEST_SECRET ? text : text.replaceAll(key, "[key]"));

  async function attempt(request: string): Promise<Attempt> {
    const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
    let response: Response, text: string;
    try {
      // A redirect would take the conversation to an address that the user did not name.
      response = await fetch(url, { method: "POST", headers, body: request, redirect: "manual", signal });
      text = await boundedText(response);
    } catch (error) {
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const why = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : (errorCode(cause) ?? errorMessage(cause));
      return { passing: `${where}: ${withoutKey(why)}`, waitMs: NaN };
    }
    const body = parseBody(text, withoutKey);
    const { ok, status } = response;
    if (ok) return { body };
    const { said, outOfQuota } = errorIn(body);
    const failure = `${where} answered ${status}${said && ` (${said.slice(0, 300)})`}`;
    if (status < 400) throw new InputError(`${failure}; redirects are not followed, so give the final address`);
    if (status === 401) throw new InputError(`${failure}; ${key ? "check the key" : "no key was given"}`);
    if (status === 404 || status === 405) throw new InputError(`${failure}; check the address and the model's name`);
    if (outOfQuota || status === 402 || status === 403) throw new InputError(failure);
    const passing = status === 408 || status === 409 || status === 429 || status >= 500;
    if (!passing || response.headers.get("x-should-retry") === "false") throw new Error(failure);
    return { passing: failure, waitMs: askedWaitMs(response.headers) };
  }

  return async (messages) => {
    const request = JSON.stringify({ ...parameters, model, messages, stream: undefined });
    for (let retry = 0; ; retry++) {
      const outcome = await attempt(request);
      if ("body" in outcome) return replyIn(outcome.body, refusals);
      const { passing, waitMs } = outcome;
      if (waitMs > LONGEST_ASKED_WAIT_MS)
        throw new InputError(`${passing}, and asks for ${Math.ceil(waitMs / 1000)} s of rest`);
      if (!(retry < retries)) throw new Error(passing);
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** retry, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
      await new Promise((resolve) => setTimeout(resolve, waitMs >= 0 ? waitMs : backoff));
    }
  };
}
