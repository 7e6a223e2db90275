// The proxy's limits file. It is Crossfoot's own, and closed: a key that was ignored would admit too much.
import { ToolRulesSchema } from "@crossfoot/core/tool-rules/schema";
import Type from "typebox";
import { closed } from "./common.js";

const PERIODS = ["second", "minute", "hour", "day", "week"] as const;

const money = (description: string): Type.TString =>
  Type.String({
    pattern: String.raw`^(0|[1-9]\d{0,17})(\.\d{1,18})? [A-Z]{3}$`,
    title: "an amount and its currency, as in 49.90 USD",
    description,
  });

const Budget = Type.Object(
  {
    total: money("What all the tools that draw on this budget may spend together."),
    per: Type.Optional(Type.Enum(PERIODS, { description: "How often it refills, in UTC. Without it, it never does." })),
  },
  closed,
);

const ToolLimits = Type.Object(
  {
    rate: Type.Optional(
      Type.String({
        pattern: String.raw`^[1-9]\d{0,8} ?/ ?(${PERIODS.join("|")})$`,
        title: "a count for each second, minute, hour, day or week, as in 100/hour",
        description: "How often it may be called.",
      }),
    ),
    amount: Type.Optional(
      Type.String({
        minLength: 1,
        description: "A CEL expression for the money that a call moves, as in args.cents / 100.",
      }),
    ),
    budget: Type.Optional(
      Type.Union([Type.String(), Type.Array(Type.String(), { minItems: 1 })], {
        description: "The budget that the amount is drawn from, or several that must all allow it.",
      }),
    ),
    max: Type.Optional(money("The largest amount of one call.")),
    askAbove: Type.Optional(money("A person must approve a call for more than this.")),
    ask: Type.Optional(Type.Boolean({ description: "A person must approve every call." })),
  },
  closed,
);

export const LimitsSchema = Type.Object(
  {
    $schema: Type.Optional(Type.String({ description: "For editors." })),
    budgets: Type.Optional(Type.Record(Type.String(), Budget, { description: "Totals of money, by name." })),
    tools: Type.Record(Type.String(), Type.Union([ToolLimits, Type.Null()]), {
      description: "The tools that may be called, by their exact names. Any other is hidden and denied.",
    }),
    rules: Type.Optional(ToolRulesSchema),
  },
  { ...closed, title: "Proxy limits", description: "What crossfoot vate proxy lets an MCP client do." },
);

export type { Limits } from "../../generated/types.js";
