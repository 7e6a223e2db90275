import { findSchema, kinds } from "../../standards.js";
import { defineCommand } from "../command.js";
import { twoColumns } from "../help.js";
import { SUMMARIES } from "../summaries.js";

export default defineCommand({
  summary: SUMMARIES.schema,
  description: "The schema (draft 2020-12) covers the shape only: the figures take crossfoot check.",
  operands: ["[KIND]"],
  options: { specVersion: { value: "VERSION", help: "an earlier version of the standard, where it has one" } },
  examples: ["crossfoot schema leak-report", "crossfoot schema fidelity --spec-version 0.1.0"],
  run([id], { specVersion }) {
    if (id !== undefined) return { json: findSchema(id, specVersion) };
    return { lines: ["Kinds:", ...twoColumns(kinds.map((kind) => [kind.id, kind.title])).split("\n")] };
  },
});
