// Passes MCP's messages between one client and one server. It hides tools, and hands each call to `ToolCalls`.
import { isArray, isObject, parseJson, show } from "@crossfoot/core";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { dig } from "../../check/values.js";
import { ERROR_CODES, formatError, type Message, readClientMessage, type Request, type RequestId } from "./protocol.js";
import { type CallOptions, ToolCalls } from "./tool-calls.js";

/** A method of an extension could reach a tool by another way. */
const KNOWN_METHOD =
  /^(initialize|ping|tools\/(list|call)|(server|resources|prompts|completion|logging|subscriptions|tasks)\/[\w/]+)$/;

export interface RelayOptions extends CallOptions {
  /** For what the server wrote that is not the protocol. */
  log: (text: string) => void;
}

export class Relay {
  private readonly calls: ToolCalls;
  /** The client's requests that are under way, other than calls, with their methods. */
  private readonly open = new Map<RequestId, string>();
  /** The server may still answer these. */
  private readonly cancelled = new Set<RequestId>();

  constructor(private readonly options: RelayOptions) {
    this.calls = new ToolCalls(options);
  }

  /** Whether the client waits for an answer. A subscription has none until it ends. */
  get isBusy(): boolean {
    return this.calls.isBusy || [...this.open.values()].some((method) => method !== "subscriptions/listen");
  }

  fromClient(text: string): void {
    const read = readClientMessage(text);
    if ("problem" in read) {
      const id = dig(parseJson(text), "id");
      this.refuse(typeof id === "string" || typeof id === "number" ? id : null, read.code, read.problem);
      return;
    }
    const { message } = read;
    if (message.method === undefined) {
      if (!this.calls.takeAnswer(message)) this.options.toServer(text, message);
    } else if (message.id === undefined) this.passNotification(text, message);
    else this.passRequest(text, message as Request);
  }

  fromServer(text: string): void {
    const message = parseJson(text);
    if (!isObject(message) || message.jsonrpc !== "2.0") {
      this.options.log(text);
      return;
    }
    const { id, method } = message as Message;
    if (method !== undefined || id === undefined || id === null) this.options.toClient(text);
    else if (!this.calls.takeResponse(id, message, text)) this.passResponse(id, text);
  }

  /** Ends whatever is under way, with a receipt for each call and an error for the client. */
  async close(reason: string): Promise<void> {
    for (const id of this.open.keys()) this.refuse(id, ERROR_CODES.internal, reason);
    this.open.clear();
    await this.calls.close(reason);
  }

  private passRequest(text: string, request: Request): void {
    const { id, method, params } = request;
    if (!KNOWN_METHOD.test(method)) this.refuse(id, ERROR_CODES.noMethod, `the proxy does not pass ${show(method)}`);
    // Otherwise one request's answer could be taken for another's.
    else if (this.open.has(id) || this.calls.has(id) || this.cancelled.has(id))
      this.refuse(null, ERROR_CODES.invalid, `the id ${show(id)} is in use`);
    else if (method === "tools/call") this.calls.start(request, text);
    else {
      if (method === "initialize") this.calls.initializeParams = params;
      this.open.set(id, method);
      this.options.toServer(text, request);
    }
  }

  private passNotification(text: string, message: Message): void {
    if (!message.method?.startsWith("notifications/")) {
      this.refuse(null, ERROR_CODES.invalid, `${show(message.method)} needs an id`);
      return;
    }
    if (message.method === "notifications/cancelled") {
      const id = message.params?.requestId as RequestId;
      if (!this.open.delete(id) && !this.calls.cancel(id)) return;
      this.cancelled.add(id);
    }
    this.options.toServer(text, message);
  }

  /** An answer to a request that was cancelled is dropped. */
  private passResponse(id: RequestId, text: string): void {
    const method = this.open.get(id);
    this.open.delete(id);
    this.cancelled.delete(id);
    if (method !== undefined) this.options.toClient(method === "tools/list" ? this.hideTools(text) : text);
  }

  private hideTools(text: string): string {
    const response = parseExactJson(text);
    const result = dig(response, "result");
    if (!isObject(result) || !isArray(result.tools)) return text;
    const tools = result.tools.filter((tool) => this.options.limits.tools.has(dig(tool, "name") as string));
    return stringifyJson({ ...(response as object), result: { ...result, tools } });
  }

  private refuse(id: RequestId | null, code: number, problem: string): void {
    this.options.toClient(formatError(id, code, problem));
  }
}
