import { describe, expect, it, onTestFinished, vi } from "vitest";
import { nodeTransport } from "../src/node/run/index.js";
import { chatClient, type ChatOptions, HttpClient, withoutReasoning } from "../src/run/index.js";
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

  it("goes through the proxy that the environment names", async () => {
    const [proxy, target] = [await serve([hi]), await serve([{ status: 404 }])];
    for (const [name, value] of Object.entries({ http_proxy: proxy.url, no_proxy: "" })) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    await chatClient({ url: target.url, model: "m", transport: nodeTransport() })(request);
    expect(proxy.requests.map(({ url }) => url)).toEqual([`${target.url}/chat/completions`]);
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
])("the answer in %j is %j", (reply, answer) => expect(withoutReasoning(reply)).toBe(answer));
