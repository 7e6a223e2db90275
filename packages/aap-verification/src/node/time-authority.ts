// Asks an RFC 3161 authority for a time stamp, over HTTP.
import { errorMessage, InputError } from "@crossfoot/core";
import { nodeTransport } from "@crossfoot/core/node/run";
import { toPublicAddress } from "@crossfoot/core/run";
import { createQuery, readReply } from "../log/timestamp.js";

const LARGEST_REPLY = 1024 * 1024;

export interface Stamped {
  bytes: Uint8Array;
  time: number;
}

/** The authority's reply, once it is found to be a sound stamp of `data`. Only a hash of `data` is sent. */
export async function requestStamp(url: URL, data: Uint8Array, timeoutMs: number): Promise<Stamped> {
  const { query, nonce } = createQuery(data);
  const bytes = await post(url, query, timeoutMs);
  const time = typeof bytes === "string" ? bytes : await readReply(bytes, data, nonce);
  if (typeof bytes !== "string" && typeof time === "number") return { bytes, time };
  const message = `the reply of ${toPublicAddress(url)} cannot be used, so nothing was written: ${time}`;
  throw new InputError(message, { reason: "unusable-system" });
}

/** The body of the reply, or why it is none. */
async function post(url: URL, body: Uint8Array, timeoutMs: number): Promise<Uint8Array | string> {
  const signal = AbortSignal.timeout(timeoutMs);
  const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  const headers = {
    "content-type": "application/timestamp-query",
    ...(login !== ":" && { authorization: `Basic ${Buffer.from(login).toString("base64")}` }),
  };
  try {
    const response = await nodeTransport()({ url, headers, body, signal });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      if ((size += chunk.length) > LARGEST_REPLY) return "it is over 1 MiB";
      chunks.push(chunk);
    }
    return response.status === 200 ? Buffer.concat(chunks) : `its HTTP status is ${response.status}`;
  } catch (error) {
    const why = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : errorMessage(error);
    const message = `cannot reach the time authority ${toPublicAddress(url)}, so nothing was written: ${why}`;
    throw new InputError(message, { reason: "unreachable" });
  }
}
