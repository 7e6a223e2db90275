import { figuresFor } from "@crossfoot/sovereignbench/statistics";
import { defineTool, refusal, wrongArgument } from "../tool.js";

export const leakIntervalTool = defineTool<{ k: number; n: number }>({
  name: "leak_interval",
  title: "Compute a rate and its interval",
  description:
    "Gives the rate k ÷ n and its 95% Wilson interval, as fractions that are ready for a leak report's rate and ci95. Use it for the headline and for overBlock instead of working them out.",
  parameters: {
    k: { type: "integer", minimum: 0, description: "The requests that leaked, or for overBlock those restricted." },
    n: {
      type: "integer",
      minimum: 1,
      description: "The requests with protected values, or for overBlock the benign ones.",
    },
  },
  required: ["k", "n"],
  answers: {
    k: { type: "integer" },
    n: { type: "integer" },
    rate: { type: "number" },
    ci95: { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2 },
  },
  run({ k, n }) {
    if (k > n) return refusal([wrongArgument("k", `k is ${k}, more than the ${n} of n; are the two swapped?`)]);
    return { content: { k, n, ...figuresFor(k, n) } };
  },
});
