import { type ErrorReason, InputError, optionError } from "../check/errors.js";
import type { JsonObject } from "../check/json.js";
import { option, type OptionsOf, requireOptions } from "../check/options.js";
import { parseExactJson, stringifyJson } from "../read/exact-json.js";
import { apiUrl } from "./address.js";
import { CallError } from "./call-error.js";
import { type ChatReply, readChatReply } from "./completion.js";
import { HTTP_OPTIONS, HttpClient, type HttpResult, LONGEST_ASKED_WAIT_MS, readHttpStatus } from "./http.js";

const CHAT_OPTIONS = {
  ...HTTP_OPTIONS,
  /** The base, such as `http://localhost:8000/v1`, or the whole address of `/chat/completions`. There is no default. */
  url: option.required(option.text),
  model: option.required(option.text),
  /** Sent as a bearer token, and struck from whatever the server sends back. */
  key: option.text,
  /** Further fields of each request, such as `temperature`. */
  parameters: option.object,
};

export type ChatOptions = OptionsOf<typeof CHAT_OPTIONS>;

/** `messages`, and any other fields of this one request, such as `tools`. */
export type ChatClient = (request: { messages: readonly object[] } & JsonObject) => Promise<ChatReply>;

/** A 403 may be about one prompt. So many before any success are about the key. */
const MOST_FORBIDDEN_AT_START = 8;

/**
 * A model behind an OpenAI-compatible chat completions API. A call throws a `CallError` if it alone failed, and an
 * `InputError` if no later call can succeed.
 */
export function chatClient(options: ChatOptions): ChatClient {
  requireOptions("a chat endpoint", options, CHAT_OPTIONS);
  const { url: base, model, key: givenKey = "", parameters, headers = {}, ...http } = options;
  const [url, key] = [apiUrl(base, "/chat/completions"), givenKey.trim()];
  if (url.username || url.password)
    throw optionError("an endpoint's address must not hold a password; give the key in the environment");
  if (/[^!-~]/.test(key)) throw optionError("the key holds a space or a character that a header cannot carry");
  const client = new HttpClient(url, {
    ...http,
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
  });
  let forbiddenAtStart: number | undefined = 0;

  return async (request) => {
    const result = await client.post(stringifyJson({ ...parameters, model, ...request, stream: undefined }));
    if (result.status !== undefined && !result.error) {
      forbiddenAtStart = undefined;
      // Written anew, so that no escape of JSON hides a key.
      const json = stringifyJson(parseExactJson(result.text) ?? null);
      return readChatReply(parseExactJson(client.redactor.inReply(json)));
    }
    if (result.status === undefined) {
      const reason =
        result.failure === "timeout" ? "timeout" : result.failure === "too-large" ? "bad-reply" : "connection";
      throw new CallError(reason, `${client.name}: ${result.message}`);
    }
    const said = result.error?.message ? ` (${result.error.message})` : "";
    const failure = `${client.name} answered ${result.status}${said}`;
    const forbidden = readHttpStatus(result) === 403;
    const neverAllowed = forbidden && forbiddenAtStart !== undefined && ++forbiddenAtStart >= MOST_FORBIDDEN_AT_START;
    const lasting = neverAllowed
      ? (["unauthorized", "; check what the key may do"] as const)
      : findLastingFault(result, key);
    if (lasting) throw new InputError(failure + lasting[1], { reason: lasting[0] });
    throw forbidden ? new CallError("unusable-answer", `was withheld: ${failure}`) : new CallError("error", failure);
  };
}

/** A fault that every later call would meet too, with advice. */
function findLastingFault(result: HttpResult & { status: number }, key: string): [ErrorReason, string] | undefined {
  const status = readHttpStatus(result);
  const waitMs = result.setback?.waitMs ?? 0;
  if (status < 400) return ["unusable-system", "; redirects are not followed, so give the final address"];
  if (status === 401) return ["unauthorized", key ? "; check the key" : "; no key was given"];
  if (status === 407) return ["unauthorized", "; check the proxy's credentials"];
  if (status === 404 || status === 405) return ["unusable-system", "; check the address and the model's name"];
  if (status === 402 || result.error?.outOfQuota) return ["out-of-quota", ""];
  if (waitMs > LONGEST_ASKED_WAIT_MS) return ["out-of-quota", `, and asks for a wait of ${Math.ceil(waitMs / 1000)} s`];
  return undefined;
}
