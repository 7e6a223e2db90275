import { coreRules, didYouMean, InputError, show } from "@crossfoot/core";
import { describeRule, kinds, standards } from "../../standards.js";
import { defineCommand, formatOption } from "../command.js";
import { twoColumns } from "../help.js";
import { toPrintableJson } from "../output.js";
import { SUMMARIES } from "../summaries.js";

const SECTIONS = [{ id: "core", title: "Every kind", rules: coreRules }, ...standards];

export default defineCommand({
  summary: SUMMARIES.rules,
  operands: ["[STANDARD|KIND]"],
  options: { format: formatOption },
  examples: ["crossfoot rules", "crossfoot rules leak-report --format json"],
  run([name], { format }, io) {
    const named = [...SECTIONS, ...kinds].find(({ id }) => id === name);
    if (name !== undefined && !named) {
      const names = [...new Set([...SECTIONS, ...kinds].map(({ id }) => id))];
      const hint = `Choose from ${names.join(", ")}.`;
      throw new InputError(`there is no standard or kind ${show(name)}${didYouMean(name, names)}`, { hint });
    }
    const sections = named ? [named] : SECTIONS;
    if (format === "json") {
      io.out(toPrintableJson(sections.flatMap(({ rules }) => rules.map(describeRule))));
      return 0;
    }
    for (const { title, rules } of sections) {
      const rows = rules.map(({ id, severity, summary }) => [`${severity.padEnd(7)}  ${id}`, summary] as const);
      io.out(`${title}\n${twoColumns(rows)}\n\n`);
    }
    io.out("crossfoot explain RULE gives a rule's reason and basis.\n");
    return 0;
  },
});
