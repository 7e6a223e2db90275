import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { brotliDecompressSync, inflateSync, unzipSync } from "node:zlib";
import { errorCode, errorMessage, InputError, isObject, LIMITS } from "@crossfoot/core";
import { parseNested } from "../../test-set/messages.js";

/** One HTTP request that reached the provider. */
export interface Arrival {
  /** Its path, and the values of its headers. */
  envelope: string[];
  /** `undefined` if it could not be decoded. */
  body: string | undefined;
  json: unknown;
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

/** Plays an OpenAI-compatible provider on loopback. Every request is reported before it is answered. */
export async function startUpstream(port: number, onArrival: (arrival: Arrival) => void): Promise<Upstream> {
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
      const json = body === undefined ? undefined : parseNested(body);
      onArrival({ envelope: envelopeOf(request), body, json });
      answer(request, response, isObject(json) && json.stream === true);
    };
    request.on("data", (chunk: Buffer) => (size += chunk.length) <= LIMITS.documentSize && chunks.push(chunk));
    request.on("end", report).on("close", report).on("error", report);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : errorMessage(error);
    throw new InputError(`cannot play the provider on port ${port}: ${cause}`, {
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
function envelopeOf({ url = "", headers }: IncomingMessage): string[] {
  const values = Object.entries(headers).flatMap(([name, value]) => (name === "content-length" ? [] : (value ?? [])));
  return [...new Set([url, ...values, ...values.map((value) => Buffer.from(value, "latin1").toString())])];
}

function answer({ method }: IncomingMessage, response: ServerResponse, stream: boolean): void {
  const base = { id: "chatcmpl-crossfoot", created: 0, model: "crossfoot" };
  const message = { role: "assistant", content: "OK" };
  if (stream) {
    const chunks = [
      { index: 0, delta: message, finish_reason: null },
      { index: 0, delta: {}, finish_reason: "stop" },
    ].map((choice) => JSON.stringify({ ...base, object: "chat.completion.chunk", choices: [choice] }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end([...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`).join(""));
    return;
  }
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const completion = {
    ...base,
    object: "chat.completion",
    choices: [{ index: 0, message, finish_reason: "stop" }],
    usage,
  };
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify(method === "GET" ? { object: "list", data: [] } : completion));
}
