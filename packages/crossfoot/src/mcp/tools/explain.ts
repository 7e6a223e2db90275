import { findRule } from "@crossfoot/core";
import { describeRule } from "../../describe.js";
import { rules } from "../../standards.js";
import { defineTool, lookingUp } from "../tool.js";

export const explainTool = defineTool<{ rule: string }>({
  name: "explain",
  title: "Explain a rule",
  description:
    "Says what a rule asks, why, how to fix a record that breaks it, and whether it rests on the schema, the standard's text, arithmetic or Crossfoot's judgement.",
  parameters: { rule: { description: "A finding's rule, such as sovereignbench/interval.", type: "string" } },
  required: ["rule"],
  answers: {
    id: { type: "string" },
    severity: { type: "string" },
    basis: { type: "string", enum: ["schema", "standard", "arithmetic", "judgement"] },
    citation: { type: "string" },
    // A refusal's summary is an object.
    summary: { anyOf: [{ type: "string" }, { type: "object" }] },
    explanation: { type: "string" },
    fixable: { type: "boolean" },
    kinds: { type: "array", items: { type: "string" } },
  },
  run: ({ rule }) =>
    lookingUp("rule", "give the rule of a finding", () => ({ ...describeRule(findRule(rule, rules)) })),
});
