import { findRule } from "@crossfoot/core";
import { describeBasis } from "@crossfoot/core/report";
import { describeRule, rules } from "../../standards.js";
import { defineCommand, formatOption } from "../command.js";
import { twoColumns, wrap } from "../output.js";

export default defineCommand({
  summary: "Say what a rule asks, why, and on what basis",
  operands: ["RULE"],
  options: { format: formatOption },
  examples: ["crossfoot explain sovereignbench/interval"],
  run([id = ""]) {
    const rule = findRule(id, rules);
    const description = describeRule(rule);
    const facts: [string, string][] = [
      ["Severity", rule.severity],
      ["Basis", describeBasis(rule)],
    ];
    if (description.kinds.length > 0) facts.push(["Kinds", description.kinds.join(", ")]);
    if (description.fixable) facts.push(["Fix", "crossfoot check --fix writes the right value"]);
    if (rule.severity !== "error") facts.push(["Change", `--rule ${id}=off, or --rule ${id}=error`]);
    const paragraphs = [wrap(`${id}: ${rule.summary}`), wrap(rule.explanation), twoColumns(facts)];
    return { lines: paragraphs.join("\n\n").split("\n"), json: description };
  },
});
