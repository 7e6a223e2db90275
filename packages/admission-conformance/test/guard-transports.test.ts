import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import express from "express";
import { Hono } from "hono";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { digestOfBytes } from "../src/check/canonical/index.js";
import { receiptsOf, type Tool } from "../src/admit/guard/index.js";
import { linkReceipts } from "../src/admit/index.js";
import { shop, usd } from "./shop.js";

describe("with the MCP SDK's client and server", () => {
  it("runs, narrows and denies, and returns receipts", async () => {
    const { guard, agent, tool } = await shop({ claims: { constraints: { max_total: usd("50"), max_uses: 9 } } });
    const lookup: Tool = { name: "lookup", resource: "https://shop.example/status", amount: "none" };
    const say = (text: string) => ({ content: [{ type: "text" as const, text }] });
    const server = new McpServer({ name: "shop", version: "1" });
    const inputSchema = z.object({ order: z.string(), amount: z.number() });
    server.registerTool(
      "refund",
      { inputSchema },
      guard.mcp(tool, ({ order, amount }) => say(`${amount} on ${order}`)),
    );
    server.registerTool(
      "lookup",
      {},
      guard.mcp(lookup, () => say("open")),
    );
    const client = new Client({ name: "agent", version: "1" });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    onTestFinished(() => client.close());

    const call = await agent.mcp(tool, { order: "A-1", amount: 30 });
    expect(await client.callTool({ ...call, arguments: { order: "A-2", amount: 9000 } })).toMatchObject({
      isError: true,
    });
    expect(await client.callTool({ name: "refund", arguments: call.arguments })).toMatchObject({ isError: true });
    expect(await client.callTool(call)).toMatchObject(say("30 on A-1"));
    expect(receiptsOf(await client.callTool(call))?.admission.decision.reason_codes[0]).toBe("REPLAY_DETECTED");
    expect(await client.callTool(await agent.mcp(lookup, {}))).toMatchObject(say("open"));

    const narrowed = await client.callTool(await agent.mcp(tool, { order: "A-1", amount: 30 }));
    expect(narrowed.content).toMatchObject([{ text: "20 on A-1" }, { text: expect.stringContaining("was narrowed") }]);
    const { admission, execution } = receiptsOf(narrowed)!;
    expect(linkReceipts(admission, JSON.parse(execution!.content)).ok).toBe(true);
  });
});

type Fetcher = (request: Request) => Promise<Response>;
const options = { overrideGlobalObjects: false };
const FRAMEWORKS: Record<string, (handler: Fetcher) => RequestListener> = {
  Hono: (handler) =>
    getRequestListener(new Hono().all("/orders/:order/*", (context) => handler(context.req.raw)).fetch, options),
  Express: (handler) => express().all("/orders/:order/*rest", getRequestListener(handler, options)),
};

describe.each(Object.keys(FRAMEWORKS))("over HTTP with %s", (framework) => {
  async function served(route = "POST /orders/{order}/refunds") {
    const given = await shop({ tool: { route } });
    const seen: string[] = [];
    const handler = given.guard.http(given.tool, async (request, call) => {
      const { pathname, search } = new URL(request.url);
      seen.push(`${request.method} ${pathname}${search} ${await request.text()}`);
      if (call.arguments.order === "broken") throw new Error("hunter2");
      return Response.json(call.arguments, { status: call.arguments.order === "gone" ? 404 : 201 });
    });
    const server = createServer(FRAMEWORKS[framework]!(handler)).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return {
      ...given,
      seen,
      origin,
      signed: (args: Record<string, unknown>) => given.agent.http(origin, given.tool, args),
    };
  }

  it.each([
    ["POST /orders/{order}/refunds", 'POST /orders/7/refunds {"amount":50,"why":"\\u00e9"}'],
    ["DELETE /orders/{order}/charge", "DELETE /orders/7/charge?amount=50&why=%C3%A9 "],
  ])("gives the handler of %s the effective request", async (route, expected) => {
    const { signed, seen } = await served(route);
    const response = await fetch(await signed({ order: 7, amount: 80, why: "é" }));
    expect([response.status, seen]).toEqual([201, [expected]]);
    const { result } = JSON.parse((await receiptsOf(response))!.execution!.content);
    expect(result.output_hash).toBe(`sha-256:${digestOfBytes(await response.text()).value}`);
    expect(result.side_effects).toMatchObject([{ amount: usd("50") }]);
  });

  it("denies a request that differs anywhere from what was signed", async () => {
    const { signed, seen, origin } = await served();
    const honest = await signed({ order: "A-1", amount: 10 });
    const send = (path: string, body: string, method = "POST", headers = honest.headers) =>
      fetch(origin + path, { method, body, headers });
    const path = "/orders/A-1/refunds";
    const responses = [
      await send("/orders/A-2/refunds", '{"amount":10}'),
      await send("/orders/A-1/payouts", '{"amount":10}'),
      await send(`${path}?amount=9000`, '{"amount":10}'),
      await send(path, '{"amount":10}', "PUT"),
      await send(path, '{"amount":10}', "POST", new Headers({ "vate-envelope": "?" })),
      ...(await Promise.all(
        [
          '{"amount":9000}',
          '{"amount":9000,"amount":10}',
          '{"amount":10,"order":"A-2"}',
          '{"amount":10.00000000000000000001}',
          "amount=10",
        ].map((body) => send(path, body)),
      )),
    ];
    const ask: typeof fetch = (_, init) => fetch(origin + path, init);
    const outcomes = responses.map(async (one) => [
      one.status,
      (await receiptsOf(one, ask))?.admission.decision.outcome,
    ]);
    expect(await Promise.all(outcomes)).toEqual(Array(10).fill([403, "deny"]));
    expect([seen, (await send(path, ' { "amount": 10 } ')).status]).toEqual([[expect.anything()], 201]);
  });

  it.each([
    ["broken", 500],
    ["gone", 404],
  ])("signs a failure for the order %s", async (order, status) => {
    const response = await fetch(await (await served()).signed({ order, amount: 1 }));
    expect([response.status, JSON.parse((await receiptsOf(response))!.execution!.content).result.outcome]).toEqual([
      status,
      "failed",
    ]);
    expect(await response.text()).not.toContain("hunter2");
  });
});

it("takes no query that is not signed, and passes on no header that names another method or path", async () => {
  const { guard, agent, tool } = await shop({ tool: { route: "GET /orders/{order}" } });
  const { url, headers } = await agent.http("https://shop.example", tool, { order: "A-1", amount: 1 });
  const handler = guard.http(tool, (request) => Response.json([...request.headers.keys()]));
  for (const more of ["&amount=9000", "&order=B-2", "&to=thief", "&__proto__=x"])
    expect((await handler(new Request(url + more, { headers }))).status, more).toBe(403);
  for (const name of ["x-http-method-override", "x-original-url", "x-rewrite-url", "x-trace"]) headers.set(name, "a");
  expect(await (await handler(new Request(url, { headers }))).json()).toEqual(["x-trace"]);
});

it("stops reading a body that has no end", async () => {
  const { guard, agent, tool } = await shop();
  const { url, headers } = await agent.http("https://shop.example", tool, { order: "A-1", amount: 1 });
  const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
  const response = await guard.http(
    tool,
    () => new Response(),
  )(new Request(url, { method: "POST", headers, body, duplex: "half" }));
  expect(await response.json()).toMatchObject({ summary: "the body is larger than 1 MiB" });
});
