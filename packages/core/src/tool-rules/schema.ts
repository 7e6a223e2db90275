// For plans and limits files to embed. It loads TypeBox alone, and not the engine.
import Type from "typebox";

const closed = { additionalProperties: false } as const;

const filledText = (description: string): Type.TString => Type.String({ minLength: 1, description });

const toolPattern = filledText('A tool\'s name or a glob, in any case. "*" is every tool.');

export const ToolRuleSchema = Type.Object(
  {
    id: Type.String({ pattern: String.raw`^[A-Za-z0-9][\w.-]*$`, title: "letters, digits, dots and dashes" }),
    tool: Type.Union([toolPattern, Type.Array(toolPattern, { minItems: 1 })]),
    let: Type.Optional(
      Type.Record(Type.String(), Type.Union([filledText("A CEL expression."), Type.Number(), Type.Boolean()]), {
        description: "Named values. Each may use those before it.",
      }),
    ),
    deny: Type.Union([filledText("A CEL expression that is true of a forbidden call."), Type.Boolean()]),
    message: Type.Optional(filledText("The rule in words.")),
  },
  closed,
);

export const ToolRulesSchema = Type.Array(ToolRuleSchema, { description: "Rules on tool calls, in CEL." });

const condition = Type.Object(
  {
    equals: Type.Optional(Type.Unknown()),
    oneOf: Type.Optional(Type.Array(Type.Unknown(), { minItems: 1 })),
    notOneOf: Type.Optional(Type.Array(Type.Unknown(), { minItems: 1 })),
    contains: Type.Optional(filledText("Part of the argument's text, in any case.")),
    above: Type.Optional(Type.Number()),
    below: Type.Optional(Type.Number()),
  },
  { ...closed, minProperties: 1 },
);

const forbiddenTool = Type.Object(
  {
    name: toolPattern,
    when: Type.Optional(
      Type.Record(Type.String(), condition, { description: "By argument, as in order.total. All must be true." }),
    ),
    after: Type.Optional(filledText("Forbidden only once this tool has been called.")),
    unlessAfter: Type.Optional(filledText("Allowed once the agent has seen this tool succeed.")),
  },
  closed,
);

export const ForbiddenToolsSchema = Type.Array(Type.Union([toolPattern, forbiddenTool]), {
  description: "Shorthand for rules: a tool's name, or a name with conditions.",
});

export type ToolRule = Type.Static<typeof ToolRuleSchema>;
export type ForbiddenTool = Type.Static<typeof forbiddenTool>;
export type ArgumentCondition = Type.Static<typeof condition>;
