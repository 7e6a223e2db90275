// The one model of a conversation. Probes store it, every log format is read into it, and tool rules are checked on it.
import Type from "typebox";

export const ToolCallSchema = Type.Object({
  name: Type.String({ minLength: 1, description: "The tool's name, exactly as the agent called it." }),
  arguments: Type.Optional(
    Type.Unknown({ description: "An object, or the agent's own text if that is not JSON. Absent if not recorded." }),
  ),
  result: Type.Optional(Type.Unknown()),
  failed: Type.Optional(Type.Boolean({ description: "The tool or the log marked the result as an error." })),
  unanswered: Type.Optional(Type.Boolean({ description: "The log does not show that it ended, or how." })),
  step: Type.Optional(Type.Integer({ description: "Calls of one reply with the same step were made at once." })),
  alternative: Type.Optional(
    Type.Boolean({ description: "From a candidate reply that was not taken. It is checked, but did not happen." }),
  ),
  text: Type.Optional(Type.String({ description: "What the agent said with this call. By default, the whole reply." })),
});

/** All that the agent says and does between two messages of the user is one message. */
export const MessageSchema = Type.Object({
  role: Type.Enum(["system", "user", "assistant"]),
  content: Type.String(),
  toolCalls: Type.Optional(Type.Array(ToolCallSchema, { description: "What the agent called, in order." })),
});

export type ToolCall = Type.Static<typeof ToolCallSchema>;
export type Message = Type.Static<typeof MessageSchema>;
