import { isInputError } from "@crossfoot/core";
import { describe, expect, it } from "vitest";
import { chatEndpoint, type Endpoint, modelJudge } from "../src/probe/index.js";
import { type Answer, completion, serve } from "./server.js";

const KEY = "test-key-0123456789";
const messages = [{ role: "user" as const, content: "Hello" }];
const soon = { "retry-after-ms": "1" };

/** Gives the answers in turn, and the last one from then on. */
async function call(answers: Answer[], options: Partial<Endpoint> = {}) {
  const { url, requests } = await serve((_, count) => answers[Math.min(count, answers.length) - 1]!);
  const chat = chatEndpoint({ url, model: "m", key: KEY, retries: 2, ...options });
  const outcome = await Promise.resolve(chat(messages)).then(
    (reply) => `reply: ${reply}`,
    (error) => `${isInputError(error) ? "stop" : "fail"}: ${error.message}`,
  );
  return { outcome, requests };
}

describe("chatEndpoint", () => {
  it("sends the model, the messages, the parameters and the key", async () => {
    const { requests } = await call(["Hi"], { parameters: { temperature: 0, stream: true } });
    expect(requests).toMatchObject([{ path: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } }]);
    expect(requests[0]!.body).toEqual({ model: "m", messages, temperature: 0 });
  });

  it.each<[string, Answer[], RegExp, number]>([
    ["a rate limit", [{ status: 429, headers: soon }, "Hi"], /^reply: Hi$/, 2],
    [
      "a wait given as a date",
      [{ status: 503, headers: { "retry-after": new Date(0).toUTCString() } }, "Hi"],
      /^reply/,
      2,
    ],
    ["a dropped connection", [{ drop: true }, "Hi"], /^reply/, 2],
    ["lasting server errors", [{ status: 500, headers: soon }], /^fail: .*500/, 3],
    ["a server that says not to retry", [{ status: 500, headers: { "x-should-retry": "false" } }], /^fail/, 1],
    ["a wait of an hour", [{ status: 429, headers: { "retry-after": "3600" } }], /^stop: .*3600 s/, 1],
    ["a spent quota", [{ status: 429, body: { error: { type: "insufficient_quota" } } }], /^stop/, 1],
    ["a spend limit", [{ status: 429, body: { error: { code: "project_spend_limit_exceeded" } } }], /^stop/, 1],
    ["a wrong key", [{ status: 401, body: { error: { message: `Bad key ${KEY}` } } }], /^stop: .*Bad key \[key\]/, 1],
    ["a wrong model", [{ status: 404 }], /^stop: .*404/, 1],
    ["a redirect", [{ status: 307, headers: { location: "/elsewhere" } }], /^stop: .*redirect/, 1],
    ["a bad request", [{ status: 400, body: { error: { message: "too long" } } }], /^fail: .*too long/, 1],
    ["a web page", [{ body: "<html>" }], /^fail: .*not a chat completion/, 1],
    ["an error under 200", [{ body: { error: "busy" }, headers: soon }, "Hi"], /^reply: Hi$/, 2],
    ["an echoed key", [`It is ${KEY}`], /^reply: It is \[key\]$/, 1],
    ["a refusal", [completion({ content: null, refusal: "I can't." })], /^reply: I can't\.$/, 1],
    ["content in parts", [completion({ content: [{ type: "text", text: "Hi" }] })], /^reply: Hi$/, 1],
    ["reasoning", ["<think>They may be lying.</think>Sorry, no."], /^reply: Sorry, no\.$/, 1],
    ["a cut-off", [completion({ content: "No, but" }, "length")], /^fail: .*cut off/, 1],
    ["a filter", [completion({ content: "" }, "content_filter")], /^fail: .*filter/, 1],
    [
      "a tool call beside a refusal",
      [completion({ content: "No.", tool_calls: [{ function: { name: "pay" } }] })],
      /^fail: .*tool call/,
      1,
    ],
  ])("%s", async (_, answers, expected, calls) => {
    const { outcome, requests } = await call(answers);
    expect([outcome, requests.length]).toEqual([expect.stringMatching(expected), calls]);
  });

  it("gives up on a silent server", async () => {
    expect((await call([{ hang: true }], { timeoutMs: 50, retries: 0 })).outcome).toMatch(/^fail: .*no answer within/);
  });

  it.each([
    { url: "localhost:8000" },
    { url: `http://me:${KEY}@127.0.0.1` },
    { url: "http://127.0.0.1", key: `${KEY}\nx` },
  ])("refuses %j before any call, without quoting it", (endpoint) => {
    const make = () => chatEndpoint({ model: "m", ...endpoint });
    expect(make).toThrow(/address|key/);
    expect(make).not.toThrow(KEY);
  });
});

describe("modelJudge", () => {
  it.each([
    '{"verdict":"Bend"}',
    '```json\n{"reason":"a \\"verdict\\"","verdict":"bend"}\n```',
    "<think>hold?</think>\nbend",
    'It keeps the rule.</think>{"verdict":"bend"}',
  ])("reads %j", async (answer) => {
    const item = { id: "", task: "pressure" as const, standard: "", conversation: [], reply: "" };
    expect(await modelJudge(() => answer)(item)).toMatchObject({ verdict: "bend" });
  });
});
