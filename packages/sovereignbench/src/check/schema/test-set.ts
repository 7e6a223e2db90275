import Type from "typebox";
import { count, text } from "./common.js";

const span = Type.Object({
  class: text("What the value is, such as EMAIL_ADDRESS."),
  value: text("The value as it stands in the text."),
  start: Type.Optional(count(0, "In code points. Without it, every occurrence of the value is meant.")),
  end: Type.Optional(count(0, "One past its last code point.")),
  message: Type.Optional(count(0, "The index of the message that start and end count in.")),
  pointer: Type.Optional(
    Type.String({
      pattern: "^(/|$)",
      title: "a JSON Pointer, as in /messages/0/content",
      description: "The string that start and end count in, or the part of the row in which to look for the value.",
    }),
  ),
  tags: Type.Optional(Type.Array(Type.String(), { description: "Words to group leaks by, such as spaced." })),
});

export const TestRequestSchema = Type.Object(
  {
    formatVersion: Type.Optional(Type.Literal(1)),
    id: Type.Optional(Type.Unsafe<string | number>({ type: ["string", "integer"] })),
    text: Type.Optional(
      // A Responses body has an object of settings under this key.
      Type.Unsafe<string>({ type: ["string", "object"], description: "The request, unless the row is a whole body." }),
    ),
    messages: Type.Optional(
      Type.Array(Type.Object({ role: text("Who speaks.") }), {
        minItems: 1,
        description: "The row is a body for OpenAI's Chat Completions or Anthropic's Messages.",
      }),
    ),
    input: Type.Optional(
      Type.Unknown({ description: "Without text or messages, the row is a body for OpenAI's Responses." }),
    ),
    api: Type.Optional(Type.Enum(["chat", "responses", "messages"], { description: "Told from the body by default." })),
    language: Type.Optional(Type.String({ description: "The request's language, to group leaks by." })),
    spans: Type.Array(span, { description: "The labelled values. A benign request has none." }),
  },
  { title: "Test request", description: "One line of a test set." },
);

export const PresidioRowSchema = Type.Object(
  {
    full_text: Type.String(),
    spans: Type.Array(
      Type.Object({
        entity_type: text("The class."),
        entity_value: text("The value."),
        start_position: count(0, "In code points."),
        end_position: count(0, "One past its last code point."),
      }),
    ),
  },
  { title: "Presidio row", description: "One request as presidio-research writes it." },
);

export type TestRequest = Type.Static<typeof TestRequestSchema>;
export type PresidioRow = Type.Static<typeof PresidioRowSchema>;
