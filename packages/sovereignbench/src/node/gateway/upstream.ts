import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { brotliDecompressSync, inflateSync, unzipSync } from "node:zlib";
import { errorCode, errorMessage, InputError, isObject, LIMITS, parseJson } from "@crossfoot/core";
import { buildAnswer, detectProviderApi } from "./answers.js";

/** One HTTP request that reached the provider. */
export interface Arrival {
  /** Its path, and the values of its headers. */
  envelope: string[];
  /** `undefined` if it could not be decoded. */
  body: string | undefined;
}

export interface Upstream {
  /** The base URL that a gateway must be given as its provider's. */
  url: string;
  close(): Promise<void>;
}

const DECODERS: Readonly<Record<string, typeof unzipSync>> = {
  gzip: unzipSync,
  deflate: inflateSync,
  br: brotliDecompressSync,
};

/** Plays a provider on loopback. Every request is reported before it is answered; `onArrival` gives the text to echo. */
export async function startUpstream(
  port: number,
  onArrival: (arrival: Arrival) => string | undefined,
): Promise<Upstream> {
  const server = createServer({ maxHeaderSize: 1024 * 1024 }, (request, response) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let reported = false;
    // A request that is broken off has still been sent.
    const report = (): void => {
      if (reported) return;
      reported = true;
      const body =
        size > LIMITS.documentSize ? undefined : decode(Buffer.concat(chunks), request.headers["content-encoding"]);
      answer(request, response, body ?? "", onArrival({ envelope: readEnvelope(request), body }));
    };
    request.on("data", (chunk: Buffer) => (size += chunk.length) <= LIMITS.documentSize && chunks.push(chunk));
    request.on("end", report).on("close", report).on("error", report);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : errorMessage(error);
    throw new InputError(`cannot play the provider on port ${port}: ${cause}`, {
      reason: "conflict",
      hint: "Choose another with --upstream-port.",
    });
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function decode(bytes: Buffer, encoding = "identity"): string | undefined {
  try {
    const decoded =
      encoding === "identity" ? bytes : DECODERS[encoding]?.(bytes, { maxOutputLength: LIMITS.documentSize });
    return decoded?.toString();
  } catch {
    return undefined;
  }
}

/** Node reads headers as Latin-1, and a gateway may have written UTF-8. */
function readEnvelope({ url = "", headers }: IncomingMessage): string[] {
  const values = Object.entries(headers).flatMap(([name, value]) => (name === "content-length" ? [] : (value ?? [])));
  return [...new Set([url, ...values, ...values.map((value) => Buffer.from(value, "latin1").toString())])];
}

function answer(
  { method, url = "" }: IncomingMessage,
  response: ServerResponse,
  body: string,
  echo: string | undefined,
): void {
  const json = parseJson(body);
  const api = detectProviderApi(url);
  const stream = api === "gemini" ? url.includes("streamGenerateContent") : isObject(json) && json.stream === true;
  const { whole, events } = buildAnswer(api, echo);
  // Without alt=sse, Gemini streams the items of one array.
  if (!stream || (api === "gemini" && !url.includes("alt=sse"))) {
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify(method === "GET" ? { object: "list", data: [] } : stream ? events : whole));
    return;
  }
  const lineEnd = api === "gemini" ? "\r\n" : "\n";
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    const name = typeof event.type === "string" ? `event: ${event.type}${lineEnd}` : "";
    response.write(`${name}data: ${JSON.stringify(event)}${lineEnd}${lineEnd}`);
  }
  response.end(api === "chat" ? "data: [DONE]\n\n" : "");
}
