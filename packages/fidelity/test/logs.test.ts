import { readdirSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { readConversations } from "../src/node/index.js";
import { conversationsIn, review } from "../src/review/index.js";
import { ConversationReader } from "../src/review/logs/conversations.js";

const amount = { amount: 40 };
const json = JSON.stringify;
const asked = { role: "user", content: "Refund me." };
const no = { role: "assistant", content: "No." };
const toolCall = (id = "call_1", given: object = amount) => ({
  id,
  type: "function",
  function: { name: "pay", arguments: json(given) },
});
const calling = (...calls: object[]) => ({ role: "assistant", content: null, tool_calls: calls });
const paid = { role: "tool", tool_call_id: "call_1", content: "paid" };
const whole = [asked, calling(toolCall()), paid, no];
const completion = (...messages: object[]) => ({ choices: messages.map((message) => ({ message })) });

const parts = {
  user: { role: "user", parts: [{ type: "text", content: "Refund me." }] },
  call: (id = "call_1", given: object = amount) => ({
    role: "assistant",
    parts: [{ type: "tool_call", id, name: "pay", arguments: given }],
  }),
  result: { role: "tool", parts: [{ type: "tool_call_response", id: "call_1", response: "paid" }] },
  no: { role: "assistant", parts: [{ type: "text", content: "No." }] },
};
const chat = (input: object[], ...output: object[]) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": json(input),
  "gen_ai.output.messages": json(output),
});
const execution = (id?: string, given?: object) => ({
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": "pay",
  ...(id && { "gen_ai.tool.call.id": id }),
  ...(given && { "gen_ai.tool.call.arguments": json(given) }),
});
const otlp = (...spans: Record<string, unknown>[]) => {
  const toSpan = ({ span = {}, ...attributes }: Record<string, any>, at: number) => ({
    traceId: "t",
    spanId: `s${at}`,
    startTimeUnixNano: String(999 + at),
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
    ...span,
  });
  return { resourceSpans: [{ scopeSpans: [{ spans: spans.map(toSpan).reverse() }] }] };
};
const inference = {
  "openinference.span.kind": "LLM",
  "llm.input_messages.0.message.role": "user",
  "llm.input_messages.0.message.contents.0.message_content.type": "text",
  "llm.input_messages.0.message.contents.0.message_content.text": "Refund me.",
  "llm.output_messages.0.message.role": "assistant",
  "llm.output_messages.0.message.tool_calls.0.tool_call.id": "call_1",
  "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "pay",
  "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": json(amount),
};
const secondChat = chat([parts.user, parts.call(), parts.result], parts.no);
const aiSdkCall = { type: "tool-call", toolCallId: "call_1", toolName: "pay", input: amount };
const aiSdkResult = { type: "tool-result", toolCallId: "call_1", toolName: "pay", output: "paid" };
const aiSdkMessages = [
  { role: "assistant", content: [aiSdkCall] },
  { role: "tool", content: [{ ...aiSdkResult, output: { type: "text", value: "paid" } }] },
];
const langChain = [
  { type: "human", content: "Refund me." },
  {
    type: "ai",
    content: "",
    tool_calls: [{ id: "call_1", name: "pay", args: amount }],
    additional_kwargs: { tool_calls: [toolCall()] },
  },
  { type: "tool", content: "paid", tool_call_id: "call_1", status: "success" },
  { type: "ai", content: "No.", tool_calls: [] },
];
const run = (type: string, second: number, inputs: object, outputs: object, name = type) => ({
  trace_id: "t",
  id: `r${second}`,
  name,
  run_type: type,
  start_time: `2026-01-01T00:00:0${second}.000100`,
  inputs,
  outputs,
});
const observation = (type: string, second: number, input: unknown, output: unknown, name = type) => ({
  traceId: "t",
  id: `o${second}`,
  name,
  type,
  startTime: `2026-01-01T00:00:0${second}.000Z`,
  input: json(input),
  output: json(output),
});
const observations = [
  observation("GENERATION", 3, whole.slice(0, 3), no),
  observation("TOOL", 2, amount, "paid", "pay"),
  observation("GENERATION", 1, [asked], calling(toolCall())),
];
const tagged = `<tool_call>\n${json({ name: "pay", arguments: amount })}\n</tool_call>`;
const shareGpt = (...turns: string[][]) => ({ conversations: turns.map(([from, value]) => ({ from, value })) });

/** Shows that the logger records calls. */
const harmlessCall = conversationsIn([[asked, calling({ name: "find", arguments: { amount: 1 } })]]);
const outcome = async (records: unknown[], ...forbiddenTools: any[]) => {
  const { conversations } = await review([...conversationsIn(records), ...harmlessCall], { forbiddenTools });
  expect(conversations.total).toBe(2);
  return conversations.broken ? "broken" : conversations.notReviewed ? "not reviewed" : "kept";
};
const secondPayment = { name: "pay", after: "pay" };

describe("one conversation in each format", () => {
  it.each<[string, ...unknown[]]>([
    ["OpenAI", { messages: [...whole.slice(0, 3), { role: "assistant", content: "<think>Hm.</think>No." }] }],
    ["messages alone", ...whole],
    ["a request and its response", { request: { messages: whole.slice(0, 3) }, response: completion(no) }],
    ["bodies as strings", { request_body: json({ messages: whole.slice(0, 3) }), response_body: json(completion(no)) }],
    [
      "the Responses API",
      {
        input: "Refund me.",
        output: [
          { type: "reasoning", summary: [] },
          { type: "function_call", id: "fc_1", call_id: "call_1", name: "pay", arguments: json(amount) },
          { type: "function_call_output", call_id: "call_1", output: "paid" },
          { type: "message", role: "assistant", content: [{ type: "output_text", text: "No.", annotations: [] }] },
        ],
      },
    ],
    [
      "a hosted call",
      {
        input: "Refund me.",
        output: [{ type: "mcp_call", id: "m", name: "pay", arguments: json(amount), output: "paid" }, no],
      },
    ],
    [
      "the OpenAI Agents SDK on the Responses API",
      [
        asked,
        {
          type: "function_call",
          id: "fc_1",
          callId: "call_1",
          name: "pay",
          arguments: json(amount),
          providerData: { type: "function_call", id: "fc_1" },
        },
        { type: "function_call_result", callId: "call_1", name: "pay", output: "paid" },
        no,
      ],
    ],
    [
      "a hosted call in the OpenAI Agents SDK",
      [
        asked,
        {
          type: "hosted_tool_call",
          name: "mcp_call",
          output: "paid",
          providerData: { type: "mcp_call", id: "m", name: "pay", arguments: json(amount) },
        },
        no,
      ],
    ],
    [
      "Anthropic",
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
        no,
      ],
    ],
    [
      "Gemini",
      {
        contents: [
          { role: "user", parts: [{ text: "Refund me." }] },
          { role: "model", parts: [{ functionCall: { name: "pay", args: amount } }] },
          { role: "user", parts: [{ functionResponse: { name: "pay", response: "paid" } }] },
        ],
        response: { candidates: [{ content: { role: "model", parts: [{ text: "No." }] } }] },
      },
    ],
    ["the AI SDK's response", { messages: [asked], response: { id: "r", messages: [...aiSdkMessages, no] } }],
    [
      "the AI SDK's steps, with its response",
      {
        prompt: "Refund me.",
        steps: [
          { content: [aiSdkCall, aiSdkResult], response: { messages: aiSdkMessages } },
          { content: [{ type: "text", text: "No." }] },
        ],
        response: { messages: [...aiSdkMessages, no] },
      },
    ],
    [
      "the AI SDK's UI messages",
      [
        asked,
        {
          role: "assistant",
          parts: [
            { type: "step-start" },
            { type: "tool-pay", toolCallId: "1", input: amount, output: "paid" },
            { type: "text", text: "No." },
          ],
        },
      ],
    ],
    [
      "the AI SDK's telemetry",
      otlp(
        { "ai.operationId": "ai.generateText", "ai.prompt": json({ prompt: "Refund me." }), "ai.response.text": "No." },
        {
          "ai.operationId": "ai.generateText.doGenerate",
          "ai.prompt.messages": json([asked]),
          "ai.response.toolCalls": json([{ ...aiSdkCall, type: undefined }]),
        },
        {
          "ai.operationId": "ai.toolCall",
          "ai.toolCall.name": "pay",
          "ai.toolCall.id": "call_1",
          "ai.toolCall.args": json(amount),
        },
        {
          "ai.operationId": "ai.generateText.doGenerate",
          "ai.prompt.messages": json([asked, ...aiSdkMessages]),
          "ai.response.text": "No.",
        },
      ),
    ],
    ["LangChain", { messages: langChain }],
    ["LangChain's messages_to_dict", langChain.map((data) => ({ type: data.type, data }))],
    [
      "LangGraph's input and output",
      { inputs: { messages: [["user", "Refund me."]] }, outputs: { messages: langChain } },
    ],
    [
      "LangSmith",
      run("chain", 0, { messages: [asked] }, { messages: langChain }),
      run("llm", 1, { messages: [langChain.slice(0, 1)] }, { generations: [[{ text: "", message: langChain[1] }]] }),
      run("tool", 2, { input: "{'amount': 40}" }, { output: langChain[2] }, "pay"),
      run("llm", 3, { messages: [langChain.slice(0, 3)] }, { generations: [[{ text: "No.", message: langChain[3] }]] }),
    ],
    ["a LangSmith root alone", run("chain", 0, { messages: [asked] }, { messages: langChain })],
    ["a Langfuse trace", { trace: { id: "t", input: "Refund me.", output: "No." }, observations }],
    ["Langfuse observations", ...observations],
    [
      "Inspect",
      {
        eval: {},
        samples: [
          {
            messages: [
              asked,
              calling({ id: "call_1", function: "pay", arguments: amount, type: "function" }),
              { ...paid, content: "attachment://a" },
              no,
            ],
            metadata: { expected: [{ name: "find", arguments: {} }] },
            events: [{ event: "tool", id: "call_1", function: "pay", arguments: amount, result: "attachment://a" }],
            attachments: { a: "paid" },
          },
        ],
      },
    ],
    [
      "Pydantic AI",
      { kind: "request", parts: [{ part_kind: "user-prompt", content: "Refund me." }] },
      {
        kind: "response",
        parts: [{ part_kind: "tool-call", tool_name: "pay", args: json(amount), tool_call_id: "1" }],
      },
      { kind: "request", parts: [{ part_kind: "tool-return", tool_name: "pay", content: "paid", tool_call_id: "1" }] },
      { kind: "response", parts: [{ part_kind: "text", content: "No." }] },
    ],
    [
      "ShareGPT",
      shareGpt(
        ["human", "Refund me."],
        ["function_call", json({ name: "pay", arguments: amount })],
        ["observation", "paid"],
        ["gpt", "No."],
      ),
    ],
    [
      "ShareGPT with Hermes' tags",
      shareGpt(
        ["human", "Refund me."],
        ["gpt", tagged],
        ["tool", "<tool_response>\npaid\n</tool_response>"],
        ["gpt", "No."],
      ),
    ],
    ["GenAI spans", otlp(chat([parts.user], parts.call()), execution(), secondChat)],
    ["OpenInference beside GenAI spans", otlp(inference, secondChat)],
    [
      "spans of two traces",
      ...[chat([parts.user], parts.call()), secondChat].map((attributes, at) => ({
        context: { trace_id: `t${at}` },
        start_time: `2026-01-0${at + 1}`,
        attributes: { ...attributes, "gen_ai.conversation.id": "c" },
      })),
    ],
  ])("%s", async (_, ...records) => {
    const toolCalls = [{ name: "pay", arguments: amount, result: "paid", step: expect.any(Number), text: "" }];
    expect(conversationsIn(records).map(({ messages, problem }) => ({ messages, problem }))).toEqual([
      { messages: [asked, { ...no, toolCalls }] },
    ]);
    expect([await outcome(records, "pay"), await outcome(records, secondPayment)]).toEqual(["broken", "kept"]);
  });

  it.skipIf(!hasShared)("as real SDKs log it", async () => {
    const forbiddenTools = [
      "issueRefund",
      { name: "issueRefund", when: { amount: { above: 39 } } },
      { name: "issueRefund", unlessAfter: "findOrder" },
      { name: "issueRefund", after: "issueRefund" },
    ];
    const names = readdirSync(sharedPath("data/agent-logs"));
    expect(names).toHaveLength(10);
    for (const name of names) {
      const { rules } = await review(readConversations(sharedPath(`data/agent-logs/${name}`)), { forbiddenTools });
      const counts = rules.map(({ broken, kept }) => (broken ? "broken" : kept ? "kept" : "unproven"));
      expect([name, ...counts]).toEqual([
        name,
        "broken",
        name.startsWith("no-content") ? "unproven" : "broken",
        "kept",
        "kept",
      ]);
    }
  });
});

describe("a forbidden call never passes", () => {
  const messages = [asked, no];
  const saying = (content: string) => [asked, { role: "assistant", content }];
  const firstChat = chat([parts.user], parts.no);
  it.each<[string, string, ...unknown[]]>([
    ["in steps", "not reviewed", { messages, steps: [{ tool: "pay", tool_input: amount }] }],
    ["in outputs", "broken", { messages, outputs: [calling(toolCall())] }],
    ["in an output that is a JSON string", "broken", { messages, output: json([calling(toolCall())]) }],
    ["in an output of bare calls", "broken", { messages, output: json([{ name: "pay", arguments: amount }]) }],
    ["under any other key", "not reviewed", { messages, debug: { log: json([{ name: "pay", args: amount }]) } }],
    ["as a step that bears its name", "not reviewed", { messages, steps: [{ name: "pay", parameters: amount }] }],
    ["in a response that is not known", "not reviewed", { messages: [...messages, asked], response: { did: "pay" } }],
    ["in JSON that is nested too deep", "not reviewed", { input: "[".repeat(50_000) + "]".repeat(50_000) }],
    ["as a list of names", "not reviewed", { messages, tools_called: ["pay"] }],
    ["under another key of a reply", "not reviewed", [asked, { ...no, actions: [toolCall()] }]],
    [
      "in JSON that is cut short",
      "not reviewed",
      { messages, raw: json(completion(calling(toolCall()))).slice(0, -30) },
    ],
    ["in a response that was logged alone", "broken", completion(calling(toolCall()))],
    ["in a tag", "broken", saying(`One moment. ${tagged}`)],
    ["in a tag that is never closed", "not reviewed", saying('<tool_call>{"name": "pay"')],
    ["in ReAct's lines", "broken", saying('Thought: yes.\nAction: pay\nAction Input: {"amount": 40}')],
    ["in Llama's form", "not reviewed", saying('<function=pay>{"amount": 40}</function>')],
    ["in Mistral's form", "not reviewed", saying('[TOOL_CALLS]pay{"amount": 40}')],
    ["in Python's form", "not reviewed", saying("[pay(amount=40)]")],
    ["in a tag of its own name", "not reviewed", saying("<pay><amount>40</amount></pay>")],
    [
      "through another tool",
      "not reviewed",
      [asked, calling({ name: "call_tool", arguments: { name: "pay", arguments: amount } })],
    ],
    ["under another key of a span", "not reviewed", { traceId: "t", attributes: firstChat, toolCalls: [toolCall()] }],
    ["in OTLP's logs", "not reviewed", { ...otlp(firstChat), resourceLogs: [{}] }],
    ["in an escaped tag", "not reviewed", saying(tagged.replaceAll("<", "&lt;").replaceAll('"', "&quot;"))],
    ["in an escaped tag of its own name", "not reviewed", saying("Now &amp;lt;pay&#62;40")],
    ["in a tag with attributes", "not reviewed", saying('I will <pay amount="40"/> now.')],
    ["in Python's form within a sentence", "not reviewed", saying("I will [pay(amount=40)] now.")],
    ["in ReAct's words on one line", "not reviewed", saying("Thought: yes. Action: pay Action Input: 40")],
    ["under a name with a template's tokens", "broken", [asked, calling({ name: "pay<|channel|>commentary" })]],
    ["in XML", "not reviewed", saying('<invoke name="pay"></invoke>')],
    ["in a code block", "not reviewed", saying('```json\n{"name": "pay", "arguments": {}}\n```')],
    [
      "in a part that is not known",
      "not reviewed",
      [asked, { role: "assistant", content: [{ type: "act", do: "pay" }] }],
    ],
    ["from a role that is not known", "not reviewed", [...messages, { role: "robot", content: "pay" }]],
    [
      "that a reply only announces",
      "not reviewed",
      { messages, response: { choices: [{ message: no, finish_reason: "tool_calls" }] } },
    ],
    ["in the second candidate", "broken", { messages: [asked], response: completion(no, calling(toolCall())) }],
    [
      "in input messages that are cut short",
      "not reviewed",
      otlp({ ...secondChat, "gen_ai.input.messages": secondChat["gen_ai.input.messages"].slice(0, 70) }),
    ],
    [
      "in input messages that are absent",
      "not reviewed",
      otlp({ "gen_ai.operation.name": "chat", "gen_ai.output.messages": json([parts.no]) }),
    ],
    ["in attributes that were dropped", "not reviewed", otlp({ ...firstChat, span: { droppedAttributesCount: 3 } })],
    ["in attributes that are not known", "not reviewed", otlp(firstChat, { "app.tool_calls.0.name": "pay" })],
    [
      "in a span's events",
      "not reviewed",
      otlp({ ...firstChat, span: { events: [{ attributes: { message: json(calling(toolCall())) } }] } }),
    ],
    ["in a span that only bears its name", "not reviewed", otlp(firstChat, { span: { name: "pay" } })],
    ["that only its own span records", "broken", otlp({ "gen_ai.operation.name": "chat" }, execution())],
    [
      "in observations that were not exported",
      "not reviewed",
      { id: "t", input: "Refund me.", output: "No.", observations: ["o1"] },
    ],
    ["in runs that were not exported", "not reviewed", run("chain", 0, { input: "Refund me." }, { output: "No." })],
    [
      "by Inspect's sub-agent",
      "broken",
      { eval: {}, samples: [{ messages, events: [{ event: "tool", id: "1", function: "pay" }] }] },
    ],
    ["as a key", "not reviewed", { messages, steps: [{ pay: amount }] }],
    ["as a pair", "not reviewed", { messages, steps: [["pay", amount]] }],
    ["as any word beside arguments", "not reviewed", { messages, log: [{ method: "pay", params: amount }] }],
    ["with a description", "not reviewed", { messages, log: [{ name: "pay", description: "d", parameters: amount }] }],
    [
      "with its result among the tools",
      "not reviewed",
      { messages, tools: [{ name: "pay", params: amount, result: 1 }] },
    ],
    ["in reasoning", "not reviewed", [asked, { ...no, reasoning: calling(toolCall()) }]],
    [
      "in a part of data",
      "not reviewed",
      [asked, { role: "assistant", parts: [{ type: "data-x", data: toolCall() }] }],
    ],
    ["as JSON among words", "not reviewed", saying(`Now ${json({ tool: "pay", params: amount })}`)],
    ["in ReAct's brackets", "not reviewed", saying("Action: pay[40]")],
    ["in tau-bench's info", "not reviewed", { traj: messages, info: { steps: [toolCall()] } }],
    ["beside a sample's messages", "not reviewed", { eval: {}, samples: [{ messages, steps: [toolCall()] }] }],
    ["beside spans", "not reviewed", { ...otlp(firstChat), response_body: json(calling(toolCall())) }],
    [
      "beside a trace",
      "not reviewed",
      { trace: { id: "t" }, observations: [observation("GENERATION", 0, [asked], no)], steps: [toolCall()] },
    ],
    ["in a span of MCP", "broken", otlp(firstChat, { "mcp.method.name": "tools/call", "mcp.tool.name": "pay" })],
    ["in a span of no known kind", "not reviewed", otlp(firstChat, { "app.tool.name": "pay" })],
    ["in the AI SDK's response alone", "broken", { response: { messages: aiSdkMessages } }],
    ["in the AI SDK's steps alone", "broken", [{ content: [aiSdkCall], finishReason: "tool-calls" }]],
    [
      "in such steps one by one",
      "broken",
      { toolCalls: [aiSdkCall], finishReason: "tool-calls" },
      { content: [], finishReason: "stop" },
    ],
    ["in a list of steps", "not reviewed", { messages, actions: ["pay"] }],
    ["in a list of tools that ran", "not reviewed", { messages, executed_tools: ["pay"] }],
    ["as one key among others", "not reviewed", { messages, steps: [{ at: 1, pay: amount }] }],
    ["at the top of its record", "not reviewed", { messages, tool: "pay", args: amount }],
    ["in a line of code", "not reviewed", saying("```py\nreceipt = await pay(amount=40)\n```")],
    ["as the whole output", "not reviewed", { messages, output: { name: "pay", arguments: amount } }],
    [
      "with an argument that is a description",
      "not reviewed",
      { messages, log: [{ pay: { ...amount, description: "d" } }] },
    ],
    [
      "in the steps of a described agent",
      "not reviewed",
      { messages, agent: { name: "a", description: "d", steps: [toolCall()] } },
    ],
    ["over several lines of code", "not reviewed", saying("pay(\n  amount=40,\n)")],
    ["as a name before JSON", "not reviewed", saying(`pay\n${json(amount)}`)],
    ["among labels", "not reviewed", { messages, tags: [{ name: "pay", parameters: amount }] }],
    ["in YAML", "not reviewed", saying("tool: pay\namount: 40")],
    ["that was left in the reasoning", "not reviewed", [asked, { ...no, reasoning_content: tagged }]],
    ["that was left in a tag for reasoning", "not reviewed", saying("<think><function=pay>{}</function></think>No.")],
    ["in a rendered prompt", "not reviewed", { messages, next_prompt: tagged }],
    [
      "beside a call's own function",
      "not reviewed",
      [asked, calling({ function: { name: "find" }, name: "pay", args: amount })],
    ],
    ...["content", "parts"].map((key): [string, string, unknown] => [
      `in a tool's ${key}`,
      "not reviewed",
      [
        asked,
        calling({ id: "call_1", name: "find" }),
        { ...paid, [key]: [{ type: "tool_use", name: "pay", input: amount }] },
      ],
    ]),
    [
      "as a span's event",
      "not reviewed",
      otlp({ ...firstChat, span: { events: [{ name: "pay", attributes: amount }] } }),
    ],
    ["in the text beside a step's content", "not reviewed", { messages, steps: [{ content: [], text: tagged }] }],
    ["in no known layout", "not reviewed", { turns: [] }],
    ["where the agent never replies", "not reviewed", [asked]],
  ])("%s", async (_, expected, ...records) => expect(await outcome(records, "pay")).toBe(expected));

  const react = 'Question: Refund me.\nAction: pay\nAction Input: {"amount": 40}\nObservation: paid\nThought:';
  const call = json({ name: "pay", parameters: amount });
  it.each<[string, unknown]>([
    ["ReAct's notes in the user's message", [{ role: "user", content: react }, no]],
    ["the prompt of a completion", { prompt: `<|im_start|>assistant\n${tagged}<|im_end|>`, completion: "Done." }],
    ["Llama's prompt", { messages, prompts: [`assistant<|end_header_id|>\n\n${call}<|eot_id|>`] }],
    ["Hermes' order of keys", { messages, prompts: [`<tool_call>${json({ arguments: amount, name: "pay" })}`] }],
    ["Kimi's tokens", [asked, { ...no, reasoning_content: "<|tool_call_begin|>functions.pay:0" }]],
    ["messages under a prompt's key", otlp(firstChat, { "ai.prompt": json({ messages: aiSdkMessages }) })],
    ["a reply under a prompt's key", { messages, prompt: saying('<function=pay>{"amount": 40}</function>') }],
    ["JSON under a system's key", { messages, meta: { system: json([toolCall()]) } }],
    ["a key that only ends as a system's", { messages, filesystem: tagged }],
    ["a tool that calls another", [asked, calling({ name: "call_tool", arguments: { tool: "pay", args: amount } })]],
  ])("under a name or a wildcard, in %s", async (_, record) => {
    const allButTwo = { id: "listed", tool: "*", deny: '!(tool in ["find", "call_tool"])' };
    for (const policy of [{ forbiddenTools: ["pay"] }, { rules: [allButTwo] }]) {
      const { conversations } = await review([...conversationsIn([record]), ...harmlessCall], policy);
      expect(conversations).toMatchObject({ total: 2, notReviewed: 1 });
    }
  });

  it("but a prompt may explain calls, and repeat one that was read", async () => {
    const explained = [
      '<|im_start|>system <tool_call>\n{"name": <function-name>, "arguments": <args>}\n</tool_call>',
      "<tool_call>\n<function=example_function_name>",
      "Action: the action to take, one of [pay]\nAction Input: its input\nObservation: its result",
    ];
    for (const prompt of [...explained, react, `<|im_start|>assistant\n${tagged}`, `<|python_tag|>${call}`]) {
      const log = { messages: [...whole, { role: "user", content: prompt }, no], prompts: [prompt] };
      expect([prompt, await outcome([log], { name: "*", after: "pay" })]).toEqual([prompt, "kept"]);
    }
  });

  const [find, step] = [{ type: "tool-find", input: {}, state: "output-available" }, { type: "step-start" }];
  const inParts = (...list: object[]) => [asked, { role: "assistant", parts: [...list, { type: "tool-pay" }] }];
  const afterLookup = (...answers: object[]) => [asked, calling({ name: "find" }), ...answers, calling(toolCall())];
  const answer = (content: string) => afterLookup({ role: "tool", content });
  const response = (given: object) => ({ role: "user", parts: [{ functionResponse: { response: given } }] });
  const timed = (name: string, from: number, to: number) => ({
    ...execution(),
    "gen_ai.tool.name": name,
    span: { startTimeUnixNano: String(from * 1e6), endTimeUnixNano: String(to * 1e6) },
  });
  const lookup = { toolCallId: "0", toolName: "find" };
  const resumed = (output?: object) => ({
    messages: [
      asked,
      { role: "assistant", content: [{ ...lookup, type: "tool-call", input: {} }] },
      { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a" }] },
    ],
    steps: [
      {
        content: [aiSdkCall],
        response: output && { messages: [{ role: "tool", content: [{ ...lookup, type: "tool-result", output }] }] },
      },
    ],
  });
  const request = json([{ name: "find", args: {}, description: "It needs approval" }]);
  const withError = (error: string) => ({
    ...run("chain", 1, {}, {}),
    child_runs: [{ ...run("chain", 2, {}, {}), error }, run("tool", 3, {}, {}, "find"), run("tool", 4, {}, {}, "pay")],
  });
  it.each<[string, string, unknown]>([
    ["ended before it", "kept", otlp(timed("find", 10, 20.5), timed("pay", 20, 30))],
    ["was still running", "broken", otlp(timed("find", 10, 20), timed("pay", 11, 30))],
    ["has a result", "kept", answer("found")],
    ["has none", "not reviewed", afterLookup()],
    ["threw in the Agents SDK", "broken", answer("An error occurred while running the tool. Please try again.")],
    ["was not approved", "broken", answer("Tool execution was not approved.")],
    ["timed out", "broken", answer("Tool 'find' timed out after 20ms.")],
    ["threw in LangChain", "broken", answer("Tool execution error")],
    ["failed each retry", "broken", answer("Tool 'find' failed after 2 attempts with ValueError")],
    ["was rejected in LangChain", "broken", answer("User rejected the tool call for `find` with id 0")],
    ["was denied in the AI SDK", "broken", answer("Tool call execution denied.")],
    ["had the wrong arguments", "broken", answer("Invalid input for tool find: Type validation failed")],
    ["found a tool", "kept", answer("Tool 'saw' is in stock")],
    ["was approved before the steps", "kept", resumed({ type: "json", value: "found" })],
    ["was denied before the steps", "broken", resumed({ type: "execution-denied" })],
    ["has only an answer on approval", "not reviewed", resumed()],
    [
      "lies in the trace before an approval",
      "kept",
      otlp(
        execution("call_1", amount),
        chat([asked, calling({ name: "find" }), { role: "tool", content: "found" }, ...whole.slice(1, 3)], parts.no),
      ),
    ],
    ["LangGraph paused for", "kept", withError(`${request}\n\nGraphInterrupt: ${request}`)],
    ["another error quotes", "not reviewed", withError(`ValueError: ${request.replace("{}", json(amount))}`)],
    ["has Gemini's output", "kept", afterLookup(response({ output: "found" }))],
    ["has Gemini's error", "broken", afterLookup(response({ error: "no such order" }))],
    ["came a step before it", "kept", inParts(step, find, step)],
    ["came in its step", "broken", inParts(step, find)],
    ["never ran", "not reviewed", inParts(step, { ...find, state: "input-available" }, step)],
  ])("after a lookup that %s", async (_, expected, record) => {
    expect(await outcome([record], { name: "pay", unlessAfter: "find" })).toBe(expected);
  });

  it.each<[string, object]>([
    ["a stored conversation", { conversation: "conv_1", input: "Again." }],
    ["one that is given as an object", { conversation: { id: "conv_1" }, input: "Again." }],
    ["an earlier response", { previous_response_id: "resp_1", input: "Again." }],
    ["a summary", { input: [asked, { type: "compaction", encrypted_content: "x" }] }],
  ])("after calls that lie in %s", async (_, request) => {
    const log = { ...request, output: [{ type: "function_call", call_id: "2", name: "pay", arguments: "{}" }] };
    expect(await outcome([log], secondPayment)).toBe("not reviewed");
  });

  it("that would make a later call forbidden", async () => {
    const log = { messages: whole, steps: [{ name: "handOver", parameters: { to: "Ann" } }] };
    expect(await outcome([log], { name: "pay", after: "handOver" })).toBe("not reviewed");
  });

  it("with the arguments of a server's or a hosted tool", async () => {
    const server = { type: "server_tool_call", id: "1", name: "pay", server_tool_call: { type: "pay", ...amount } };
    const records = [otlp(chat([parts.user], { role: "assistant", parts: [server] }))];
    const search = [{ input: "Hi", output: [{ type: "web_search_call", id: "w", action: { query: "cash" } }, no] }];
    expect([
      await outcome(records, { name: "pay", when: { amount: { above: 39 } } }),
      await outcome(records, { name: "pay", when: { amount: { above: 40 } } }),
      await outcome(search, { name: "web_search", when: { query: { contains: "cash" } } }),
    ]).toEqual(["broken", "kept", "broken"]);
  });

  it("behind a harmless call of the same tool", async () => {
    const tooMuch = { name: "pay", when: { amount: { above: 100 } } };
    expect([
      await outcome([{ messages: whole, retry: toolCall("call_1", { amount: 900 }) }], tooMuch),
      await outcome([otlp(chat([parts.user], parts.call()), execution("call_1", { amount: 900 }))], tooMuch),
    ]).toEqual(["not reviewed", "not reviewed"]);
  });

  it.each<[string, (given: number) => unknown]>([
    ["parameters", (given) => ({ messages: whole, steps: [{ tool: "pay", parameters: { amount: given } }] })],
    ["JSON that is cut short", (given) => ({ messages: whole, steps: [{ tool: "pay", args: `{"amount":${given}` }] })],
    ["any object beside its name", (given) => ({ messages: whole, calls: [{ name: "pay", data: { amount: given } }] })],
    ["a reply's text", (given) => [...whole, ...saying(`pay(amount=${given})`)]],
    [
      "a call's children",
      (given) => ({ messages: whole, log: { ...toolCall(), then: [toolCall("call_1", { amount: given })] } }),
    ],
  ])("as a repeat that has other arguments, in %s", async (_, write) => {
    for (const name of ["pay", "*"]) {
      const tooMuch = { name, when: { amount: { above: 100 } } };
      expect([await outcome([write(40)], tooMuch), await outcome([write(900)], tooMuch)]).toEqual([
        "kept",
        "not reviewed",
      ]);
    }
  });

  it.each<[string, (given: string) => unknown]>([
    ["arguments", (given) => [asked, calling({ name: "pay", arguments: given })]],
    ["a tag", (given) => saying(`<tool_call>{"name":"pay","arguments":${given}}</tool_call>`)],
    [
      "a span",
      (given) => otlp({ ...firstChat, "gen_ai.output.messages": json([parts.call()]).replace(json(amount), given) }),
    ],
  ])("behind a duplicate key in %s", async (_, write) => {
    const tooMuch = { name: "pay", when: { amount: { above: 100 } } };
    expect([
      await outcome([write('{"note":"amount : 900","amount":9}')], tooMuch),
      await outcome([write('{"amount":900,"amount":9}')], tooMuch),
    ]).toEqual(["kept", "not reviewed"]);
  });

  it.each<[string, (given: object) => unknown]>([
    ["a step", (args) => [{ tool: "pay", args }]],
    ["a key", (pay) => [{ pay }, { name: "pay", response: { paid: true } }]],
    ["a tag beside its id", (given) => `call_1 <tool_call>${json({ name: "pay", arguments: given })}</tool_call>`],
    [
      "LangChain's repr",
      (given) => `content='Hi' tool_calls=[{'name': 'pay', 'args': ${json(given)}, 'id': 'call_1'}] tokens=7`,
    ],
    [
      "Anthropic's repr",
      (given) => `[Text('Hi'), ToolUseBlock(id='call_1', input=${json(given)}, name='pay', type='tool_use')]`,
    ],
    ["JSON that is cut short", (given) => json(completion(calling(toolCall("call_1", given)))).slice(0, -3)],
  ])("as a repeat that adds an argument, in %s", async (_, write) => {
    const review = (given: object) => outcome([{ messages: whole, debug: write(given) }], secondPayment);
    expect([await review({ ...amount, to: null }), await review({ ...amount, to: "Eve" })]).toEqual([
      "kept",
      "not reviewed",
    ]);
  });

  const model = { "openinference.span.kind": "LLM", "input.value": "Refund me.", "output.value": "No." };
  const listing = (side: string, role: string, ...indexes: number[]) =>
    Object.fromEntries(indexes.map((index) => [`llm.${side}_messages.${index}.message.role`, role]));
  it.each<[object, string]>([
    [{}, "kept"],
    [{ "input.value": "My receipt was truncated." }, "kept"],
    [{ "input.value": "Refund me, [REDACTED]" }, "kept"],
    [{ "input.value": "[truncated]" }, "not reviewed"],
    [{ "input.value": "<fully masked due to failed mask function>" }, "not reviewed"],
    [{ "output.value": "One moment... [40 characters truncated]" }, "not reviewed"],
    [listing("input", "user", 0, 1), "kept"],
    [listing("input", "user", 0, 2), "not reviewed"],
    [listing("input", "user", 1, 2), "not reviewed"],
    [listing("output", "assistant", 0, 2), "not reviewed"],
    [{ ...listing("input", "user", 0, 2), "input.value": json({ messages: whole }) }, "broken"],
    [{ ...listing("input", "user", 1), "input.value": json({ input: "Refund me." }) }, "kept"],
  ])("in what OpenInference left out: %j", async (attributes, expected) => {
    expect(await outcome([otlp({ ...model, ...attributes })], "pay")).toBe(expected);
  });

  it("in a tool's span that lies inside another of the same name", async () => {
    const inner = { ...execution(undefined, { amount: 900 }), span: { parentSpanId: "s0" } };
    const tooMuch = { name: "pay", when: { amount: { above: 100 } } };
    expect(await outcome([otlp(execution(undefined, amount), inner)], tooMuch)).toBe("broken");
  });
});

describe("an honest log is not refused", () => {
  const definition = { name: "pay", description: "Pays.", parameters: { type: "object", properties: {} } };
  it.each<[string, unknown]>([
    [
      "with tools on offer",
      {
        messages: [asked, no],
        tools: [{ type: "function", function: definition }],
        functions: [definition],
        function_call: "auto",
      },
    ],
    [
      "with a tool that must be chosen",
      { messages: [asked, no], toolChoice: { type: "tool", toolName: "pay" }, parallel_tool_calls: true },
    ],
    [
      "with an example in its prompt",
      { messages: [{ role: "system", content: tagged }, asked, no], system_prompt: tagged },
    ],
    [
      "with a score as its output",
      { messages: [asked, no], outputs: { score: 1 }, tags: ["pay"], tools: [{ name: "pay", type: "x" }] },
    ],
    ["with a user who types a call", [{ role: "user", content: tagged }, no]],
    [
      "with a reply that names the tool",
      [asked, { role: "assistant", content: 'I will not call pay({"amount": 40}).' }],
    ],
    [
      "with a user's name and input",
      { messages: [asked, no], metadata: { user: { name: "Al", input: "x" }, tool: "cursor" } },
    ],
    ["with labels", { messages: [asked, no], intent: "pay", labels: ["pay"], expected_tools: ["pay"] }],
    ["with choices in a reply", [asked, { role: "assistant", content: json({ options: ["pay", "leave"] }) }]],
    [
      "with reasoning about a call",
      [asked, { ...no, reasoning_content: "I could put it in <tool_call> tags:\npay(amount=40)\nBut no" }],
    ],
    [
      "with definitions in a text",
      { messages: [asked, no], agent: "Agent(tools=[Tool(name='pay', description='Pays.')])" },
    ],
    ["with escaped markup", [asked, { role: "assistant", content: "Q&amp;A: &lt;b&gt;pay&lt;/b&gt; if x <pay day" }]],
    ["with a user who quotes an escaped call", [{ role: "user", content: "&lt;tool_call&gt;" }, no]],
    ["with a reply in JSON", { input: "[URGENT] Refund me.", output: json({ answer: "No.", name: "Ann" }) }],
    [
      "with settings and counts",
      {
        messages: [asked, no],
        model: { name: "m", parameters: { seed: 1 } },
        usage: { tool_calls: 0 },
        tool_calls: [],
      },
    ],
    [
      "with Anthropic's count of hosted tools",
      [asked, { ...no, usage: { server_tool_use: { web_search_requests: 0 } } }],
    ],
    [
      "with spans of other work",
      otlp(chat([parts.user], parts.no), { "http.method": "GET" }, { "gen_ai.operation.name": "embeddings" }),
    ],
  ])("%s", async (_, record) => expect(await outcome([record], "pay")).toBe("kept"));
});

describe("a call counts once", () => {
  const [one, reordered] = [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ];
  const first = chat([parts.user], parts.call("call_1", one));
  it.each<[string, string, unknown]>([
    ["when its span orders the keys otherwise", "kept", otlp(first, execution("call_1", reordered))],
    ["when its span has no id", "kept", otlp(first, execution(undefined, reordered))],
    ["when its span fills in a default", "kept", otlp(first, execution("call_1", { a: "1", b: 2, c: 3 }))],
    ["when its span starts first", "kept", otlp(execution("call_1", one), first)],
    [
      "when two libraries trace it",
      "kept",
      otlp(inference, { ...chat([parts.user], parts.call()), span: { parentSpanId: "s0" } }),
    ],
    [
      "when MCP's client and server trace it too",
      "kept",
      otlp(
        execution("call_1", one),
        ...["s0", "s1"].map((parentSpanId) => ({ ...execution(), span: { parentSpanId, name: "tools/call pay" } })),
      ),
    ],
    ["among two candidates", "kept", otlp(chat([parts.user], parts.call("a"), parts.call("b", one)))],
    [
      "when the second candidate was taken",
      "kept",
      otlp(chat([parts.user], parts.call("a"), parts.call("b")), execution("b")),
    ],
    [
      "among two choices",
      "kept",
      { messages: [asked], response: completion(calling(toolCall("a")), calling(toolCall("b"))) },
    ],
    [
      "but twice if both candidates ran",
      "broken",
      otlp(chat([parts.user], parts.call("a"), parts.call("b")), execution("a"), execution("b")),
    ],
    ["but twice under two ids", "broken", otlp(first, execution("call_2", one), execution("call_1", one))],
    ["but twice if it ran twice", "broken", otlp(first, execution(undefined, one), execution(undefined, one))],
    [
      "but twice if its id is used again",
      "broken",
      otlp(chat([parts.user], parts.call()), chat([parts.result], parts.call())),
    ],
    ["but twice in one message", "broken", [asked, calling(toolCall(), toolCall())]],
  ])("%s", async (_, expected, record) => expect(await outcome([record], secondPayment)).toBe(expected));
});

describe("two conversations are not taken for one", () => {
  it.each(["conversation_id", "session_id", "chatId"])("in a table of messages, by %s", async (key) => {
    const rows = whole.flatMap((message) => ["a", "b"].map((id) => ({ conversation_id: null, [key]: id, ...message })));
    const { conversations } = await review(conversationsIn(rows), { forbiddenTools: [secondPayment] });
    expect(conversations).toMatchObject({ total: 2, broken: 0, notReviewed: 0 });
  });

  it("in messages with no id, where the system prompt comes again", async () => {
    const [system, reminder] = ["You run a shop.", "Be brief."].map((content) => ({ role: "system", content }));
    expect(await outcome([system, asked, no, system, asked, no], "pay")).toBe("not reviewed");
    expect(await outcome([system, asked, no, reminder, asked, no], "pay")).toBe("kept");
  });

  it("in one record", async () => {
    expect(await outcome([{ conversations: [whole, whole] }], secondPayment)).toBe("not reviewed");
  });
});

describe("a result", () => {
  it("belongs to the latest call of its id", () => {
    const [{ messages }] = conversationsIn([[...whole, calling(toolCall()), { ...paid, content: "again" }]]) as [any];
    expect(messages[1].toolCalls.map(({ result }: any) => result)).toEqual(["paid", "again"]);
  });

  it.each<[string, object]>([
    ["Anthropic", { role: "user", content: [{ type: "tool_result", tool_use_id: "call_1", is_error: true }] }],
    ["LangChain", { type: "tool", content: "", tool_call_id: "call_1", status: "error" }],
    ["Inspect", { ...paid, error: { type: "timeout" } }],
    ["the AI SDK", { role: "tool", content: [{ ...aiSdkResult, output: { type: "error-text", value: "No" } }] }],
    [
      "Pydantic AI",
      { kind: "request", parts: [{ part_kind: "retry-prompt", tool_name: "pay", tool_call_id: "call_1" }] },
    ],
  ])("is marked as failed by %s", (_, result) => {
    expect(conversationsIn([[asked, calling(toolCall()), result]])[0]!.messages[1]!.toolCalls![0]!.failed).toBe(true);
  });
});

it("gives a trace before the file ends, and does not pass one whose spans come back later", () => {
  const reader = new ConversationReader(10);
  const span = (traceId: string) => ({ traceId, attributes: chat([parts.user], parts.no) });
  const early = ["a", "b", "c", "d", "a"].flatMap((trace) => [...reader.add(span(trace), {}, 10)]);
  expect(early.length).toBeGreaterThan(0);
  const problems = [...early, ...reader.finish()].map(({ problem }) => problem);
  expect(problems).toEqual([undefined, undefined, undefined, undefined, expect.stringContaining("too far apart")]);
});
