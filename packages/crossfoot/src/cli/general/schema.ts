import { findSchema, kinds } from "../../standards.js";
import { defineCommand } from "../command.js";
import { twoColumns } from "../output.js";

export default defineCommand({
  summary: "Print a kind's JSON Schema, or list the kinds",
  description: "The schema (draft 2020-12) covers the shape only: the figures take crossfoot check.",
  operands: ["[KIND]"],
  options: { specVersion: { value: "VERSION", help: "an earlier version of the standard, where it has one" } },
  examples: ["crossfoot schema leak-report", "crossfoot schema fidelity --spec-version 0.1.0"],
  run([id], { specVersion }) {
    if (id !== undefined) return { json: findSchema(id, specVersion) };
    return { lines: ["Kinds:", ...twoColumns(kinds.map((kind) => [kind.id, kind.title])).split("\n")] };
  },
});
