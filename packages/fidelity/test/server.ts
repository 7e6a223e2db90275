import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Request {
  path: string;
  headers: IncomingHttpHeaders;
  body: any;
}

/** A reply, a whole response, or a connection that is dropped or left open. */
export type Answer =
  string | { status?: number; headers?: Record<string, string>; body?: unknown } | { drop: true } | { hang: true };

export function completion(message: object, finish_reason = "stop") {
  return { body: { choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }] } };
}

/** A chat completions server on loopback, closed when the test ends. */
export async function serve(answer: (request: Request, count: number) => Answer) {
  const requests: Request[] = [];
  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const request = { path: incoming.url!, headers: incoming.headers, body: JSON.parse(text) };
    const given = answer(request, requests.push(request));
    const reply: any = typeof given === "string" ? completion({ content: given }) : given;
    if (reply.drop) response.destroy();
    else if (!reply.hang) {
      const { status = 200, headers = {}, body = "" } = reply;
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
