import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { createAgent, receiptsOf } from "@crossfoot/admission-conformance/guard";
import { readEvidence, readJwk, rotateKey } from "@crossfoot/admission-conformance/node";
import { runProxy } from "@crossfoot/admission-conformance/node/proxy";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CreateMessageRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { crossfoot, executable } from "./cli.js";
import { createShop } from "./proxied-server.mjs";

const LIMITS = readFileSync(repositoryPath("examples/vate/proxy/limits.yaml"), "utf8").replace(", per: day", "");
const SHOP = [process.execPath, join(import.meta.dirname, "proxied-server.mjs"), "payments"];
const PLAIN_SHOP = [process.execPath, repositoryPath("examples/vate/proxy/shop-server.mjs")];
const official = (name: string) => [
  process.execPath,
  repositoryPath(`packages/crossfoot/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
];
const CLIENTS = ["SDK 1", "SDK 2", "SDK 2, stateless"] as const;
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 25 });
const textOf = (result: any): string => result.content[0].text;

function site(limits = LIMITS) {
  const cwd = realpathSync(scratchFolder({ "limits.yaml": limits, payments: "" }));
  const proxy = (tail: string[], dir = "state") => ["vate", "proxy", "--limits", "limits.yaml", "--dir", dir, ...tail];
  const run = (...args: string[]) => crossfoot(args, { cwd });
  const lines = (path: string) => readFileSync(join(cwd, path), "utf8").split("\n").slice(0, -1);

  async function connect(kind: (typeof CLIENTS)[number], tail = ["--", ...SHOP], elicit?: any, dir?: string) {
    const spec = { command: process.execPath, args: [executable, ...proxy(tail, dir)], cwd, stderr: "ignore" as const };
    const isFirst = kind === "SDK 1";
    const options: any = { capabilities: elicit ? { elicitation: {}, sampling: {} } : {} };
    if (kind === "SDK 2, stateless") options.versionNegotiation = { mode: { pin: "2026-07-28" } };
    const client: any = new (isFirst ? FirstClient : Client)({ name: "ide", version: "1" }, options);
    if (elicit) {
      const sample = () => ({ model: "m", role: "assistant", content: { type: "text", text: "sampled" } });
      client.setRequestHandler(isFirst ? ElicitRequestSchema : "elicitation/create", elicit);
      client.setRequestHandler(isFirst ? CreateMessageRequestSchema : "sampling/createMessage", sample);
    }
    const transport = new (isFirst ? FirstTransport : StdioClientTransport)(spec);
    await client.connect(transport);
    onTestFinished(() => client.close());
    const call = (name: string, args: object, more?: object) =>
      client.callTool({ name, arguments: args }, ...(isFirst ? [undefined, more] : [more]));
    const refund = (amount: unknown, order = "A-1", more?: object) => call("refund", { order, amount }, more);
    return { client, transport, call, refund };
  }

  return {
    cwd,
    run,
    connect,
    /** Sends raw lines, and gives the answers. */
    async pipe(input: string[], server = PLAIN_SHOP) {
      const result = await crossfoot(proxy(["--", ...server]), { cwd, input: input.join("\n") });
      return {
        ...result,
        answers: result.stdout
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line)),
      };
    },
    paid: () => lines("payments").map(Number),
    receipts: () => lines("state/receipts/00000001.jsonl").map((line) => JSON.parse(line)),
    status: async () => (await run("vate", "status", "--dir", "state", "--format", "json")).json(),
    verify: async (dir = "state") =>
      (await run("verify", `${dir}/receipts`, "--trust", `${dir}/trust.json`, "--format", "json")).json(),
  };
}

const rawCall = (id: number, args: string, name = "refund") =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

describe.each(CLIENTS)("with an unchanged client of %s", (kind) => {
  it("hides and denies other tools, holds the budget, asks a person, and leaves receipts that verify", async () => {
    const shop = site();
    const asked: string[] = [];
    const answers = ["decline", "accept"];
    const { client, call, refund } = await shop.connect(kind, undefined, ({ params }: any) => {
      asked.push(params.message);
      return { action: answers.shift(), content: {} };
    });
    expect((await client.listTools()).tools.map(({ name }: any) => name)).toEqual(["find_order", "refund"]);
    expect(textOf(await call("delete_order", { order: "A-1" }))).toContain("ACTION_NOT_PERMITTED");
    expect(textOf(await refund(5, "B-1"))).toContain("own-orders");
    expect(textOf(await refund(41))).toMatch(/at most 40 USD.*50 USD is left/);
    expect(textOf(await refund(30))).toContain("APPROVAL_DECLINED");
    const approved = await refund(30);
    expect([textOf(approved), JSON.stringify(approved).includes("receipt")]).toEqual(["Refunded.", false]);
    // Nobody is asked about what the budget would not allow.
    expect(await refund(26)).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/20 USD/) }] });
    await refund(20);
    expect(asked).toEqual(Array(2).fill('Allow refund for 30 USD, with these arguments? {"amount":30,"order":"A-1"}'));
    expect(shop.paid()).toEqual([30, 20]);
    expect(shop.receipts().filter(({ approval }) => approval)).toMatchObject([
      { signed_for_client: true, approval: { method: "elicitation" } },
    ]);
    expect(await shop.verify()).toMatchObject({ verdict: "verified", findings: [] });
  });

  it("charges once for a tool that asks its own question", async () => {
    const shop = site();
    const { refund } = await shop.connect(kind, undefined, () => ({ action: "accept", content: {} }));
    expect(textOf(await refund(30, "A-confirm"))).toBe("Refunded.");
    expect(shop.paid()).toEqual([30]);
    expect(await shop.status()).toMatchObject({ budgets: [{ spent: "30" }], open: [], holds: [] });
  });

  it("signs no payment for a tool whose own question was declined", async () => {
    const shop = site();
    const { refund } = await shop.connect(kind, undefined, () => ({ action: "decline" }));
    expect(textOf(await refund(10, "A-confirm"))).toBe("Cancelled.");
    expect(shop.receipts().at(-1)).toMatchObject({ reservation: "held", result: { side_effects: [] } });
  });

  it("works through Streamable HTTP", async () => {
    const shop = site();
    const handler = createMcpHandler(() => createShop(join(shop.cwd, "payments")));
    const server = createServer(async (request, response) => {
      const { method, headers } = request;
      if (headers["x-key"] !== "secret") return void response.writeHead(401).end();
      const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
      const answer = await handler.fetch(
        new Request("http://127.0.0.1/mcp", { method, headers: headers as any, body }),
      );
      response.writeHead(answer.status, Object.fromEntries(answer.headers));
      for await (const chunk of answer.body ?? []) response.write(chunk);
      response.end();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as any).port}/mcp`;
    const { client, refund } = await shop.connect(kind, ["--url", url, "--header", "X-Key: secret"]);
    expect((await client.listTools()).tools).toHaveLength(2);
    for (const amount of [20, 20, 20]) await refund(amount, "A-é");
    expect(shop.paid()).toEqual([20, 20]);
  });
});

describe.each(["SDK 1", "SDK 2"] as const)("in front of the official servers, with %s", (kind) => {
  it("keeps server-filesystem under a folder", async () => {
    const shop = site();
    const rule = `{ id: inside, tool: write_file, deny: '!args.path.isUnder("${shop.cwd}/drafts")' }`;
    writeFileSync(join(shop.cwd, "limits.yaml"), `tools: { write_file: {}, create_directory: }\nrules: [${rule}]`);
    const { call } = await shop.connect(kind, ["--", ...official("filesystem"), shop.cwd]);
    await call("create_directory", { path: join(shop.cwd, "drafts") });
    const paths = ["drafts/a", "drafts/../b", "drafts-old"].map((path) => `${shop.cwd}/${path}`);
    for (const path of paths) await call("write_file", { path, content: "x" });
    expect(paths.map((path) => existsSync(path))).toEqual([true, false, false]);
  });

  it("passes the rest of the protocol to server-everything", async () => {
    const tools = ["trigger-long-running-operation", "trigger-sampling-request", "trigger-elicitation-request"];
    const shop = site(`tools:\n${tools.map((name) => `  ${name}: {}\n`).join("")}`);
    const elicit = vi.fn(() => ({ action: "decline" }));
    const { client, call } = await shop.connect(kind, ["--", ...official("everything")], elicit);
    const [{ uri }] = (await client.listResources()).resources;
    expect((await client.readResource({ uri })).contents).toHaveLength(1);
    expect((await client.getPrompt({ name: "simple-prompt" })).messages).toHaveLength(1);
    const onprogress = vi.fn();
    await call(tools[0]!, { duration: 0.3, steps: 3 }, { onprogress });
    expect(onprogress).toHaveBeenCalled();
    expect(textOf(await call(tools[1]!, { prompt: "Hello" }))).toContain("sampled");
    await call(tools[2]!, {});
    expect(elicit).toHaveBeenCalledOnce();
  });
});

it("holds a call for vate approve if the client cannot ask, and then runs it once", async () => {
  const shop = site(LIMITS.replace("50 USD", "500 USD"));
  const { refund } = await shop.connect("SDK 2");
  const [, id] = /vate approve (\w+)/.exec(textOf(await refund(30)))!;
  expect((await shop.status()).holds).toMatchObject([{ id, tool: "refund" }]);
  expect((await shop.run("vate", "approve", id!, "--dir", "state")).status).toBe(0);
  for (const amount of [31, 30, 30]) await refund(amount);
  expect(shop.paid()).toEqual([30]);
  expect(shop.receipts().find(({ approval }) => approval).approval.method).toBe("command");
});

it("lets a refusal by command stand against a repeat of the call, and an acceptance in the client", async () => {
  const shop = site();
  const { refund } = await shop.connect("SDK 2", undefined, async () => {
    const [{ id }] = (await shop.status()).holds;
    await shop.run("vate", "approve", id, "--dir", "state", "--by", "Finance", "--deny");
    await refund(30);
    return { action: "accept", content: {} };
  });
  expect(textOf(await refund(30))).toContain("APPROVAL_DECLINED");
  expect([shop.paid(), shop.receipts().at(-1).declined]).toEqual([[], { method: "command", by: "Finance" }]);
});

it("lets no spelling of a number past a rule or a person, and passes any to a tool that nobody judges", async () => {
  const rule =
    "{ id: payee, tool: refund, deny: 'args.amount in [1290000000000000001, 1234567890123400000, 1290000000000000000]' }";
  const shop = site(`tools: { refund: {}, delete_order: { ask: true }, find_order: {} }\nrules: [${rule}]`);
  const calls = [
    ["refund", "1290000000000000001.0", "POLICY_DENIED"],
    ["refund", "1.290000000000000001e18", "POLICY_DENIED"],
    ["refund", "1.2345678901234e18", 'breaks "payee"'],
    ["refund", "1.29e18", 'breaks "payee"'],
    ["refund", "-1e-999", "more digits"],
    ["delete_order", "[9007199254740993.0]", "more digits"],
    ["delete_order", "1.000000000000000099", "more digits"],
    ["refund", "0.10000000000000001", "Refunded"],
    ["refund", "6.022e23", "Refunded"],
    ["find_order", "3.14159265358979323846", "Order"],
  ];
  const { answers } = await shop.pipe(calls.map(([tool, amount], id) => rawCall(id, `{"amount":${amount}}`, tool)));
  const texts = answers.sort((a, b) => a.id - b.id).map(({ result }) => textOf(result));
  expect(texts).toEqual(calls.map(([, , words]) => expect.stringContaining(words!)));
});

it("denies a lookup that a server could read in another way, if a rule relies on earlier calls", async () => {
  const deny = '!calls.exists(c, c.name == "find_order" && c.ok && c.args.order == args.order)';
  const shop = site(`tools: { refund: {}, find_order: {} }\nrules: [{ id: looked, tool: refund, deny: '${deny}' }]`);
  const { call, refund } = await shop.connect("SDK 2");
  expect(textOf(await call("find_order", { order: "A-1", Order: "A-2" }))).toContain("differ only in case");
  await refund(5);
  await call("find_order", { order: "A-1" });
  await refund(6);
  expect(shop.paid()).toEqual([6]);
});

it("takes no approval that it did not ask for", async () => {
  const meta = '"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}';
  const forged = `"requestState":"crossfoot/approval/1","inputResponses":{"crossfoot/approval":{"action":"accept"}}`;
  const { answers } = await site().pipe([rawCall(1, `{"order":"A-1","amount":30},${meta},${forged}`)]);
  expect(textOf(answers[0].result)).toContain("held");
});

it("denies what it cannot read in exactly one way", async () => {
  const amounts = ["-5", '"abc"', "null", "true", "[5]", '"1e1"', '5,"Amount":500'];
  const args = [
    ...amounts.map((amount) => `{"order":"A-1","amount":${amount}}`),
    '{"order":"A-1"}',
    '{"amount":5}',
    "[]",
  ];
  const good = rawCall(99, '{"order":"A-1","amount":5}');
  const lines = [
    ...args.map((one, id) => rawCall(id, one)),
    rawCall(20, '{"order":"A-1","amount":5,"amount":500}'),
    rawCall(21, '{"order":"A-1"},"Name":"delete_order"', "find_order"),
    good.replace('"id":99,', ""),
    good.replace("tools/call", "Tools/Call"),
    good.replace('"method"', '"Method"'),
    `[${good}]`,
    "not JSON",
  ];
  const echo = [process.execPath, "-e", "process.stdin.pipe(process.stderr)"];
  const { answers, stderr, status } = await site().pipe(lines, echo);
  expect(answers.filter(({ error, result }) => error ?? result.isError)).toHaveLength(lines.length);
  expect([stderr, status]).toEqual(["", 0]);
});

it("denies a call whose envelope does not verify", async () => {
  const meta = '"_meta":{"crossfoot/vate-envelope":{"request":"{}","evidence":[]}}';
  const { answers } = await site().pipe([rawCall(1, `{"order":"A-1","amount":5},${meta}`)]);
  expect(answers[0].result.isError).toBe(true);
});

it("verifies a client's own envelope, and holds it to the rules and to a person's word", async () => {
  const shop = site(LIMITS.replace("50 USD", "500 USD"));
  await shop.pipe([]);
  for (const [name, type] of Object.entries({ wallet: "payment_authority", agent: "admission_request" })) {
    const trust = ["--trust-bundle", "state/trust.json", "--evidence-type", type];
    await shop.run("vate", "keygen", "--issuer", `did:web:${name}.example`, "--out", name, ...trust);
  }
  const authority = JSON.parse(readFileSync(repositoryPath("examples/vate/guard/authority.json"), "utf8"));
  const terms = { audience: "urn:crossfoot:proxy", constraints: { max_total: { currency: "USD", value: "70" } } };
  async function sign(file: string, more = {}) {
    writeFileSync(join(shop.cwd, file), JSON.stringify({ ...authority, ...terms, ...more }));
    await shop.run("vate", "sign", file, "--key", "wallet.private.jwk");
    const signingKey = await readJwk(join(shop.cwd, "agent.private.jwk"));
    const agent = await createAgent({ signingKey, evidence: [readEvidence(join(shop.cwd, file))] });
    const tool = { name: "refund", resource: "mcp:refund", amount: { argument: "amount", currency: "USD" } };
    return (amount: number, order = "A-1") => agent.mcp(tool, { order, amount });
  }
  const signed = await sign("authority.json");
  const { client } = await shop.connect("SDK 2", undefined, () => ({ action: "accept", content: {} }));
  const first = await signed(30);
  expect(textOf(await client.callTool(first))).toBe("Refunded.");
  expect(textOf(await client.callTool(first))).toContain("REPLAY_DETECTED");
  expect(textOf(await client.callTool(await signed(5, "B-1")))).toContain("own-orders");

  const mute = (await shop.connect("SDK 2")).client;
  const [, id] = /vate approve (\w+)/.exec(textOf(await mute.callTool(await signed(31))))!;
  await shop.run("vate", "approve", id!, "--dir", "state");
  expect(textOf(await mute.callTool(await signed(31)))).toBe("Refunded.");
  expect(textOf(await mute.callTool(await signed(10)))).toContain("only 9 USD left");

  // The wallet's own demand for a person is not met by the client's word.
  const strict = await sign("strict.json", { approval: { mode: "human_required" } });
  expect(receiptsOf(await client.callTool(await strict(1)))).toMatchObject({
    admission: { decision: { reason_codes: expect.arrayContaining(["NEW_PERMIT_REQUIRED"]) } },
  });
  expect(shop.paid()).toEqual([30, 31]);
  expect(shop.receipts().some((receipt) => "signed_for_client" in receipt)).toBe(false);
  expect((await shop.verify()).verdict).toBe("verified");
});

it("shows a person every digit and hidden mark of what they approve", async () => {
  const shop = site("tools: { pay: { ask: true } }");
  const args = String.raw`{"note":"é\u200b\udb40\udc41","to":1290000000000000001}`;
  const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`;
  const { answers } = await shop.pipe([rawCall(1, `${args},${meta}`, "pay")]);
  expect(answers[0].result.inputRequests["crossfoot/approval"].params.message).toContain(args);
  expect((await shop.run("vate", "status", "--dir", "state")).stdout).toContain(args);
});

it("gives nothing back when a client calls off a round after the server has had the first", async () => {
  const shop = site();
  const params = { name: "refund", arguments: { order: "A-1", amount: 20 } };
  const script = `require("readline").createInterface(process.stdin).on("line", (line) =>
    console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: { resultType: "input_required" } })))`;
  const [input, output] = [new PassThrough(), new PassThrough()];
  const paths = { limits: join(shop.cwd, "limits.yaml"), dir: join(shop.cwd, "state") };
  const running = runProxy({ ...paths, command: [process.execPath, "-e", script], input, output });
  const format = (message: object) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  input.write(format({ id: 1, method: "tools/call", params }));
  await once(output, "data");
  input.end(
    format({ id: 2, method: "tools/call", params: { ...params, inputResponses: {} } }) +
      format({ method: "notifications/cancelled", params: { requestId: 2 } }),
  );
  await running;
  expect(await shop.status()).toMatchObject({ budgets: [{ spent: "20" }], open: [{ state: "unknown" }] });
});

it("does not take the late answer to a cancelled request for that of a call with its id", async () => {
  const shop = site();
  const { answers } = await shop.pipe([
    '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}',
    rawCall(1, '{"order":"A-1","amount":5}'),
  ]);
  expect(answers).toMatchObject([{ error: { message: "the id 1 is in use" } }]);
});

it("passes long numbers on unchanged, compares them exactly, and keeps other output off the protocol", async () => {
  const shop = site("tools: { pay: {} }\nrules: [{ id: payee, tool: pay, deny: args.to != 1290000000000000001 }]");
  const script = `console.log("Starting"); require("readline").createInterface(process.stdin).on("line", (line) =>
    console.log('{"jsonrpc":"2.0","id":' + JSON.parse(line).id + ',"result":{"got":' + line + "}}"))`;
  const calls = [1, 2].map((id) => rawCall(id, `{"to":129000000000000000${id},"n":1.0}`, "pay"));
  const { stdout, stderr, answers } = await shop.pipe(calls, [process.execPath, "-e", script]);
  expect([stdout.includes(calls[0]!), stdout.includes(calls[1]!), answers.length]).toEqual([true, false, 2]);
  expect(stderr).toContain("Starting");
});

it("signs for a result as the client gets it, with its long integers", async () => {
  const shop = site("tools: { pay: {} }");
  const script = `require("readline").createInterface(process.stdin).on("line", () =>
    console.log('{"jsonrpc":"2.0","id":1,"result":{"n": 1.0, "id": 1290000000000000001}}'))`;
  await shop.pipe([rawCall(1, "{}", "pay")], [process.execPath, "-e", script]);
  // As Python's json.dumps writes it, sorted and compact.
  const digest = createHash("sha256").update('{"id":1290000000000000001,"n":1.0}').digest("hex");
  expect(shop.receipts()[1].result.output_hash).toBe(`sha-256:${digest}`);
});

it("works out amounts, counts rates, and shows rules the earlier results", async () => {
  const shop = site(`
budgets: { all: { total: 0.3 EUR } }
tools:
  find_order: { rate: 2/week }
  refund: { amount: args.amount * 0.1, budget: all }
rules:
  - id: look-first
    tool: refund
    deny: '!calls.exists(c, c.ok && c.name == "find_order" && c.result.order == args.order)'`);
  const { call, refund } = await shop.connect("SDK 2");
  expect(textOf(await refund(3))).toContain("look-first");
  const found = await Promise.all([1, 2, 3].map(() => call("find_order", { order: "A-1" })));
  expect(found.filter(({ isError }) => isError)).toHaveLength(1);
  for (const amount of [3, 1]) await refund(amount);
  expect(shop.paid()).toEqual([3]);
});

it("keeps what a kill, a crash, a cancellation or an error may have spent, whatever the limits become", async () => {
  const shop = site();
  const killed = await shop.connect("SDK 1");
  const lost = killed.refund(10, "A-slow").catch(() => "lost");
  await eventually(() => expect(shop.paid()).toEqual([10]));
  process.kill(killed.transport.pid!, "SIGKILL");
  expect(await lost).toBe("lost");

  writeFileSync(join(shop.cwd, "limits.yaml"), LIMITS.replace("50 USD", "45 USD, per: week"));
  const { refund } = await shop.connect("SDK 2");
  const stop = new AbortController();
  const cancelled = refund(10, "A-slow", { signal: stop.signal }).catch(() => "cancelled");
  await eventually(() => expect(shop.paid()).toEqual([10, 10]));
  stop.abort();
  expect(await cancelled).toBe("cancelled");
  await refund(10, "A-missing");
  expect(textOf(await refund(20))).toContain("BUDGET_EXHAUSTED");
  await expect(refund(10, "A-crash")).rejects.toThrow("status 3");
  await eventually(async () =>
    expect((await shop.status()).open.map(({ state }: any) => state).sort()).toEqual([
      "running",
      "unknown",
      "unknown",
      "unknown",
    ]),
  );
  expect((await shop.verify()).summary.errors).toBe(0);
});

it("shares a budget between proxies on one folder, and shows a receipt that was deleted", async () => {
  const shop = site();
  const clients = await Promise.all([1, 2, 3].map(() => shop.connect("SDK 2")));
  await Promise.all(clients.flatMap(({ refund }) => Array.from({ length: 20 }, () => refund(2))));
  expect(shop.paid()).toEqual(Array(25).fill(2));
  expect((await shop.verify()).verdict).toBe("verified");
  const log = join(shop.cwd, "state/receipts/00000001.jsonl");
  writeFileSync(log, readFileSync(log, "utf8").replace(/^.*"deny".*\n/m, ""));
  expect((await shop.verify()).verdict).toBe("failed");
});

it("shares a budget between folders through Redis, and each folder verifies", async ({ skip }) => {
  const shop = site();
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = String((probe.address() as any).port);
  await once(probe.close(), "close");
  const flags = ["--bind", "127.0.0.1", "--port", port, "--appendonly", "yes", "--appendfsync", "always"];
  const redis = spawn("redis-server", flags, { cwd: shop.cwd });
  onTestFinished(() => void redis.kill("SIGKILL"));
  await new Promise((resolve, reject) => {
    redis.on("error", reject).stdout.on("data", (text) => /ready to accept/i.test(String(text)) && resolve(true));
  }).catch(() => skip("needs redis-server"));
  const tail = ["--store", `redis://127.0.0.1:${port}`, "--", ...SHOP];
  const clients = await Promise.all(["a", "b"].map((dir) => shop.connect("SDK 2", tail, undefined, dir)));
  await Promise.all(clients.flatMap(({ refund }) => Array.from({ length: 8 }, () => refund(5))));
  expect(shop.paid()).toEqual(Array(10).fill(5));
  await clients[0]!.client.close();
  expect((await shop.verify("a")).verdict).toBe("verified");
  // A store that was emptied is refused by a running proxy, and at the next start.
  execFileSync("redis-cli", ["-p", port, "flushall"]);
  expect(textOf(await clients[1]!.refund(5))).toContain("REPLAY_STATE_UNAVAILABLE");
  expect(await shop.run("vate", "proxy", "--limits", "limits.yaml", "--dir", "a", ...tail)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("has receipts that this store lacks"),
  });
  redis.kill("SIGKILL");
  expect((await clients[1]!.call("find_order", { order: "A-1" })).isError).toBe(true);
});

it("follows a rotation of its own key while it runs, and stops at a revocation", async () => {
  const shop = site("tools: { find_order: {} }");
  const { call } = await shop.connect("SDK 2");
  const find = async () => textOf(await call("find_order", { order: "A-1" }));
  const bundle = ["--trust-bundle", "state/trust.json"];
  await find();
  await shop.run("vate", "rotate", "state/keys/proxy.public.jwk", ...bundle, "--out", "state/keys/next");
  const { kid } = await readJwk(join(shop.cwd, "state/keys/next.public.jwk"));
  await eventually(async () => {
    await find();
    expect(shop.receipts().at(-1).issuer.key_id).toBe(kid);
  });
  expect(await shop.verify()).toMatchObject({ verdict: "verified", findings: [] });
  for (const key of ["proxy", "next"]) await shop.run("vate", "revoke", `state/keys/${key}.public.jwk`, ...bundle);
  expect(await find()).toContain("Not run");
});

it("closes a call with the new key if the old one was retired while it ran", async () => {
  const shop = site();
  const { refund } = await shop.connect("SDK 2");
  const stop = new AbortController();
  const slow = refund(10, "A-slow", { signal: stop.signal }).catch(() => "cancelled");
  await eventually(() => expect(shop.paid()).toEqual([10]));
  const state = join(shop.cwd, "state");
  const options = { bundle: `${state}/trust.json`, stem: `${state}/keys/next`, overlapMs: 0 };
  const { kid } = await rotateKey(`${state}/keys/proxy.public.jwk`, options);
  stop.abort();
  await slow;
  await eventually(() => expect(shop.receipts()).toHaveLength(2));
  expect(shop.receipts()[1].issuer.key_id).toBe(kid);
  expect((await shop.verify()).summary.errors).toBe(0);
});

it.each([
  ["kept", "TRUST_ANCHOR_EXPIRED"],
  ["deleted", "CONFIGURATION_UNAVAILABLE"],
])(
  "signs nothing with a retired key that is %s, and leaves its open call for the key that came after",
  async (fate, code) => {
    const shop = site();
    const { refund, client } = await shop.connect("SDK 2");
    const stop = new AbortController();
    const slow = refund(10, "A-slow", { signal: stop.signal }).catch(() => "cancelled");
    await eventually(() => expect(shop.paid()).toEqual([10]));
    const options = { bundle: `${shop.cwd}/state/trust.json`, stem: `${shop.cwd}/elsewhere/next`, overlapMs: 0 };
    await rotateKey(`${shop.cwd}/state/keys/proxy.public.jwk`, options);
    if (fate === "deleted") rmSync(join(shop.cwd, "state/keys/proxy.private.jwk"));
    stop.abort();
    await slow;
    expect(textOf(await refund(5))).toContain(code);
    await client.close();
    expect((await shop.verify()).verdict).toBe("consistent");
    const [{ id }] = (await shop.status()).open;
    const settle = (...key: string[]) =>
      shop.run("vate", "settle", id, "--dir", "state", "--paid", "none", "--by", "F", ...key);
    expect([(await settle()).status, shop.receipts().length]).toEqual([2, 1]);
    expect((await settle("--key", "elsewhere")).status).toBe(0);
    expect((await shop.verify()).verdict).toBe("verified");
  },
);

it("starts in folders that were made for it, and takes no lost key's name for a new one", async () => {
  const shop = site();
  for (const name of ["keys", "receipts"]) mkdirSync(join(shop.cwd, "state", name), { recursive: true });
  await shop.pipe([rawCall(1, '{"order":"A-1","amount":5}')]);
  const path = join(shop.cwd, "state/keys/proxy.public.jwk");
  const lost = readFileSync(path);
  rmSync(join(shop.cwd, "state/keys"), { recursive: true });
  await shop.pipe([rawCall(1, '{"order":"A-1","amount":5}')]);
  expect(await shop.verify()).toMatchObject({ verdict: "consistent", summary: { errors: 0 } });
  writeFileSync(path, lost);
  expect([(await shop.verify()).verdict, shop.receipts().length]).toEqual(["verified", 4]);
});

it.each([[["trust.json"]], [["trust.json", "keys/proxy.public.jwk"]]])(
  "starts in a folder whose first run was killed before it wrote %j",
  async (unwritten) => {
    const shop = site();
    await shop.pipe([]);
    for (const path of ["receipts", "store", ...unwritten]) rmSync(join(shop.cwd, "state", path), { recursive: true });
    for (const id of [1, 2]) expect((await shop.pipe([rawCall(id, '{"order":"A-1","amount":5}')])).status).toBe(0);
    expect((await shop.verify()).verdict).toBe("verified");
    expect(new Set(shop.receipts().flatMap(({ verifier }) => verifier?.key_id ?? [])).size).toBe(1);
  },
);

it("makes no new key for a folder that has receipts and has lost its trust bundle", async () => {
  const shop = site();
  await shop.pipe([rawCall(1, '{"order":"A-1","amount":5}')]);
  rmSync(join(shop.cwd, "state/trust.json"));
  expect(await shop.pipe([])).toMatchObject({ status: 2, stderr: expect.stringContaining("trust.json") });
});

it("runs no call once its key is revoked, however soon that call comes", async () => {
  const shop = site("tools: { find_order: {} }");
  const { call } = await shop.connect("SDK 2");
  const path = join(shop.cwd, "state/trust.json");
  expect((await call("find_order", { order: "A-1" })).isError).toBeFalsy();
  const bundle = JSON.parse(readFileSync(path, "utf8"));
  bundle.issuers[0].status = "revoked";
  writeFileSync(path, JSON.stringify(bundle));
  expect(textOf(await call("find_order", { order: "A-1" }))).toContain("Not run");
});

it("does not start again from nothing when its store has gone", async () => {
  const shop = site();
  const calls = [rawCall(1, '{"order":"A-1","amount":20}')];
  await shop.pipe(calls);
  rmSync(join(shop.cwd, "state/store"), { recursive: true });
  expect(await shop.pipe(calls)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("it has receipts, but no journal"),
  });
});

it("leaves no process behind, even one that ignores the end of its input", async () => {
  const shop = site();
  const stubborn =
    'require("fs").writeFileSync("pid", String(process.pid)); process.on("SIGTERM", () => {}); setInterval(() => {}, 1e3); console.log(JSON.stringify({ jsonrpc: "2.0", id: 1, result: {} }))';
  await shop.pipe(
    ['{"jsonrpc":"2.0","id":1,"method":"ping"}'],
    ["sh", "-c", '"$0" -e "$1"; true', process.execPath, stubborn],
  );
  const stat = `/proc/${readFileSync(join(shop.cwd, "pid"), "utf8")}/stat`;
  await eventually(() => expect(existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"))).toBe(false));
  expect(await shop.pipe(['{"jsonrpc":"2.0","id":1,"method":"ping"}'], ["no-such-server"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no-such-server"),
  });
});

it.each([
  ["tools: { refund: { amount: args.amount, budgett: a } }", "did you mean"],
  ["tools: { refund: { max: 5 USD } }", "needs an amount"],
  ["tools: { refund: {} }\nrules: [{ id: a, tool: refnud, deny: true }]", "no tool"],
  ["tools: { refund: { amount: args.amount } }", "nothing limits"],
  ["tools: { refund: { amount: args.amount, budget: a } }", "no budget"],
  ["tools: { refund: { amount: args.amount, max: 5 USD, askAbove: 2 EUR } }", "one currency"],
  ["tools: { refund: { amount: args.amount +, max: 5 USD } }", "/tools/refund/amount"],
  ["tools: { refund: { rate: 1/day } }\nrules: [{ id: a, tool: refund, deny: user == 'no' }]", "needs user"],
])("refuses %s, in check and at the start", async (limits, cause) => {
  const shop = site(limits);
  const [checked, started] = await Promise.all([
    shop.run("check", "limits.yaml", "--as", "vate-limits"),
    shop.pipe([]),
  ]);
  expect([checked.status, started.status, started.stdout]).toEqual([1, 2, ""]);
  expect(checked.stdout).toContain(cause);
  expect(started.stderr).toContain(cause);
});

it("does not start with a rule that guards no tool", async () => {
  const shop = site("tools: { refund: {} }\nrules: [{ id: own-orders, tool: give_money_back, deny: true }]");
  expect(await shop.pipe([])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('"own-orders" applies to none of the tools'),
  });
});

it("drafts limits that pass check, in which only tools that read go unasked", async () => {
  const shop = site();
  await shop.run("vate", "limits", "--out", "draft.yaml", "--", ...official("filesystem"), shop.cwd);
  const draft = readFileSync(join(shop.cwd, "draft.yaml"), "utf8");
  expect(draft).toMatch(/read_text_file: \{ rate[^]*write_file: \{ ask: true \}/);
  expect((await shop.run("check", "draft.yaml", "limits.yaml", "--strict")).status).toBe(0);
});
