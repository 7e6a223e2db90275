// The little of MCP's JSON-RPC that the proxy reads and writes. All else passes through as the text that it was.
import { isObject, type JsonObject, show } from "@crossfoot/core";
import { getSpelling } from "@crossfoot/core/json";
import Big from "big.js";
import { isRounded } from "../../check/money.js";
import { dig } from "../../check/values.js";
import { readJson } from "../../wire/content.js";

export type RequestId = string | number;

export interface Message {
  id?: RequestId | null;
  method?: string;
  params?: JsonObject;
  result?: unknown;
  error?: unknown;
}

export type Request = Message & { id: RequestId; method: string };

/** The server behind the proxy, over any transport. */
export interface ServerConnection {
  /** `text` is the JSON of `message`, on one line. */
  send(text: string, message: Message): void;
  close(): Promise<void>;
}

export interface ServerEvents {
  onText: (text: string) => void;
  /** Called once, with the reason if it did not end in good order. */
  onEnd: (problem?: string) => void;
}

export const ERROR_CODES = { parse: -32700, invalid: -32600, noMethod: -32601, params: -32602, internal: -32603 };

/** From the revision of 2026-07-28 on, each request carries these in `_meta`, and there is no `initialize`. */
export const META = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  client: "io.modelcontextprotocol/clientInfo",
};

const MESSAGE_KEYS = new Set(["jsonrpc", "id", "method", "params", "result", "error"]);

/** A client's message, or why it is refused. One that the server could read in another way than the proxy is refused. */
export function readClientMessage(text: string): { message: Message } | { code: number; problem: string } {
  const read = readJson(text);
  if (!read.ok) return { code: ERROR_CODES.parse, problem: read.message };
  const problem = findProblem(read.value, text);
  return problem === undefined ? { message: read.value as Message } : { code: ERROR_CODES.invalid, problem };
}

function findProblem(value: unknown, text: string): string | undefined {
  if (!isObject(value)) return "a message must be one JSON object";
  // Some readers end a line there, and would find a second message inside this one.
  if (text.includes("\r")) return "a message must be on one line";
  const stray = Object.keys(value).find((key) => !MESSAGE_KEYS.has(key));
  if (stray !== undefined) return `a message cannot have the key ${show(stray)}`;
  const { id, method, params } = value;
  if (method === undefined) return undefined;
  if (typeof method !== "string") return "its method must be a string";
  if (params !== undefined && !isObject(params)) return "its params must be an object";
  const isId = id === undefined || typeof id === "string" || Number.isSafeInteger(id);
  return isId ? undefined : "its id must be a string or a whole number below 2^53";
}

/** Two keys of one object that differ only in case. Some servers, such as Go's, take them for one. */
export function findCaseTwins(value: unknown, alsoTaken: readonly string[] = []): [string, string] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const seen = new Map(alsoTaken.map((key) => [key, key]));
  for (const [key, member] of Object.entries(value)) {
    const folded = key.toUpperCase().toLowerCase();
    const other = seen.get(folded) ?? key;
    const twins: [string, string] | undefined = other === key ? findCaseTwins(member) : [other, key];
    if (twins) return twins;
    seen.set(folded, key);
  }
  return undefined;
}

/** A fraction that the proxy sees rounded, and a server may not. Some programs write each double with 17 digits. */
export function findRoundedNumber(holder: unknown): string | undefined {
  if (typeof holder !== "object" || holder === null) return undefined;
  for (const [key, member] of Object.entries(holder)) {
    const token = typeof member === "number" && isRounded(holder, key) && getSpelling(member, holder, key);
    const found = token && !new Big(token).eq(member.toPrecision(17)) ? token : findRoundedNumber(member);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function readMeta({ params }: Message, key: string): unknown {
  return dig(params, "_meta", key);
}

export function isStateless(message: Message): boolean {
  return readMeta(message, META.version) !== undefined;
}

export function formatMessage(message: Message): string {
  return JSON.stringify({ jsonrpc: "2.0", ...message });
}

export function formatError(id: RequestId | null, code: number, message: string): string {
  return formatMessage({ id, error: { code, message } });
}
