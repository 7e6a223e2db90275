import Type from "typebox";
import { count, text } from "./common.js";

const span = Type.Object({
  class: text("What the value is, such as EMAIL_ADDRESS."),
  value: text("The value as it stands in the text."),
  start: Type.Optional(count(0, "In code points. Without it, every occurrence of the value is meant.")),
  end: Type.Optional(count(0, "One past its last code point.")),
  message: Type.Optional(count(0, "The index of the message that start and end count in.")),
});

export const TestRequestSchema = Type.Object(
  {
    formatVersion: Type.Optional(Type.Literal(1)),
    id: Type.Optional(Type.Unsafe<string | number>({ type: ["string", "integer"] })),
    text: Type.Optional(Type.String({ description: "The request, unless it is given as messages." })),
    messages: Type.Optional(
      Type.Array(Type.Object({ role: text("Who speaks.") }), {
        minItems: 1,
        description: "A chat, as OpenAI's API takes it.",
      }),
    ),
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
