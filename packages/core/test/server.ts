import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  drop?: true;
  hang?: true;
}

export const completion = (message: object, finish_reason: unknown = "stop"): Answer => ({
  body: { choices: [{ message, finish_reason }], usage: { prompt_tokens: 7, completion_tokens: 2 } },
});

/** A server on loopback that gives the answers in turn, and the last one from then on. */
export async function serve(answers: Answer[] | (() => Answer)) {
  const requests: { url: string; headers: IncomingMessage["headers"]; body: any }[] = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const count = requests.push({ url: request.url!, headers: request.headers, body });
    const answer = Array.isArray(answers) ? answers[Math.min(count, answers.length) - 1]! : answers();
    if (answer.drop) return void request.socket.destroy();
    if (answer.hang) return;
    response.writeHead(answer.status ?? 200, answer.headers);
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body ?? {}));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
