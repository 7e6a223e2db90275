import type { JsonSchema } from "@crossfoot/core";
import { type Slot, slotsOf } from "@crossfoot/core/internal";
import { Compiler } from "./compile.js";

const nameOf = ({ index }: Slot): string => `slot${index}`;
const captureOf = ({ index }: Slot): string => `match[groups[${index}]]`;

/**
 * The body of a function that returns the schema's `RecordBuilder`. Object literals with fixed keys are what makes a
 * builder quicker than `JSON.parse`.
 */
export function builderSource(schema: JsonSchema): string {
  const compiler = new Compiler();

  function statements(slot: Slot): string[] {
    const members = [...slot.members].map(([key, member]) => [JSON.stringify(key), member] as const);
    const required = members.filter(([, member]) => member.required);
    const optional = members.filter(([, member]) => !member.required);
    const literal = `{ ${required.map(([key, member]) => `${key}: ${nameOf(member)}`).join(", ")} }`;
    return [
      ...required.flatMap(([, member]) => statements(member)),
      `const ${nameOf(slot)} = ${slot.type === "object" ? literal : scalarOf(slot)};`,
      ...optional.flatMap(([key, member]) => [
        `if (${captureOf(member)} !== undefined) {`,
        ...statements(member),
        `${nameOf(slot)}[${key}] = ${nameOf(member)};`,
        "}",
      ]),
      ...compiler.member(slot.rest, nameOf(slot), true),
    ];
  }

  const root = slotsOf(schema);
  const body = [...statements(root), `return ${nameOf(root)};`];
  return [...compiler.declarations(), "return (match, groups, convert) => {", ...body, "};"].join("\n");
}

function scalarOf(slot: Slot): string {
  const text = captureOf(slot);
  if (slot.type === "boolean") return `${text} === "t"`;
  if (slot.type !== "choice") return `convert.${slot.type}(${text})`;
  // The schema's own string, which rules compare faster than a copy. Its length tells most choices apart.
  const { choices } = slot;
  const isUnique = (choice: string): boolean => choices.filter(({ length }) => length === choice.length).length === 1;
  const tests = choices.slice(1).map((choice) => {
    const test = isUnique(choice) ? `${text}.length === ${choice.length}` : `${text} === "${choice}"`;
    return `${test} ? "${choice}" : `;
  });
  return `${tests.join("")}"${choices[0] ?? ""}"`;
}
