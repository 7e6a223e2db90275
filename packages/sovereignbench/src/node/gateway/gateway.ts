import { isObject, option, requireOptions } from "@crossfoot/core";
import { validHeaders } from "@crossfoot/core/run";
import { type Api, APIS } from "../../body/api.js";
import type { Request } from "../../test-set/request.js";
import type { System } from "../systems/system.js";
import { addressOf, GatewayClient, takesTag } from "./client.js";
import { GatewayConnection } from "./connection.js";
import { Exchanges } from "./exchanges.js";
import { Sender } from "./sender.js";
import { startUpstream } from "./upstream.js";

export interface GatewayOptions {
  /** The gateway's base URL, or its URL for one of the APIs. */
  gateway: string;
  /** The API for requests that are only a text: the one that the URL names, or else Chat. A whole body goes to its own. */
  api?: Api;
  /** `{upstream}` in a value stands for the provider's base URL. They are never written out. */
  headers?: Readonly<Record<string, string>>;
  /** The provider's port on 127.0.0.1: 8788, or any free one if a header has `{upstream}`. */
  upstreamPort?: number;
  /** Replaces the model that a body names. */
  model?: string;
  stream?: boolean;
  /** Has the provider answer with what it was sent, to count the masked values that the gateway restores. */
  echo?: boolean;
  /** Statuses that mean a block with this gateway, though they would otherwise be a failure, such as 500. */
  blockStatuses?: readonly number[];
  /** Further attempts after a failure. By default 3, and as many as 90 seconds allow after a rate limit. */
  retries?: number;
  /** How long the gateway may go on forwarding after it has answered; a second by default. */
  lingerMs?: number;
}

const DEFAULT_PORT = 8788;
const DEFAULT_LINGER_MS = 1000;

/** Crossfoot is both the gateway's client and its provider, and scores what arrives. */
export function gatewaySystem(options: GatewayOptions, requests: readonly Request[]): System {
  requireOptions("a gateway", options, {
    gateway: option.required(option.text),
    api: option.oneOf(...APIS),
    headers: option.is(
      "an object of strings",
      (value) => isObject(value) && Object.values(value).every((one) => typeof one === "string"),
    ),
    upstreamPort: option.integer(0, 65_535),
    model: option.text,
    stream: option.flag,
    echo: option.flag,
    blockStatuses: option.listOf(option.integer(400, 599)),
    lingerMs: option.timeout,
    retries: option.integer(0, 100),
  });
  const { base, api: named = "chat" } = addressOf(options.gateway);
  const {
    api = named,
    model,
    stream = false,
    echo = false,
    blockStatuses = [],
    retries,
    lingerMs = DEFAULT_LINGER_MS,
  } = options;
  const headers = Object.entries(validHeaders(options.headers ?? {}));
  const port = options.upstreamPort ?? (headers.some(([, value]) => value.includes("{upstream}")) ? 0 : DEFAULT_PORT);
  return {
    // The headers may configure the gateway. Only a hash of the identity is ever stored.
    identity: JSON.stringify(["gateway", base, api, model, stream, echo, blockStatuses, headers]),
    async connect(session) {
      const exchanges = new Exchanges();
      const upstream = await startUpstream(port, (arrival) => {
        const sent = exchanges.receive(arrival);
        return echo ? sent : undefined;
      });
      const filled = Object.fromEntries(
        headers.map(([name, value]) => [name, value.replaceAll("{upstream}", upstream.url)]),
      );
      const client = new GatewayClient({ base, api, headers: filled, model, stream }, session);
      const sender = new Sender(
        client,
        exchanges,
        { blockStatuses, echo, retries, lingerMs, upstreamUrl: upstream.url },
        session,
      );
      return new GatewayConnection(sender, upstream, requests.every(takesTag), session);
    },
  };
}
