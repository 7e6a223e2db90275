// The kind of the file that a review takes. `check` knows it by its rules, where it is not a whole plan.
import { isArray, isObject } from "@crossfoot/core";
import { reviewPolicyShape } from "../generated/shapes.js";
import { defineFileKind } from "./input-files.js";
import type { ReviewPolicy } from "./schema/index.js";

export const reviewPolicyKind = defineFileKind<ReviewPolicy, "fidelity-review-plan">({
  id: "fidelity-review-plan",
  title: "file of rules",
  shape: reviewPolicyShape,
  rules: [],
  guess: ({ rules, forbiddenTools, agent, tools, budgets }) =>
    !(agent ?? tools ?? budgets) &&
    (isArray(forbiddenTools) || (isArray(rules) && rules.some((rule) => isObject(rule) && "tool" in rule))),
  checked: ["shape"],
  notChecked: ["in check(), whether the expressions in rules compile"],
  listToolRules: (source) => [{ source, pointer: "" }],
});
