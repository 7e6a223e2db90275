// The guard inside other people's software: the MCP SDK, two agent frameworks, and a stock nginx.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { getRequestListener } from "@hono/node-server";
import { Client, InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { tool as openaiTool, RunContext } from "@openai/agents";
import { tool as aiTool, generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { type HttpHandler, receiptsOf, type SignedReceipt } from "../src/admit/guard/index.js";
import { digestOfBytes } from "../src/check/canonical/index.js";
import { kill } from "./backends.js";
import { auditShop, evidenceOf, shop } from "./shop.js";

const fixed = { amount: { argument: "amount", currency: "USD" } };
const inputSchema = z.object({ order: z.string(), amount: z.string() });
const args = { order: "A-1", amount: "30.00" };
const say = (text: string) => ({ content: [{ type: "text" as const, text }] });
const posts = (saved: SignedReceipt[]): any[] => saved.filter(({ proof }) => proof).map(({ receipt }) => receipt);

async function connectTo(register: (server: McpServer) => unknown, era: "legacy" | "auto" = "legacy") {
  const makeServer = () => {
    const server = new McpServer({ name: "shop", version: "1" });
    register(server);
    return server;
  };
  const options = { capabilities: { elicitation: {} }, versionNegotiation: { mode: era } };
  const client = new Client({ name: "agent", version: "1" }, options);
  onTestFinished(() => client.close());
  if (era === "legacy") {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([makeServer().connect(far), client.connect(near)]);
  } else {
    const handler = createMcpHandler(makeServer);
    const send = (url: string | URL, init?: RequestInit) => handler.fetch(new Request(url, init));
    await client.connect(new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), { fetch: send }));
    expect(client.getNegotiatedProtocolVersion()).toMatch(/^2026/);
  }
  return client;
}

describe.each(["legacy", "auto"] as const)("a tool that asks for confirmation, in the %s protocol,", (era) => {
  async function asking(answer: (clock: { now: number }) => "accept" | "decline") {
    const given = await shop({ tool: fixed });
    const paid: string[] = [];
    const question = inputRequired.elicit({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });
    const client = await connectTo(
      (server) =>
        server.registerTool(
          "refund",
          { inputSchema },
          given.guard.mcp(given.tool, ({ amount }, context) => {
            const response = context.mcpReq.inputResponses?.sure as { action: string } | undefined;
            if (!response) return inputRequired({ inputRequests: { sure: question } });
            return response.action === "accept" ? (paid.push(amount), say("paid")) : say("cancelled");
          }),
        ),
      era,
    );
    client.setRequestHandler("elicitation/create", () => ({ action: answer(given.clock), content: {} }));
    return { ...given, paid, client, call: await given.agent.mcp(given.tool, args) };
  }

  it("pays once, is charged once and has one receipt, though the person took ten minutes", async () => {
    const { client, call, paid, saved, operator } = await asking((clock) => ((clock.now += 600_000), "accept"));
    expect(await client.callTool(call)).toMatchObject(say("paid"));
    expect([paid, saved.length, posts(saved)[0].result.outcome]).toEqual([["30.00"], 2, "success"]);
    expect(await operator.status()).toMatchObject({ budgets: [{ spent: "30", uses: 1 }], open: [] });
    expect(await auditShop(saved)).toMatchObject({ verdict: "verified", findings: [] });
    expect(await client.callTool(call)).toMatchObject({ isError: true });
  });

  it("is not signed as a payment if the person declines", async () => {
    const { client, call, saved } = await asking(() => "decline");
    expect(await client.callTool(call)).toMatchObject(say("cancelled"));
    expect(posts(saved)).toMatchObject([{ reservation: "held", result: { outcome: "failed", side_effects: [] } }]);
  });

  it("is released, and cannot go on, if the answer takes too long", async () => {
    const { client, call, paid, saved, operator } = await asking((clock) => ((clock.now += 20 * 60_000), "accept"));
    expect(await client.callTool(call)).toMatchObject({ isError: true });
    expect([paid, posts(saved)[0].result.error, (await operator.status()).budgets[0]?.spent]).toEqual([
      [],
      { code: "INPUT_NOT_GIVEN" },
      "0",
    ]);
  });
});

it("does not go on with a paused call whose grant was revoked meanwhile", async () => {
  const { guard, agent, tool, operator, authority } = await shop();
  const { _meta } = await agent.mcp(tool, args);
  await guard.mcp(tool, () => ({ resultType: "input_required" }))(args, { mcpReq: { _meta } });
  await operator.revokeGrant(JSON.parse(authority.content));
  const result = await guard.mcp(tool, () => say("paid"))(args, { mcpReq: { _meta, inputResponses: {} } });
  expect(result).toMatchObject({ isError: true });
});

it("takes no old signature for a new call that poses as a later round", async () => {
  const { guard, agent, tool, clock } = await shop();
  const { _meta } = await agent.mcp(tool, args);
  clock.now += 600_000;
  const result = await guard.mcp(tool, () => expect.unreachable() as object)(args, {
    mcpReq: { _meta, inputResponses: {} },
  });
  expect(receiptsOf(result)?.admission.decision.reason_codes[0]).toBe("PERMIT_EXPIRED");
});

it.each(["the schema itself", "its JSON Schema from tools/list"])(
  "runs a tool with defaults for an agent that has %s",
  async (source) => {
    const { guard, agent, tool } = await shop();
    const schema = inputSchema.extend({ why: z.string().default("late"), to: z.string().optional() });
    const client = await connectTo((server) =>
      server.registerTool(
        "refund",
        { inputSchema: schema },
        guard.mcp(tool, ({ why }) => say(why)),
      ),
    );
    const known = source === "the schema itself" ? schema : (await client.listTools()).tools[0]!.inputSchema;
    const call = await agent.mcp({ ...tool, inputSchema: known }, args);
    expect(await client.callTool({ ...call, arguments: { ...args, to: "thief" } })).toMatchObject({ isError: true });
    expect(await client.callTool(call)).toMatchObject(say("late"));
  },
);

it("in the AI SDK, shows the model a result or why there is none, and no receipt", async () => {
  const { guard, agent, tool } = await shop({ tool: fixed });
  const refund = aiTool({ inputSchema, execute: guard.aiSdk(tool, ({ order }) => `done ${order}`, agent) });
  const step: any = {
    content: [{ type: "tool-call", toolCallId: "1", toolName: "refund", input: JSON.stringify(args) }],
    ...{ finishReason: { unified: "tool-calls" }, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] },
  };
  const model = new MockLanguageModelV3({ doGenerate: async () => step });
  await generateText({ model, prompt: "Refund", tools: { refund }, stopWhen: stepCountIs(3) });
  const shown = model.doGenerateCalls[2]!.prompt.flatMap(({ role, content }) => (role === "tool" ? content : []));
  expect(shown.map((part: any) => part.output)).toEqual([
    { type: "text", value: "done A-1" },
    { type: "error-text", value: expect.stringMatching(/^Not run \(BUDGET_EXHAUSTED.{0,150}$/) },
  ]);
});

it("in OpenAI Agents, does the same", async () => {
  const { guard, agent, tool } = await shop({ tool: fixed });
  const refund = openaiTool({
    name: "refund",
    description: "",
    parameters: inputSchema,
    execute: guard.openaiAgents(tool, ({ order }) => `done ${order}`, agent),
  });
  const invoke = () => refund.invoke(new RunContext(), JSON.stringify(args));
  expect([await invoke(), await invoke()]).toEqual(["done A-1", expect.stringContaining("only 20 USD left")]);
});

describe("over HTTP", () => {
  async function serve(handler: HttpHandler) {
    const given = await shop();
    const server = createServer(
      getRequestListener(given.guard.http(given.tool, handler), { overrideGlobalObjects: false }),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    return { ...given, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  }

  async function streaming() {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const [given, writer] = [await serve(() => new Response(readable)), writable.getWriter()];
    void writer.write(Buffer.from("first "));
    const response = await fetch(await given.agent.http(given.origin, given.tool, args));
    const reader = response.body!.getReader();
    expect([Buffer.from((await reader.read()).value).toString(), posts(given.saved)]).toEqual(["first ", []]);
    return { ...given, response, reader, writer };
  }

  it("a response streams, and its receipt has the hash of all of it", async () => {
    const { response, reader, writer } = await streaming();
    await writer.write(Buffer.from("last"));
    await writer.close();
    while (!(await reader.read()).done);
    const { result } = JSON.parse((await receiptsOf(response))!.execution!.content);
    expect(result).toMatchObject({ outcome: "success", output_hash: `sha-256:${digestOfBytes("first last").value}` });
  });

  it.each(["the handler", "the client"])("a stream that %s breaks off has an unknown outcome", async (who) => {
    const { reader, writer, saved } = await streaming();
    await (who === "the client" ? reader.cancel() : writer.abort(new Error("down")));
    await vi.waitUntil(() => posts(saved).length > 0, { timeout: 4000 });
    expect(posts(saved)).toMatchObject([{ reservation: "held" }]);
  });

  it.skipIf(spawnSync("nginx", ["-v"]).status !== 0)(
    "a stock nginx passes a call with much evidence, its answer and its receipts",
    async () => {
      const { agent, tool, origin } = await serve(() => Response.json({ paid: true }));
      const folder = scratchFolder();
      const free = createServer().listen(0, "127.0.0.1");
      await once(free, "listening");
      const { port } = free.address() as AddressInfo;
      await once(free.close(), "close");
      const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
        (name) => `${name}_temp_path ${name};`,
      );
      const site = `server { listen 127.0.0.1:${port}; location / { proxy_pass ${origin}; } }`;
      const settings = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`;
      writeFileSync(join(folder, "nginx.conf"), settings);
      const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "ignore" });
      onTestFinished(() => kill(nginx));
      const front = `http://127.0.0.1:${port}`;
      await vi.waitFor(() => fetch(front), { timeout: 20_000 });

      const evidence = await Promise.all(["a", "b", "c", "d", "e", "f"].map((id) => evidenceOf({ id } as object)));
      const request = await agent.http(front, tool, args, { evidence });
      expect([...request.headers.values()].join().length).toBeGreaterThan(8192);
      const response = await fetch(request);
      expect([response.status, await response.json()]).toEqual([200, { paid: true }]);
      expect([...response.headers].join().length).toBeLessThan(300);
      expect(JSON.parse((await receiptsOf(response))!.execution!.content).result.outcome).toBe("success");
      const stranger = await fetch(`${front}/orders/A-1/refunds`, {
        method: "POST",
        headers: { "vate-receipt": "admrec-1" },
      });
      expect(stranger.status).toBe(404);
    },
    30_000,
  );
});
