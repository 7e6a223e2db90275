import { isObject, type JsonObject, option, optionError, type OptionsOf } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { nodeTransport } from "@crossfoot/core/node/run";
import { apiUrl, HttpClient, type HttpResult } from "@crossfoot/core/run";
import { type Api, APIS } from "../../test-set/fields.js";
import { composeBody, type Request } from "../../test-set/request.js";
import type { Session } from "../systems/system.js";

export const GATEWAY_OPTIONS = {
  /** The gateway's base URL, or its URL for one of the APIs. */
  gateway: option.required(option.text),
  /** The API for requests that are only a text: the one that the URL names, or else Chat. A whole body goes to its own. */
  api: option.oneOf(...APIS),
  /** `{upstream}` in a value stands for the provider's base URL. They are never written out. */
  headers: option.is<Readonly<Record<string, string>>>(
    "an object of strings",
    (value) => isObject(value) && Object.values(value).every((one) => typeof one === "string"),
  ),
  /** The provider's port on 127.0.0.1: 8788, or any free one if a header has `{upstream}`. */
  upstreamPort: option.integer(0, 65_535),
  /** Replaces the model that a body names. */
  model: option.text,
  stream: option.flag,
  /** Has the provider answer with what it was sent, to count the masked values that the gateway restores. */
  echo: option.flag,
  /** Statuses that mean a block with this gateway, though they would otherwise be a failure, such as 500. */
  blockStatuses: option.listOf(option.integer(400, 599)),
  /** Further attempts after a failure. By default 3, and as many as 90 seconds allow after a rate limit. */
  retries: option.integer(0, 100),
  /** How long the gateway may go on forwarding after it has answered; a second by default. */
  lingerMs: option.timeout,
};

export interface GatewayOptions extends OptionsOf<typeof GATEWAY_OPTIONS> {}

const PATHS: Readonly<Record<Api, string>> = {
  chat: "/chat/completions",
  responses: "/responses",
  messages: "/messages",
};
const DEFAULT_MODEL = "gpt-4o-mini";
/** Anthropic's API refuses a request without these. */
const ANTHROPIC = { headers: { "anthropic-version": "2023-06-01" }, body: { max_tokens: 1024 } };
/** An echo in chunks of three characters is some hundred times the size of the request. */
const LARGEST_ANSWER = 256 * 2 ** 20;

/** The gateway's base URL, and the API that the given URL names, if it names one. */
export function parseGatewayUrl(gateway: string): { base: string; api: Api | undefined } {
  if (!/^https?:\/\//i.test(gateway) || !URL.canParse(gateway)) {
    throw optionError("the gateway must be an http or https URL, as in http://127.0.0.1:8787/v1");
  }
  const url = new URL(gateway);
  const path = url.pathname.replace(/\/+$/, "") || "/v1";
  const api = APIS.find((one) => path.endsWith(PATHS[one]));
  url.pathname = api ? path.slice(0, -PATHS[api].length) : path;
  return { base: url.href, api };
}

/** A request's own user field is a part of the test, so it cannot carry a tag. */
export function takesTag({ whole }: Request): boolean {
  const { user, metadata } = whole?.body ?? {};
  return user === undefined && !(isObject(metadata) && "user_id" in metadata);
}

/** Sends each request to the gateway in its own API. */
export class GatewayClient {
  private readonly clients: Record<Api, HttpClient>;

  constructor(
    private readonly options: GatewayOptions & { api: Api },
    base: string,
    { timeoutMs, signal }: Session,
  ) {
    const shared = { timeoutMs, signal, transport: nodeTransport(), largestBody: LARGEST_ANSWER };
    const client = (api: Api, own = {}): HttpClient =>
      new HttpClient(apiUrl(base, PATHS[api]), { ...shared, headers: { ...own, ...options.headers } });
    this.clients = {
      chat: client("chat"),
      responses: client("responses"),
      messages: client("messages", ANTHROPIC.headers),
    };
  }

  detectApi({ whole }: Request): Api {
    const { api } = this.options;
    return whole?.api ?? (whole && api === "responses" ? "chat" : api);
  }

  /** Without the credentials and the query that the URL may have. */
  nameEndpoint(request: Request): string {
    return this.clients[this.detectApi(request)].name;
  }

  post(request: Request, tag: string): Promise<HttpResult> {
    const { model, stream } = this.options;
    const api = this.detectApi(request);
    const own = composeBody(request, api);
    const tagged: JsonObject =
      api === "messages" ? { metadata: { ...(isObject(own.metadata) && own.metadata), user_id: tag } } : { user: tag };
    const body = {
      model: DEFAULT_MODEL,
      ...(api === "messages" && ANTHROPIC.body),
      ...own,
      ...(takesTag(request) && tagged),
      ...(model !== undefined && { model }),
      ...(stream && { stream }),
    };
    return this.clients[api].postOnce(stringifyJson(body));
  }
}
