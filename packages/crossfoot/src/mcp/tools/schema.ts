import { errorMessage } from "@crossfoot/core";
import { findSchema, kinds } from "../../standards.js";
import { defineTool, refusal, wrongArgument } from "../tool.js";

export const schemaTool = defineTool<{ kind?: string; spec_version?: string }>({
  name: "schema",
  title: "Get a kind's JSON Schema",
  description:
    "Gives the JSON Schema (draft 2020-12) of a kind of record, or with no kind lists the kinds. Read it before you write a record. It covers the shape only: the figures take check.",
  parameters: {
    kind: { description: "The kind of record.", type: "string", enum: kinds.map(({ id }) => id) },
    spec_version: { description: "An earlier version of the standard, where it has one.", type: "string" },
  },
  required: [],
  answers: {
    kind: { type: "string" },
    schema: { type: "object" },
    kinds: { type: "array", items: { type: "object" } },
  },
  run({ kind, spec_version: version }) {
    if (kind === undefined) return { content: { kinds: kinds.map(({ id, title }) => ({ kind: id, title })) } };
    try {
      return { content: { kind, schema: findSchema(kind, version) } };
    } catch (error) {
      return refusal([wrongArgument("spec_version", errorMessage(error))]);
    }
  },
});
