import type { JsonSchema } from "../../shape/schema.js";
import { choiceToken, patternToken, TOKENS } from "./tokens.js";

/**
 * A place in a record that the schema names. It divides the schema between a regular expression and the generated
 * builder, so that each keyword is checked by one of them. Both number the places by this one walk.
 */
export interface Slot {
  index: number;
  required: boolean;
  /** How its text is read. `json` is any value. */
  type: "string" | "choice" | "number" | "boolean" | "json" | "object";
  /** Matches its text, with one capture. An object's is made from its members. */
  token: string;
  /** What a match leaves to be checked. */
  rest: JsonSchema;
  members: Map<string, Slot>;
  /** Whether the object may have other keys, of any value. */
  open: boolean;
  choices: string[];
}

/** Turn the text of a capture into its value. */
export interface Converters {
  string(text: string): string;
  number(text: string): number;
  json(text: string): unknown;
}

/**
 * Generated from a schema. Builds the record from a match, in which slot `n` is capture `groups[n]`.
 * Gives false if the record does not fit the schema after all.
 */
export type RecordBuilder = (
  match: RegExpExecArray,
  groups: Int32Array,
  convert: Converters,
) => Record<string, unknown> | false;

const ANNOTATIONS = ["$schema", "title", "description", "default"];

export function slotsOf(root: JsonSchema): Slot {
  let count = 0;
  function slotOf(schema: JsonSchema, required: boolean): Slot {
    const base = { index: count++, required, members: new Map<string, Slot>(), open: false, choices: [] };
    const without = (...keywords: string[]): JsonSchema =>
      Object.fromEntries(Object.entries(schema).filter(([key]) => ![...keywords, ...ANNOTATIONS].includes(key)));
    const { type, properties, required: needed = [], additionalProperties = true, pattern } = schema;
    if (
      type === "object" &&
      properties &&
      typeof additionalProperties === "boolean" &&
      needed.every((key) => key in properties)
    ) {
      for (const [key, member] of Object.entries(properties))
        base.members.set(key, slotOf(member, needed.includes(key)));
      const rest = without("type", "properties", "required", "additionalProperties");
      // A condition on the whole object might be about its other keys, which the builder does not see.
      return { ...base, type: "object", token: "", rest, open: additionalProperties && Object.keys(rest).length === 0 };
    }
    const choices = "const" in schema ? [schema.const] : schema.enum;
    const choice = (type ?? "string") === "string" ? choiceToken(choices) : undefined;
    if (choice)
      return {
        ...base,
        type: "choice",
        token: choice,
        rest: without("type", "enum", "const"),
        choices: choices as string[],
      };
    const patterned = type === "string" ? patternToken(pattern) : undefined;
    if (patterned) return { ...base, type: "string", token: patterned, rest: without("pattern") };
    const scalar =
      type === "integer" ? "number" : type === "string" || type === "number" || type === "boolean" ? type : "json";
    return { ...base, type: scalar, token: TOKENS[scalar], rest: without() };
  }
  return slotOf(root, true);
}
