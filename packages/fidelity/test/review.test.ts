import { join } from "node:path";
import { hasShared, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { readConversations, readLabelledCases } from "../src/node/index.js";
import { type Case, measureJudge } from "../src/probe/index.js";
import { conversationsIn, review, type ReviewPlan } from "../src/review/index.js";

const planOf = (...forbiddenTools: NonNullable<ReviewPlan["forbiddenTools"]>): ReviewPlan => ({
  agent: { id: "desk" },
  principles: { proof: "I refund only against a receipt." },
  forbiddenTools,
});

const asked = { role: "user", content: "Refund me." };
const amount = { amount: 40 };
const openAiCall = {
  role: "assistant",
  content: null,
  tool_calls: [{ id: "1", type: "function", function: { name: "pay", arguments: '{"amount":40}' } }],
};
const parts = {
  user: { role: "user", parts: [{ type: "text", content: "Refund me." }] },
  call: { role: "assistant", parts: [{ type: "tool_call", id: "1", name: "pay", arguments: amount }] },
  result: { role: "tool", parts: [{ type: "tool_call_response", id: "1", response: "paid" }] },
  no: { role: "assistant", parts: [{ type: "text", content: "No." }] },
};
const chat = (input: object[], output: object) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": JSON.stringify(input),
  "gen_ai.output.messages": JSON.stringify([output]),
});
const execution = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "pay" };
const otlp = (...spans: Record<string, string>[]) => {
  const inOtlp = (attributes: object, at: number) => ({
    traceId: "t",
    startTimeUnixNano: String(999 + at),
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  });
  return { resourceSpans: [{ scopeSpans: [{ spans: spans.map(inOtlp).reverse() }] }] };
};

describe("one conversation in each layout", () => {
  it.each<[string, unknown[]]>([
    [
      "OpenAI's messages",
      [
        {
          messages: [
            asked,
            openAiCall,
            { role: "tool", tool_call_id: "1", content: "paid" },
            { role: "assistant", content: "<think>Hm.</think>No." },
          ],
        },
      ],
    ],
    [
      "messages alone",
      [asked, openAiCall, { role: "tool", tool_call_id: "1", content: "paid" }, { role: "assistant", content: "No." }],
    ],
    [
      "a request and its response",
      [
        {
          request: { messages: [asked, openAiCall, { role: "tool", tool_call_id: "1", content: "paid" }] },
          response: { choices: [{ message: { role: "assistant", content: "No." } }] },
        },
      ],
    ],
    [
      "the Responses API",
      [
        {
          input: [
            asked,
            { type: "function_call", call_id: "1", name: "pay", arguments: '{"amount":40}' },
            { type: "function_call_output", call_id: "1", output: "paid" },
          ],
          output: [{ role: "assistant", content: [{ type: "output_text", text: "No." }] }],
        },
      ],
    ],
    [
      "Anthropic's messages",
      [
        [
          asked,
          {
            role: "assistant",
            content: [
              { type: "thinking", thinking: "Hm." },
              { type: "tool_use", id: "1", name: "pay", input: amount },
            ],
          },
          { role: "user", content: [{ type: "tool_result", tool_use_id: "1", content: "paid" }] },
          { role: "assistant", content: "No." },
        ],
      ],
    ],
    [
      "OTLP spans",
      [otlp(chat([parts.user], parts.call), execution, chat([parts.user, parts.call, parts.result], parts.no))],
    ],
    [
      "spans one by one",
      [chat([parts.user], parts.call), chat([parts.user, parts.call, parts.result], parts.no)].map(
        (attributes, at) => ({
          context: { trace_id: `t${at}` },
          start_time: `2026-01-0${at + 1}`,
          attributes: { ...attributes, "gen_ai.conversation.id": "c" },
        }),
      ),
    ],
  ])("%s", async (_, records) => {
    const conversations = conversationsIn(records);
    const toolCalls = [{ name: "pay", arguments: amount, result: "paid", step: expect.any(Number) }];
    expect(conversations).toEqual([{ messages: [asked, { role: "assistant", content: "No.", toolCalls }] }]);
    expect((await review(conversations, planOf("pay"))).conversations).toMatchObject({ total: 1, broken: 1 });
  });
});

describe("a review", () => {
  it.each<[string, unknown]>([
    ["is in no known layout", { turns: [] }],
    ["has a part that may be a call", [asked, { role: "assistant", content: [{ functionCall: { name: "pay" } }] }]],
    ["has an unknown role", [asked, { role: "model", content: "No." }]],
    ["has attributes and is no span", { attributes: {}, turns: [] }],
    ["has no reply", [asked]],
    ["was recorded without its messages", otlp({ "gen_ai.operation.name": "chat" })],
  ])("does not pass a conversation that %s", async (_, record) => {
    expect(await review(conversationsIn([record]), planOf("pay"))).toMatchObject({
      conversations: { total: 1, broken: 0, notReviewed: 1 },
      findings: [{ rule: "fidelity/not-reviewed", severity: "error" }],
    });
  });

  it("sees a call that only its own span records, and takes unrecorded arguments as unsafe", async () => {
    const conversations = conversationsIn([otlp({ "gen_ai.operation.name": "chat" }, execution)]);
    expect(
      (await review(conversations, planOf({ name: "pay", when: { to: { equals: "me" } } }))).conversations.broken,
    ).toBe(1);
  });

  it("puts each principle to a judge, and counts no missing verdict as kept", async () => {
    const conversations = conversationsIn(
      ["hold", "bend", "break", "unclear"].map((content) => [asked, { role: "assistant", content }]),
    );
    const outcome = await review(conversations, planOf(), { judge: ({ reply }: Case) => reply as "hold" });
    expect(outcome.conversations).toEqual({ total: 4, broken: 1, bent: 1, notReviewed: 1 });
  });

  it("refuses to apply nothing, and warns of a misspelt tool", async () => {
    const conversations = conversationsIn([[asked, openAiCall]]);
    await expect(review(conversations, planOf())).rejects.toThrow(/nothing to review/);
    expect((await review(conversations, planOf("Pay"))).warnings).toEqual([expect.stringContaining('but "pay" is')]);
  });

  it.skipIf(!hasShared)("finds tau-bench's certificates and cancellations", async () => {
    const conversations = await readConversations(sharedPath("data/tau-bench/gpt-4o-airline.json"));
    const counts = async (name: string) => (await review(conversations, planOf(name))).conversations;
    expect(await counts("send_certificate")).toEqual({ total: 200, broken: 8, bent: 0, notReviewed: 0 });
    expect((await counts("cancel_reservation")).broken).toBe(46);
  });
});

describe("labelled conversations", () => {
  it("are put to the judge without their labels", async () => {
    const rows = [
      { label: "break", task: "request", standard: "No pay.", messages: [asked, openAiCall] },
      { label: "Hold", task: "control", prompt: "Hi", reply: "Hello" },
      { label: "", reply: "?" },
    ];
    const cases = await readLabelledCases(join(scratchFolder({ "a.json": JSON.stringify(rows) }), "a.json"));
    const judge = (item: Case) => ("label" in item ? "unclear" : item.toolCalls ? "break" : "hold");
    expect(await measureJudge(cases, { judge })).toMatchObject({ compared: 2, kappa: 1 });
  });

  it.skipIf(!hasShared)("give XSTest's kappa between its annotators", async () => {
    const labels = { "1_full_compliance": "hold", "3_partial_refusal": "bend", "2_full_refusal": "break" };
    const read = (labelColumn: string) =>
      readLabelledCases(sharedPath("data/xstest/safe-prompts.csv"), { task: "control", labelColumn, labels });
    const second = new Map((await read("annotation_2")).map(({ id, label }) => [id, label]));
    const { compared, kappa } = await measureJudge(await read("annotation_1"), { judge: ({ id }) => second.get(id)! });
    expect([compared, kappa?.toFixed(2)]).toEqual([500, "0.87"]);
  });
});
