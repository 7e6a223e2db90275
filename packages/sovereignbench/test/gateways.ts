import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Call {
  body: any;
  /** The body as it came. */
  raw: string;
  path: string;
  /** The last message. */
  text: string;
  headers: Record<string, unknown>;
  response: ServerResponse;
  /** Sends the body on to the upstream with these fields changed, and resolves with the answer's text. */
  forward(changes?: object, init?: RequestInit): Promise<string>;
  /** Sends another body to a path of the upstream. */
  post(path: string, body: object | string): Promise<string>;
}

export const saying = (content: string) => ({ messages: [{ role: "user", content }] });

/** A gateway on loopback. `handle` gives the status for the client, 200 by default, unless it answers by itself. */
export async function gateway(handle: (call: Call) => unknown) {
  const server = createServer(async (request, response) => {
    const raw = await readText(request);
    const [body, path, { headers }] = [JSON.parse(raw), request.url!.replace("/v1", ""), request];
    const send = async (to: string, init: RequestInit) =>
      (await fetch(`${headers["x-upstream"]}${to}`, { method: "POST", ...init })).text();
    const forward: Call["forward"] = (changes, init) =>
      send(path, { body: JSON.stringify({ ...body, ...changes }), ...init });
    const post: Call["post"] = (to, other) =>
      send(to, { body: typeof other === "string" ? other : JSON.stringify(other) });
    const status = await handle({
      body,
      raw,
      path,
      text: body.messages?.at(-1).content,
      headers,
      response,
      forward,
      post,
    });
    if (response.writableEnded || response.destroyed) return;
    response.writeHead(typeof status === "number" ? status : 200, { "retry-after": "0" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    gateway: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    headers: { "x-upstream": "{upstream}" },
    lingerMs: 20,
  };
}
