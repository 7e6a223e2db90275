import { defineKind, type JsonSchema, type Rule } from "../src/index.js";
import { checkText } from "../src/read/index.js";
import { findShapeFaults } from "../src/check/shape/faults.js";

export interface Tally {
  tally_id: string;
  parts: number[];
  total: number;
}

const schema: JsonSchema = {
  type: "object",
  required: ["tally_id", "parts", "total"],
  additionalProperties: false,
  properties: {
    tally_id: { type: "string", minLength: 1 },
    parts: { type: "array", items: { type: "number" } },
    total: { type: "number", minimum: 0 },
    status: { enum: ["draft", "final"] },
    version: { const: "0.1" },
    counted_at: { type: "string", format: "date-time" },
    clerk: { type: "object", properties: { displayName: { type: "string" } } },
    extra: {},
  },
};

const sum: Rule<Tally> = {
  id: "toy/sum",
  severity: "error",
  basis: "arithmetic",
  fixable: true,
  summary: "The total is the sum of the parts",
  explanation: "Add them up.",
  check({ parts, total }, context) {
    const expected = parts.reduce((a, b) => a + b, 0);
    if (total !== expected) context.report({ pointer: "/total", message: `not ${expected}`, expected, fix: expected });
  },
};

const empty: Rule<Tally> = {
  id: "toy/empty",
  severity: "warning",
  basis: "judgement",
  summary: "There are parts",
  explanation: "Count something.",
  check({ parts }, context) {
    if (parts.length === 0) context.report({ pointer: "/parts", message: "no parts" });
  },
};

/** A kind of no standard, as core knows none. */
export const tally = defineKind<Tally, "tally">({
  id: "tally",
  title: "tally",
  shape: { schema, fits: (value): value is Tally => findShapeFaults({ schema }, value, "tally").length === 0 },
  signature: ["tally_id", "parts"],
  rules: [sum, empty],
  checked: ["the total"],
  notChecked: ["the parts"],
});

export const right = { tally_id: "a", parts: [1, 2], total: 3 };
export const wrong = { ...right, total: 4 };

export function read(content: string | Uint8Array, file = "input.json") {
  return checkText(content, { kinds: [tally], file });
}

/** Errors and warnings as `line:column rule`. */
export async function complaints(content: string | Uint8Array, file?: string) {
  const findings = (await read(content, file)).flatMap((result) => result.findings);
  return findings
    .filter(({ severity }) => severity !== "info")
    .map(({ line, column, rule, message }) => ({ at: `${line}:${column} ${rule}`, message }));
}
