import { InputError, isObject, type JsonObject } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import { nodeTransport } from "@crossfoot/core/node/run";
import { apiUrl, HttpClient, type HttpResult } from "@crossfoot/core/run";
import { type Api, APIS } from "../../test-set/fields.js";
import { composeBody, type Request } from "../../test-set/request.js";
import type { Session } from "../systems/system.js";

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
    throw new InputError("the gateway must be an http or https URL, as in http://127.0.0.1:8787/v1", {
      reason: "invalid-option",
    });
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

export interface ClientOptions {
  base: string;
  /** For requests whose form does not say. */
  api: Api;
  headers: Readonly<Record<string, string>>;
  model: string | undefined;
  stream: boolean;
}

/** Sends each request to the gateway in its own API. */
export class GatewayClient {
  private readonly clients: Record<Api, HttpClient>;

  constructor(
    private readonly options: ClientOptions,
    { timeoutMs, signal }: Session,
  ) {
    const shared = { timeoutMs, signal, transport: nodeTransport(), largestBody: LARGEST_ANSWER };
    const client = (api: Api, own = {}): HttpClient =>
      new HttpClient(apiUrl(options.base, PATHS[api]), { ...shared, headers: { ...own, ...options.headers } });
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
  nameFor(request: Request): string {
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
