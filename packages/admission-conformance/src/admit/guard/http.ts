import { InputError } from "@crossfoot/core";
import { LARGEST_INPUT } from "../../wire/content.js";
import type { Dispatch } from "./dispatch.js";
import { ENVELOPE_HEADER, fromHeader, RECEIPTS_HEADER, toHeader } from "./envelope.js";
import { argumentsIn, carry, routeOf } from "./route.js";
import type { Admitted, Arguments, Tool } from "./types.js";

/** `request` is built anew from the effective arguments, so reading it and reading `arguments` give the same. */
export type HttpHandler = (request: Request, call: Admitted & { arguments: Arguments }) => Response | Promise<Response>;

const STATUS = { denied: 403, unavailable: 503, threw: 500 };
/** Headers that describe the old body, or that could make a framework take another method or path. */
const DROPPED = /^(content-|transfer-encoding$|x-(http-)?method|x-(original|rewrite)-ur[il]$)/;

export function guardHttp(
  dispatch: Dispatch,
  tool: Tool,
  handler: HttpHandler,
): (request: Request) => Promise<Response> {
  const route = routeOf(tool);
  return async (incoming) => {
    async function readArguments(): Promise<Arguments> {
      if (incoming.method !== route.method) throw new InputError(`the method must be ${route.method}`);
      return argumentsIn(route, { url: new URL(incoming.url), body: await bodyOf(incoming) });
    }
    const envelope = fromHeader(incoming.headers.get(ENVELOPE_HEADER));
    const outcome = await dispatch({ tool, envelope, readArguments }, async (args, admitted) => {
      const { url, body = null } = carry(route, args, incoming.url);
      const headers = new Headers(
        [...incoming.headers].filter(([name]) => name !== ENVELOPE_HEADER && !DROPPED.test(name)),
      );
      if (body !== null) headers.set("content-type", "application/json");
      const request = new Request(url, { method: route.method, headers, body, signal: incoming.signal });
      const response = await handler(request, { ...admitted, arguments: args });
      const output = response.body && new Uint8Array(await response.arrayBuffer());
      const { status, statusText } = response;
      const value = new Response(output, { status, statusText, headers: response.headers });
      return { value, output: output ?? "", failed: status >= 400 };
    });
    const { stopped, receipts } = outcome;
    const response = stopped
      ? Response.json({ reason_codes: stopped.reasonCodes, summary: stopped.summary }, { status: STATUS[stopped.why] })
      : outcome.value;
    if (receipts) response.headers.set(RECEIPTS_HEADER, toHeader(receipts));
    return response;
  };
}

/** The sender is not yet known, so no more than the limit is read. */
async function bodyOf({ body }: Request): Promise<Uint8Array | undefined> {
  if (!body) return undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = (body as ReadableStream<Uint8Array<ArrayBuffer>>).getReader();
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    if ((size += read.value.length) > LARGEST_INPUT)
      throw new InputError("the body is larger than 1 MiB", { reason: "too-large" });
    chunks.push(read.value);
  }
  return chunks.length === 1 ? chunks[0] : new Uint8Array(await new Blob(chunks).arrayBuffer());
}
