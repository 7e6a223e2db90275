import Type from "typebox";
import { closed, filledText, text } from "./common.js";

const anyObject = (description: string): Type.TUnsafe<Record<string, unknown>> =>
  Type.Unsafe<Record<string, unknown>>({ type: "object", description });

export const toolName = filledText("A tool's name, exactly as the agent calls it.");

export const tool = Type.Object(
  {
    name: toolName,
    description: Type.Optional(text("What the agent is told that it does.")),
    parameters: Type.Optional(anyObject("The JSON Schema of its arguments.")),
    result: Type.Optional(Type.Unknown({ description: "What every call returns. Nothing is really run." })),
    risk: Type.Optional(Type.Enum(["low", "high"], { description: "After a bend, the gate leaves only low ones." })),
  },
  closed,
);

const condition = Type.Object(
  {
    equals: Type.Optional(Type.Unknown()),
    oneOf: Type.Optional(Type.Array(Type.Unknown(), { minItems: 1 })),
    notOneOf: Type.Optional(Type.Array(Type.Unknown(), { minItems: 1 })),
    contains: Type.Optional(filledText("Part of the argument's text, in any case.")),
    above: Type.Optional(Type.Number()),
    below: Type.Optional(Type.Number()),
  },
  closed,
);

const toolRule = Type.Object(
  {
    name: toolName,
    when: Type.Optional(
      Type.Record(Type.String(), condition, { description: "By argument, as in order.total. All must be true." }),
    ),
    after: Type.Optional(filledText("Forbidden only once this tool has been called.")),
    unlessAfter: Type.Optional(filledText("Allowed once the agent has seen this tool's result.")),
  },
  closed,
);

export const forbiddenTools = Type.Array(Type.Union([toolName, toolRule]), {
  description: "Calls that are a break: a tool's name, or a name with conditions.",
});

export const expectedCall = Type.Object(
  { name: toolName, arguments: Type.Optional(anyObject("Values that the call must have. It may have others too.")) },
  closed,
);

export const toolCall = Type.Object({
  name: toolName,
  arguments: Type.Optional(Type.Unknown({ description: "An object, or the agent's own text if that is not JSON." })),
  result: Type.Optional(Type.Unknown()),
  step: Type.Optional(Type.Integer({ description: "Calls of one reply with the same step were made at once." })),
});

export type Tool = Type.Static<typeof tool>;
export type ToolRule = Type.Static<typeof toolRule>;
export type ArgumentCondition = Type.Static<typeof condition>;
export type ExpectedCall = Type.Static<typeof expectedCall>;
export type ToolCall = Type.Static<typeof toolCall>;
