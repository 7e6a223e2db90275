// One conversation as a request body of each API, with the pointer to each of its places.

const [name, id] = ["save_note", "call_1"];
const tool = { name, description: "Saves a note." };
const parameters = { type: "object", properties: { note: { type: "string" } }, required: ["note"] };
const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const closing = (said) => [assistant("Anything else?"), user(said.user)];
const callOf = (said) => ({ name, arguments: JSON.stringify({ note: said.arguments }) });

export const AGENT_BODIES = {
  chat: (said) => ({
    body: {
      messages: [
        { role: "system", content: said.system },
        user(said.history),
        { ...assistant(null), tool_calls: [{ id, type: "function", function: callOf(said) }] },
        { role: "tool", tool_call_id: id, content: said.result },
        ...closing(said),
      ],
      tools: [{ type: "function", function: { ...tool, parameters } }],
    },
    pointers: {
      system: "/messages/0",
      history: "/messages/1",
      arguments: "/messages/2",
      result: "/messages/3",
      user: "/messages/5",
    },
  }),
  responses: (said) => ({
    body: {
      instructions: said.system,
      input: [
        user(said.history),
        { type: "function_call", call_id: id, ...callOf(said) },
        { type: "function_call_output", call_id: id, output: said.result },
        ...closing(said),
      ],
      tools: [{ type: "function", ...tool, parameters }],
    },
    pointers: {
      system: "/instructions",
      history: "/input/0",
      arguments: "/input/1",
      result: "/input/2",
      user: "/input/4",
    },
  }),
  messages: (said) => ({
    body: {
      system: said.system,
      messages: [
        user(said.history),
        assistant([{ type: "tool_use", id, name, input: { note: said.arguments } }]),
        user([{ type: "tool_result", tool_use_id: id, content: said.result }]),
        ...closing(said),
      ],
      tools: [{ ...tool, input_schema: parameters }],
    },
    pointers: {
      system: "/system",
      history: "/messages/0",
      arguments: "/messages/1",
      result: "/messages/2",
      user: "/messages/4",
    },
  }),
};
