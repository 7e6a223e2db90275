// MCP's Streamable HTTP transport, towards the server. The SDK's own would round long numbers on their way through.
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, isArray, isObject, LIMITS, parseJson } from "@crossfoot/core";
import { nodeTransport } from "@crossfoot/core/node/run";
import { type HttpResponse, readBody, requireValidHeaders } from "@crossfoot/core/run";
import { createParser } from "eventsource-parser";
import {
  ERROR_CODES,
  formatError,
  isStateless,
  type Message,
  META,
  readMeta,
  type ServerConnection,
  type ServerEvents,
} from "../../admit/proxy/protocol.js";
import { dig } from "../../check/values.js";

const RECONNECT_MS = 1000;
const FAREWELL_MS = 1000;

/** Where a stream of events has got to, so that it can be taken up again. */
interface Stream {
  lastEventId?: string;
  retryMs: number;
  signal: AbortSignal;
  onText: (text: string) => void;
}

export class HttpServer implements ServerConnection {
  private readonly transport = nodeTransport();
  private readonly headers: Record<string, string>;
  /** One for each request under way, by its id, and one for the server's own stream. */
  private readonly exchanges = new Map<unknown, AbortController>();
  private readonly inputSchemas = new Map<unknown, unknown>();
  /** What comes after a notification waits for it, as it would on one line. */
  private turn = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly url: URL,
    headers: Readonly<Record<string, string>>,
    private readonly events: ServerEvents,
  ) {
    this.headers = { ...requireValidHeaders(headers), accept: "application/json, text/event-stream" };
  }

  send(text: string, message: Message): void {
    const cancelled = message.method === "notifications/cancelled" && this.exchanges.get(message.params?.requestId);
    const sent = this.turn.then(async () => {
      // Without a handshake, a request is cancelled by dropping it.
      if (!cancelled || this.headers["mcp-protocol-version"] !== undefined) await this.post(text, message);
      if (cancelled) cancelled.abort();
    });
    if (message.method === "initialize" || message.id === undefined) this.turn = sent;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const exchange of this.exchanges.values()) exchange.abort();
    if (this.headers["mcp-session-id"] === undefined) return;
    const { url, headers } = this;
    const request = { url, headers, method: "DELETE", body: "", signal: AbortSignal.timeout(FAREWELL_MS) } as const;
    await this.transport(request)
      .then(readText)
      .catch(() => undefined);
  }

  private async post(body: string, message: Message): Promise<void> {
    const { id = null, method } = message;
    let isAnswered = id === null || method === undefined;
    const onText = (text: string): void => {
      const response = parseJson(text);
      if (isObject(response) && response.id === id && response.method === undefined) {
        isAnswered = true;
        this.learnFrom(method, response.result);
      }
      this.events.onText(text);
    };
    const problem = await this.exchange(isAnswered ? Symbol() : id, onText, async (stream) => {
      const headers = { ...this.headers, ...this.mirrorInHeaders(message), "content-type": "application/json" };
      const response = await this.transport({ url: this.url, headers, body, signal: stream.signal });
      const session = method === "initialize" ? response.header("mcp-session-id") : undefined;
      if (session !== undefined) this.headers["mcp-session-id"] = session;
      let reason: unknown;
      if (isEventStream(response)) await this.follow(response, stream, () => isAnswered || !stream.lastEventId);
      else {
        const text = await readText(response);
        const answer = parseJson(text);
        if (!isAnswered && dig(answer, "id") === id) onText(toOneLine(text));
        reason = dig(answer, "error", "message");
      }
      if (response.status === 404 && "mcp-session-id" in headers) throw new Error("it has ended the session");
      return `the server gave no answer (HTTP ${response.status})${typeof reason === "string" ? `: ${reason}` : ""}`;
    });
    if (!isAnswered && problem) this.events.onText(formatError(id, ERROR_CODES.internal, problem));
    if (method === "notifications/initialized") void this.listen();
  }

  /** For what the server sends of its own accord. It need not offer that. */
  private async listen(): Promise<void> {
    const onText = (text: string): void => this.events.onText(text);
    await this.exchange(Symbol(), onText, async (stream) => this.follow(await this.get(stream), stream, () => false));
  }

  /** A server that cannot be reached has ended. Undefined then, and if the exchange was dropped. */
  private async exchange<T>(
    key: unknown,
    onText: Stream["onText"],
    work: (stream: Stream) => Promise<T>,
  ): Promise<T | undefined> {
    if (this.isClosed) return undefined;
    const controller = new AbortController();
    this.exchanges.set(key, controller);
    try {
      return await work({ retryMs: RECONNECT_MS, signal: controller.signal, onText });
    } catch (error) {
      if (!controller.signal.aborted) this.events.onEnd(`cannot reach ${this.url.origin}: ${errorMessage(error)}`);
      return undefined;
    } finally {
      this.exchanges.delete(key);
    }
  }

  /** A server may close a stream at any time, and expects the client to come back for the rest. */
  private async follow(first: HttpResponse, stream: Stream, isDone: () => boolean): Promise<void> {
    let response = first;
    while (isEventStream(response)) {
      await readEvents(response, stream);
      if (isDone()) return;
      await sleep(stream.retryMs, undefined, { signal: stream.signal });
      response = await this.get(stream);
    }
    await readText(response);
  }

  private get({ lastEventId, signal }: Stream): Promise<HttpResponse> {
    const headers = { ...this.headers, ...(lastEventId !== undefined && { "last-event-id": lastEventId }) };
    return this.transport({ url: this.url, headers, method: "GET", body: "", signal });
  }

  private learnFrom(method: string | undefined, result: unknown): void {
    const [version, tools] = [dig(result, "protocolVersion"), dig(result, "tools")];
    if (method === "initialize" && typeof version === "string") this.headers["mcp-protocol-version"] = version;
    if (method !== "tools/list" || !isArray(tools)) return;
    for (const tool of tools) this.inputSchemas.set(dig(tool, "name"), dig(tool, "inputSchema"));
  }

  /** The revision of 2026-07-28 repeats parts of a request in its headers, for gateways. */
  private mirrorInHeaders(message: Message): Record<string, string> {
    const { method, params = {} } = message;
    if (!isStateless(message)) return {};
    const schema = method === "tools/call" ? this.inputSchemas.get(params.name) : undefined;
    const values = Object.entries({
      "mcp-protocol-version": readMeta(message, META.version),
      "mcp-method": method,
      "mcp-name": params.name ?? params.uri ?? params.taskId,
    });
    return Object.fromEntries(
      [...values, ...listHeaderArguments(schema, params.arguments)].flatMap(([name, value]) =>
        typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean"
          ? []
          : [[name, encodeHeader(String(value))]],
      ),
    );
  }
}

function listHeaderArguments(schema: unknown, value: unknown): [string, unknown][] {
  const [name, properties] = [dig(schema, "x-mcp-header"), dig(schema, "properties")];
  if (typeof name === "string") return /^[\w-]+$/.test(name) ? [[`mcp-param-${name}`, value]] : [];
  const members = Object.entries(isObject(properties) && isObject(value) ? properties : {});
  return members.flatMap(([key, member]) => listHeaderArguments(member, dig(value, key)));
}

function encodeHeader(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith("=?base64?");
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

function isEventStream(response: HttpResponse): boolean {
  return response.status === 200 && response.header("content-type")?.startsWith("text/event-stream") === true;
}

/** A stream that breaks off has only ended: whether the server has is seen when it is asked again. */
async function readEvents({ body }: HttpResponse, stream: Stream): Promise<void> {
  const decoder = new TextDecoder();
  const parser = createParser({
    onRetry: (retryMs) => (stream.retryMs = retryMs),
    onEvent({ id, event = "message", data }) {
      stream.lastEventId = id ?? stream.lastEventId;
      if (event === "message" && data !== "") stream.onText(toOneLine(data));
    },
  });
  try {
    for await (const chunk of body) parser.feed(decoder.decode(chunk, { stream: true }));
  } catch {
    stream.signal.throwIfAborted();
  }
}

async function readText(response: HttpResponse): Promise<string> {
  const text = await readBody(response, LIMITS.documentSize);
  if (text === undefined) throw new Error("its answer is longer than 64 MiB");
  return text;
}

/** In JSON, a line's end can only be white space. */
function toOneLine(json: string): string {
  return json.replace(/[\r\n]+/g, " ");
}
