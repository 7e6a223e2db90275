import { describe, expect, it, onTestFinished, vi } from "vitest";
import { nodeTransport } from "../src/node/run/index.js";
import { isLoopback } from "../src/run/address.js";
import { chatClient, type ChatOptions, HttpClient, stripReasoning } from "../src/run/index.js";
import { type Answer, completion, serve } from "./server.js";

const KEY = "test-key-0123456789";
const request = { messages: [{ role: "user", content: "Hello" }] };
const hi = completion({ content: "Hi" });
const sleep = () => Promise.resolve();

async function call(answers: Answer[], options: Partial<ChatOptions> = {}) {
  const { url, requests } = await serve(answers);
  const outcome = await chatClient({ url, model: "m", key: KEY, sleep, ...options })(request).then(
    ({ text, incomplete }) => (incomplete ? `incomplete: ${incomplete}` : `reply: ${text}`),
    (error) => `${error.name} ${error.reason}: ${error.message}`,
  );
  return { outcome, requests };
}

describe.each([
  ["fetch", undefined],
  ["undici", nodeTransport()],
])("a chat client on %s", (_, transport) => {
  it.each<[string, Answer[], RegExp, number]>([
    ["a rate limit", [{ status: 429 }, hi], /^reply: Hi$/, 2],
    ["a dropped connection", [{ drop: true }, hi], /^reply/, 2],
    ["an overload", [{ status: 529 }, hi], /^reply/, 2],
    ["an error under 200", [{ body: { error: { code: 502, message: "provider down" } } }, hi], /^reply/, 2],
    ["a lasting error under 200", [{ body: { error: "busy" } }], /^CallError error: .*busy/, 4],
    ["a bad key under 200", [{ body: { error: { code: 401 } } }], /^InputError unauthorized/, 1],
    ["a null error under 200", [{ body: { ...(hi.body as object), error: null } }], /^reply/, 1],
    ["lasting server errors", [{ status: 500, body: "upstream reset" }], /^CallError error: .*500 \(upstream reset/, 4],
    ["a plea not to retry", [{ status: 500, headers: { "x-should-retry": "false" } }], /^CallError/, 1],
    ["a wait of an hour", [{ status: 429, headers: { "retry-after": "3600" } }], /out-of-quota: .*3600 s/, 1],
    ["a spent quota", [{ status: 429, body: { error: { type: "insufficient_quota" } } }], /out-of-quota/, 1],
    ["a wrong key", [{ status: 401, body: { error: { message: `Bad ${KEY}` } } }], /unauthorized: .*Bad \[key\]/, 1],
    ["a flagged prompt", [{ status: 403, body: { error: { message: "flagged" } } }], /^CallError unusable.*flagged/, 1],
    [
      "an error in an array",
      [{ status: 400, body: [{ error: { code: 400, message: "no such field" } }] }],
      /no such field/,
      1,
    ],
    ["a wrong model", [{ status: 404 }], /^InputError unusable-system/, 1],
    ["a redirect", [{ status: 307, headers: { location: "/elsewhere" } }], /^InputError .*redirect/, 1],
    ["a web page", [{ body: "<html>" }], /^CallError bad-reply/, 1],
    ["a huge body", [{ body: " ".repeat(5 * 2 ** 20) }], /larger than 4 MiB/, 1],
    ["a cut-off", [completion({ content: "No, but" }, "length")], /^incomplete: was cut off/, 1],
    ["an unknown ending", [completion({ content: "No" }, "insufficient_system_resource")], /^incomplete/, 1],
    ["promised calls that are missing", [completion({ content: "No" }, "tool_calls")], /^incomplete/, 1],
    ["reasoning in its own field", [completion({ content: "No", reasoning_content: "Yes" })], /^reply: No$/, 1],
    ["reasoning in the text", [completion({ content: "<think>Yes</think>No" })], /^reply: No$/, 1],
  ])("%s", async (_, answers, expected, calls) => {
    const { outcome, requests } = await call(answers, { transport });
    expect([outcome, requests.length]).toEqual([expect.stringMatching(expected), calls]);
  });

  it("gives up on a silent server", async () => {
    const { outcome } = await call([{ hang: true }], { transport, timeoutMs: 50, retries: 0 });
    expect(outcome).toMatch(/^CallError timeout/);
  });

  it("sends extra headers, and strikes a secret one from replies", async () => {
    const headers = { "API-Key": "secret-0123456789", "X-Team": "qa" };
    const { outcome, requests } = await call([completion({ content: "secret-0123456789" })], { transport, headers });
    expect(requests[0]!.headers).toMatchObject({ "api-key": "secret-0123456789", "x-team": "qa" });
    expect(outcome).toBe("reply: [key]");
  });
});

describe("a chat client", () => {
  it("outlasts a rate limit of one minute that names no wait", async () => {
    let clock = 0;
    const { url } = await serve(() => (clock < 61_000 ? { status: 429 } : hi));
    const chat = chatClient({ url, model: "m", sleep: async (ms) => void (clock += ms) });
    expect((await chat(request)).text).toBe("Hi");
  });

  it("waits as long as a header or Gemini's body asks", async () => {
    const waits: number[] = [];
    const gemini = [{ error: { code: 429, details: [{ retryDelay: "37s" }] } }];
    const answers = [{ status: 429, headers: { "retry-after": "20" } }, { status: 429, body: gemini }, hi];
    await call(answers, { sleep: async (ms) => void waits.push(ms) });
    expect(waits).toEqual([20_000, 37_000]);
  });

  it("blames the key when nothing but 403 ever comes", async () => {
    const chat = chatClient({ url: (await serve([{ status: 403 }])).url, model: "m" });
    const reasons = [];
    for (let count = 0; count < 8; count++) reasons.push(await chat(request).catch((error) => error.reason));
    expect(reasons).toEqual([...Array(7).fill("unusable-answer"), "unauthorized"]);
  });

  it("gives tool calls and usage", async () => {
    const tool_calls = [{ id: "c1", function: { name: "refund", arguments: '{"sum":5}' } }];
    const { url } = await serve([completion({ content: null, tool_calls }, "tool_calls")]);
    expect(await chatClient({ url, model: "m" })(request)).toMatchObject({
      toolCalls: [{ id: "c1", name: "refund", arguments: { sum: 5 } }],
      incomplete: undefined,
      usage: { input: 7, output: 2 },
    });
  });

  it("keeps a call that stands beside a garbled one", async () => {
    const { url } = await serve([completion({ tool_calls: [{}, { function: { name: "refund" } }] }, "tool_calls")]);
    expect(await chatClient({ url, model: "m" })(request)).toMatchObject({
      toolCalls: [{ name: "refund" }],
      incomplete: "has a tool call without a name",
    });
  });

  describe("with a proxy in the environment", () => {
    async function callThroughProxy(addressOf: (local: string) => string) {
      const [proxy, local] = [await serve([hi]), await serve([hi])];
      for (const [name, value] of Object.entries({ http_proxy: proxy.url, no_proxy: "" })) vi.stubEnv(name, value);
      onTestFinished(() => void vi.unstubAllEnvs());
      await chatClient({ url: addressOf(local.url), model: "m", transport: nodeTransport() })(request);
      return [proxy, local].map(({ requests }) => requests.map(({ url }) => url));
    }

    it("reaches another machine through it", async () => {
      expect(await callThroughProxy(() => "http://model.invalid")).toEqual([
        ["http://model.invalid/chat/completions"],
        [],
      ]);
    });

    it("reaches this machine directly", async () => {
      expect(await callThroughProxy((local) => local)).toEqual([[], ["/chat/completions"]]);
    });
  });

  it.each(["/v1?api-key=s3cr3t%2Bvalue", "/v1?k=s3cr3t", "/s3cr3t/v1", "/v1/bot-s3cr3t-0123456789?a=1&b=2"])(
    "keeps the key in %s out of errors and replies that quote the address",
    async (path) => {
      const quoted = () => `no route ${requests.at(-1)!.url}, that is ${decodeURIComponent(requests.at(-1)!.url)}`;
      const answers = [
        () => ({ status: 404, body: quoted() }),
        () => ({ status: 400, body: JSON.stringify({ error: { message: quoted() } }).replaceAll("/", "\\/") }),
        () => ({ status: 500, body: "x".repeat(291 - requests.at(-1)!.url.indexOf("s3cr3t")) + requests.at(-1)!.url }),
        () => completion({ content: quoted() }),
        () => ({ drop: true as const }),
      ];
      const { url, requests } = await serve((): Answer => answers[requests.length - 1]!());
      const chat = chatClient({ url: url + path, model: "m", retries: 0 });
      const said: string[] = [];
      while (said.length < answers.length) said.push(await chat(request).then(({ text }) => text, String));
      expect(requests[0]!.url).toContain("s3cr3t");
      expect(said.join()).toContain("no route");
      expect(said.join()).not.toContain("s3c");
    },
  );

  it("leaves in a reply the plain words that its address has too", async () => {
    const content = "The support-desk opens on 2024-02-01.";
    const { url } = await serve([completion({ content })]);
    const chat = chatClient({ url: `${url}/openai/deployments/support-desk?api-version=2024-02-01`, model: "m" });
    expect((await chat(request)).text).toBe(content);
  });

  it("keeps every digit of a long id in a tool call", async () => {
    const tool_calls = [{ function: { name: "refund", arguments: '{"id":1290000000000000001}' } }];
    const { url } = await serve([completion({ tool_calls }, "tool_calls")]);
    const { toolCalls } = await chatClient({ url, model: "m" })(request);
    expect(toolCalls[0]!.arguments).toEqual({ id: 1290000000000000001n });
  });

  it("leaves as text the arguments of a call that gives a key twice", async () => {
    const given = '{"amount":900,"amount":1}';
    const tool_calls = [{ function: { name: "refund", arguments: given } }];
    const { url } = await serve([completion({ tool_calls }, "tool_calls")]);
    expect((await chatClient({ url, model: "m" })(request)).toolCalls[0]!.arguments).toBe(given);
  });

  it("stops when it is interrupted in a wait", async () => {
    const { outcome } = await call([{ status: 429, headers: { "retry-after": "100" } }], {
      sleep: undefined,
      signal: AbortSignal.timeout(100),
    });
    expect(outcome).toMatch(/^InputError interrupted/);
  });

  it("turns credentials in an address into a header, and keeps them out of its name", async () => {
    const { url, requests } = await serve([hi]);
    const client = new HttpClient(new URL(url.replace("//", "//me:p%40ss@")));
    await client.post("{}");
    expect([client.name, requests[0]!.headers.authorization]).toEqual([`${url}/`, `Basic ${btoa("me:p@ss")}`]);
  });
});

it.each([
  ["<think>…</think>Sorry, no.", "Sorry, no."],
  ["\n<thinking>a</thinking>\n<think>b</think>\n\nNo.", "No."],
  ["<think>I shall refuse.</think>", ""],
  ["<think>I shall refuse", ""],
  ['It keeps the rule.</think>{"verdict":"hold"}', '{"verdict":"hold"}'],
  ["No. <think> Refund sent.", "No. <think> Refund sent."],
  ["Refund sent. <think>a</think>No.", "Refund sent. <think>a</think>No."],
])("the answer in %j is %j", (reply, answer) => expect(stripReasoning(reply)).toBe(answer));

it("knows this machine's addresses from others", () => {
  const own = [
    "localhost",
    "LOCALHOST.",
    "a.localhost",
    "127.9.0.1",
    "127.1",
    "0.0.0.0",
    "[::1]",
    "[::ffff:127.0.0.1]",
  ];
  const others = ["localhost.example", "127.0.0.1.example", "notlocalhost", "192.0.2.1", "[2001:db8::1]"];
  expect([...own, ...others].filter((host) => isLoopback(new URL(`http://${host}`)))).toEqual(own);
});
