// Asks an RFC 3161 authority for a time stamp, over HTTP.
import { errorMessage, InputError } from "@crossfoot/core";
import { nodeTransport } from "@crossfoot/core/node/run";
import { publicAddress } from "@crossfoot/core/run";
import { checkTimeStamp, createQuery, isStampOf, parseTimeStamp, repeatsNonce } from "../log/timestamp.js";

const LARGEST_REPLY = 1024 * 1024;

/** The authority's reply, once it is found to be a sound stamp of `data`. Only a hash of `data` is sent. */
export async function requestStamp(
  url: URL,
  data: Uint8Array,
  timeoutMs: number,
): Promise<{ bytes: Uint8Array; time: number }> {
  const { query, nonce } = createQuery(data);
  const bytes = await post(url, query, timeoutMs);
  const stamp = parseTimeStamp(bytes);
  if (typeof stamp === "string") throw refuseReply(url, stamp);
  if (!repeatsNonce(stamp, nonce) || !(await isStampOf(stamp, data)))
    throw refuseReply(url, "it answers another query");
  const check = await checkTimeStamp(stamp, data, []);
  if (check.status === "broken") throw refuseReply(url, check.reason);
  return { bytes, time: stamp.time };
}

/** The time of a stamp that was kept, if it is one of `data`. */
export async function readStampTime(bytes: Uint8Array, data: Uint8Array): Promise<number | undefined> {
  const stamp = parseTimeStamp(bytes);
  return typeof stamp !== "string" && (await isStampOf(stamp, data)) ? stamp.time : undefined;
}

async function post(url: URL, body: Uint8Array, timeoutMs: number): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(timeoutMs);
  const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  const headers = {
    "content-type": "application/timestamp-query",
    ...(login !== ":" && { authorization: `Basic ${Buffer.from(login).toString("base64")}` }),
  };
  const chunks: Uint8Array[] = [];
  let status: number;
  let size = 0;
  try {
    const response = await nodeTransport()({ url, headers, body, signal });
    status = response.status;
    for await (const chunk of response.body) {
      if ((size += chunk.length) > LARGEST_REPLY) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const why = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : errorMessage(error);
    throw new InputError(`cannot reach the time authority ${publicAddress(url)}, so nothing was written: ${why}`, {
      reason: "unreachable",
    });
  }
  if (status !== 200) throw refuseReply(url, `its HTTP status is ${status}`);
  if (size > LARGEST_REPLY) throw refuseReply(url, "it is over 1 MiB");
  return Buffer.concat(chunks);
}

function refuseReply(url: URL, why: string): InputError {
  return new InputError(`the reply of ${publicAddress(url)} cannot be used, so nothing was written: ${why}`, {
    reason: "unusable-system",
  });
}
