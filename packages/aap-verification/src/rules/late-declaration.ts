import type { Rule } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { Contract } from "../schema/index.js";

export const lateDeclaration: Rule<Contract> = {
  id: "aap/late-declaration",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 3, Pre-action Contract",
  summary: "A contract is declared before it expires",
  explanation:
    "A contract comes before its action. One that is declared when its window has closed cannot be kept, and may have been written with the outcome known.",
  check({ declared_at, validity_window: { starts_at, expires_at } }, context) {
    if (compareInstants(declared_at, expires_at) <= 0) return;
    const explained = compareInstants(starts_at, expires_at) > 0 || context.findings.some(isAtDeclaration);
    if (explained) return;
    const message = `the contract was declared at ${declared_at}, after it expired at ${expires_at}`;
    context.report({ pointer: "/declared_at", message, actual: declared_at });
  },
};

function isAtDeclaration({ pointer }: { pointer: string }): boolean {
  return pointer === "/declared_at";
}
