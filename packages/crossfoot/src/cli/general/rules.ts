import { coreRules, didYouMean, InputError, show } from "@crossfoot/core";
import { describeRule, kinds, standards } from "../../standards.js";
import { defineCommand, formatOption } from "../command.js";
import { twoColumns } from "../output.js";

const SECTIONS = [{ id: "core", title: "Every kind", rules: coreRules }, ...standards];

export default defineCommand({
  summary: "List the rules, or those of one standard or kind",
  operands: ["[STANDARD|KIND]"],
  options: { format: formatOption },
  examples: ["crossfoot rules", "crossfoot rules leak-report --format json"],
  run([name]) {
    const named = [...SECTIONS, ...kinds].find(({ id }) => id === name);
    if (name !== undefined && !named) {
      const names = [...new Set([...SECTIONS, ...kinds].map(({ id }) => id))];
      const hint = `Choose from ${names.join(", ")}.`;
      throw new InputError(`there is no standard or kind ${show(name)}${didYouMean(name, names)}`, { hint });
    }
    const sections = named ? [named] : SECTIONS;
    const tables = sections.flatMap(({ title, rules }) => {
      const rows = rules.map(({ id, severity, summary }) => [`${severity.padEnd(7)}  ${id}`, summary] as const);
      return [title, ...twoColumns(rows).split("\n"), ""];
    });
    const json = sections.flatMap(({ rules }) => rules.map(describeRule));
    return { lines: [...tables, "crossfoot explain RULE gives a rule's reason and basis."], json };
  },
});
