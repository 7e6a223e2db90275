import type { Rule } from "@crossfoot/core";
import type { Contract } from "../schema/index.js";

/** One record can show only the shortest cycle. The audit finds the longer ones. */
export const parentCycle: Rule<Contract> = {
  id: "aap/parent-cycle",
  severity: "error",
  basis: "standard",
  citation: "Inferred from AAP layer 2, parent_contract_id",
  summary: "No contract is its own ancestor",
  explanation:
    "A contract with a parent is a step of that parent, so the chain has to end in a contract that has none. `check` sees a contract that names itself; `aap audit` follows longer chains.",
  check({ contract_id, parent_contract_id }, context) {
    if (parent_contract_id !== contract_id) return;
    const message = "the contract names itself as its parent; one that has no parent gives null";
    context.report({ pointer: "/parent_contract_id", message, actual: parent_contract_id });
  },
};
