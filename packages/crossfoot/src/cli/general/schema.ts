import { findSchema, kinds } from "../../standards.js";
import { defineCommand } from "../command.js";
import { twoColumns } from "../help.js";
import { SUMMARIES } from "../summaries.js";

export default defineCommand({
  summary: SUMMARIES.schema,
  description: "The schema (draft 2020-12) covers the shape only: the figures take crossfoot check.",
  operands: ["[KIND]"],
  options: { "spec-version": { value: "VERSION", help: "an earlier version of the standard, where it has one" } },
  examples: ["crossfoot schema leak-report", "crossfoot schema fidelity --spec-version 0.1.0"],
  run([id], { "spec-version": version }, io) {
    if (id === undefined) {
      io.out(`Kinds:\n${twoColumns(kinds.map((kind) => [kind.id, kind.title]))}\n`);
      return 0;
    }
    io.out(`${JSON.stringify(findSchema(id, version), null, 2)}\n`);
    return 0;
  },
});
