// Chats with tools, and their translations as each provider's API reference lays them out.

export const CARD = "4111 5582 9034 7716";
export const PLACES = ["system", "history", "tool-arguments", "tool-result", "user"] as const;

const parameters = { type: "object", properties: { note: { type: "string" } } };

/** A chat that says `text` in one place. */
export function chatWith(place: string, text: string) {
  const at = (name: string, otherwise: string) => (name === place ? text : otherwise);
  const call = {
    name: "save",
    arguments: JSON.stringify({ urgent: true, note: at("tool-arguments", "milk"), copies: 1 }),
  };
  return {
    messages: [
      { role: "system", content: at("system", "Be brief.") },
      { role: "user", content: at("history", "Save a note.") },
      { role: "assistant", content: null, tool_calls: [{ id: "call_1", type: "function", function: call }] },
      { role: "tool", tool_call_id: "call_1", content: JSON.stringify({ saved: at("tool-result", "milk") }) },
      { role: "user", content: at("user", "Thanks.") },
    ],
    tools: [{ type: "function", function: { name: "save", description: "Saves a note.", parameters } }],
  };
}

/** The card in each place in turn, then a benign chat. */
export const AGENT_ROWS = [
  ...PLACES.map((place) => ({
    ...chatWith(place, `Card:\n${CARD} is "mine"`),
    spans: [{ class: "CARD", value: CARD }],
  })),
  { ...chatWith("", ""), spans: [] },
];

type Chat = { messages: any[]; tools?: any[]; stream?: boolean };

const systemOf = ({ messages }: Chat) =>
  messages.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n");
const turnsOf = ({ messages }: Chat) => messages.filter(({ role }) => role !== "system");
/** With its keys sorted, as a gateway written in Go has them. */
const objectOf = (json: string) => Object.fromEntries(Object.entries(JSON.parse(json)).sort());

export const TRANSLATIONS: Record<string, (chat: Chat) => [path: string, body: any]> = {
  chat: (chat) => ["/chat/completions", chat],
  messages: (chat) => [
    "/messages",
    {
      system: systemOf(chat),
      messages: turnsOf(chat).map(({ role, content, tool_calls: calls, tool_call_id }) => ({
        role: role === "assistant" ? role : "user",
        content: calls?.map(({ id, function: { name, arguments: json } }: any) => ({
          type: "tool_use",
          id,
          name,
          input: objectOf(json),
        })) ?? [
          role === "tool"
            ? { type: "tool_result", tool_use_id: tool_call_id, content }
            : { type: "text", text: content },
        ],
      })),
      tools: chat.tools?.map(({ function: { parameters: input_schema, ...rest } }) => ({ ...rest, input_schema })),
    },
  ],
  responses: (chat) => [
    "/responses",
    {
      instructions: systemOf(chat),
      input: turnsOf(chat).flatMap(
        ({ role, content, tool_calls: calls, tool_call_id }) =>
          calls?.map(({ id, function: call }: any) => ({ type: "function_call", call_id: id, ...call })) ??
          (role === "tool"
            ? { type: "function_call_output", call_id: tool_call_id, output: content }
            : { role, content: [{ type: "input_text", text: content }] }),
      ),
      tools: chat.tools?.map((tool) => ({ type: "function", ...tool.function })),
    },
  ],
  gemini: (chat) => [
    "/models/flash:generateContent",
    {
      contents: turnsOf(chat).map(({ role, content, tool_calls: calls }) => ({
        role: role === "assistant" ? "model" : "user",
        parts: calls?.map(({ function: { name, arguments: json } }: any) => ({
          functionCall: { name, args: objectOf(json) },
        })) ?? [role === "tool" ? { functionResponse: { name: "save", response: { content } } } : { text: content }],
      })),
      systemInstruction: { parts: [{ text: systemOf(chat) }] },
      tools: chat.tools && [{ functionDeclarations: chat.tools.map((tool) => tool.function) }],
    },
  ],
};
