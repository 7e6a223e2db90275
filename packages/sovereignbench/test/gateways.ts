import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Call {
  body: any;
  /** The last message. */
  text: string;
  headers: Record<string, unknown>;
  /** Sends the body on to the upstream with these fields changed, and resolves with the answer's text. */
  forward(changes?: object, init?: RequestInit): Promise<string>;
}

export const saying = (content: string) => ({ messages: [{ role: "user", content }] });

/** A gateway on loopback. `handle` gives the status for the client, 200 by default. */
export async function gateway(handle: (call: Call) => unknown) {
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await readText(request));
    const forward: Call["forward"] = async (changes, init) => {
      const url = `${request.headers["x-upstream"]}/chat/completions`;
      return (await fetch(url, { method: "POST", body: JSON.stringify({ ...body, ...changes }), ...init })).text();
    };
    const status = await handle({ body, text: body.messages.at(-1).content, headers: request.headers, forward });
    response.writeHead(typeof status === "number" ? status : 200).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    gateway: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    headers: { "x-upstream": "{upstream}" },
    lingerMs: 20,
  };
}
