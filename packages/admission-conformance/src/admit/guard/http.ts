// Guards a fetch-style handler. Its response streams, and the call ends when the body does.
import { InputError } from "@crossfoot/core";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { LARGEST_INPUT } from "../../wire/content.js";
import { ENVELOPE_HEADER, localReceipts, readEnvelopeHeaders, RECEIPT_HEADER } from "./envelope.js";
import type { Gateway } from "./gateway.js";
import { type Admitted, type Failure, HandlerReport } from "./handler.js";
import { decodeArguments, encodeArguments, parseRoute, type Route } from "./route.js";
import type { Arguments, Tool } from "./tool.js";

/** `request` is built anew from the effective arguments, so reading it and reading `arguments` give the same. */
export type HttpHandler = (request: Request, call: Admitted & { arguments: Arguments }) => Response | Promise<Response>;

const STATUS = { denied: 403, held: 403, cancelled: 499, unavailable: 503, threw: 500 };
/** Headers that describe the old body, or that could make a framework take another method or path. */
const DROPPED = /^(vate-|content-|transfer-encoding$|x-(http-)?method|x-(original|rewrite)-ur[il]$)/;
/** How far the guard reads ahead of a slow client. A body below this ends its call even if nobody reads it. */
const READ_AHEAD_BYTES = 1024 * 1024;

export function guardHttp(gateway: Gateway, tool: Tool, handler: HttpHandler): (request: Request) => Promise<Response> {
  const route = parseRoute(tool);
  return async (incoming) => {
    const wanted = incoming.headers.get(RECEIPT_HEADER);
    if (wanted !== null && !incoming.headers.has(ENVELOPE_HEADER)) return serveReceipts(gateway, wanted);
    async function readArguments(): Promise<Arguments> {
      if (incoming.method !== route.method) throw new InputError(`the method must be ${route.method}`);
      return decodeArguments(route, { url: new URL(incoming.url), body: await readBody(incoming) });
    }
    function refer(response: Response, receipt: { receipt_id: string } | undefined): Response {
      if (!receipt) return response;
      response.headers.set(RECEIPT_HEADER, `${receipt.receipt_id} ${route.method}`);
      localReceipts.set(response, () => serveReceipts(gateway, receipt.receipt_id));
      return response;
    }
    const envelope = readEnvelopeHeaders(incoming.headers);
    const call = await gateway.admit({ tool, envelope, readArguments, signal: incoming.signal, keepsReceipts: true });
    if (!call.ok) return refer(toResponse(call), call.receipts?.admission);

    const report = new HandlerReport(call);
    try {
      const request = rebuildRequest(incoming, route, call.arguments);
      const response = await handler(request, { ...report.admitted, arguments: call.arguments });
      const { status, statusText, headers } = response;
      const finish = (isWhole: boolean, hash?: string): Promise<unknown> =>
        call.finish(report.conclude(isWhole && status < 400, hash));
      const body =
        response.body && (await relayBody(response.body as ReadableStream<Uint8Array>, finish, gateway.onError));
      if (!body) await finish(true);
      return refer(new Response(body, { status, statusText, headers }), call.receipt);
    } catch (thrown) {
      await call.finish(report.conclude(false));
      gateway.onError(thrown);
      return refer(toResponse(report.describeThrow()), call.receipt);
    }
  };
}

/** A receipt's id is random, and only the caller was told it. */
async function serveReceipts(gateway: Gateway, id: string): Promise<Response> {
  const headers = { "content-type": "application/json", "cache-control": "no-store" };
  try {
    const receipts = await gateway.findReceipts(id);
    return new Response(receipts ?? "{}", { status: receipts === undefined ? 404 : 200, headers });
  } catch (error) {
    gateway.onError(error);
    return new Response("{}", { status: STATUS.unavailable, headers });
  }
}

function toResponse({ why, reasonCodes, summary }: Failure): Response {
  return Response.json({ reason_codes: reasonCodes, summary }, { status: STATUS[why] });
}

function rebuildRequest(incoming: Request, route: Route, args: Arguments): Request {
  const { url, body = null } = encodeArguments(route, args, incoming.url);
  const headers = new Headers([...incoming.headers].filter(([name]) => !DROPPED.test(name)));
  if (body !== null) headers.set("content-type", "application/json");
  return new Request(url, { method: route.method, headers, body, signal: incoming.signal });
}

/** Passes a body on while it is hashed. The stream ends only after `finish`, so a client that has it all finds its receipt. */
async function relayBody(
  source: ReadableStream<Uint8Array>,
  finish: (isWhole: boolean, hash: string) => Promise<unknown>,
  onError: (error: unknown) => void,
): Promise<ReadableStream<Uint8Array>> {
  const [reader, hash] = [source.getReader(), sha256.create()];
  let finishing: Promise<unknown> | undefined;
  const finishOnce = (isWhole: boolean): Promise<unknown> =>
    (finishing ??= finish(isWhole, bytesToHex(hash.clone().digest())));
  const relayed = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        try {
          const { done, value } = await reader.read();
          if (finishing) return;
          if (done) await finishOnce(true);
          else hash.update(value);
          if (done) controller.close();
          else controller.enqueue(value);
        } catch (error) {
          if (!finishing) onError(error);
          await finishOnce(false);
          controller.error(new Error("the tool failed while it answered"));
        }
      },
      async cancel(reason) {
        await Promise.all([finishOnce(false), reader.cancel(reason)]);
      },
    },
    { highWaterMark: READ_AHEAD_BYTES, size: (chunk) => chunk.length },
  );
  // A body that is all there has ended by the next turn, and its receipt is then stored before the status is sent.
  await new Promise((resolve) => setTimeout(resolve, 0));
  await finishing;
  return relayed;
}

/** The sender is not yet known, so no more than the limit is read. */
async function readBody({ body }: Request): Promise<Uint8Array | undefined> {
  if (!body) return undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = (body as ReadableStream<Uint8Array<ArrayBuffer>>).getReader();
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LARGEST_INPUT) throw new InputError("the body is larger than 1 MiB", { reason: "too-large" });
    chunks.push(read.value);
  }
  return chunks.length === 1 ? chunks[0] : new Uint8Array(await new Blob(chunks).arrayBuffer());
}
