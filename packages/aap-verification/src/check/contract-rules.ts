import { type Remark, type Rule, type RuleInfo, show } from "@crossfoot/core";
import type { Contract, Verification } from "./schema/index.js";

export const confidenceBand: Rule<Contract> = {
  id: "aap/confidence-band",
  severity: "error",
  basis: "arithmetic",
  citation: "AAP layer 2, confidence_band",
  summary: "lower ≤ point_estimate ≤ upper",
  explanation:
    "A band that leaves out its own estimate commits to nothing. The figures are the agent's declaration, so --fix leaves them alone.",
  check({ confidence_band: { lower, upper, point_estimate } }, context) {
    // A computed bound such as 0.1 + 0.2 carries floating-point dust.
    const dust = 1e-12;
    if (lower > upper + dust) {
      const message = `lower (${lower}) is above upper (${upper}); the bounds may be swapped`;
      context.report({ pointer: "/confidence_band", message });
    } else if (point_estimate < lower - dust || point_estimate > upper + dust) {
      const message = `point_estimate ${point_estimate} lies outside its own band, ${lower} to ${upper}`;
      context.report({ pointer: "/confidence_band/point_estimate", message, actual: point_estimate });
    }
  },
};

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

/** A length and a plain repeat are twice as fast as a counted one. */
export function isContractId(text: string): boolean {
  return text.length >= 16 && /^ctr_[a-zA-Z0-9]*$/.test(text);
}

export const contractReference: RuleInfo = {
  id: "aap/contract-reference",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 2, contract_id",
  summary: "A reference to a contract has the form of a contract's id",
  explanation:
    "The schemas hold a contract's own id to a pattern, but not the fields that refer to it. A reference of another form can never be resolved.",
};

export const verifiedContractId: Rule<Verification> = {
  ...contractReference,
  check({ contract_id }, context) {
    if (!isContractId(contract_id)) context.report(describeImpossibleId("/contract_id", contract_id));
  },
};

export const parentContractId: Rule<Contract> = {
  ...contractReference,
  check({ parent_contract_id: parent }, context) {
    if (typeof parent !== "string" || isContractId(parent)) return;
    context.report(describeImpossibleId("/parent_contract_id", parent));
  },
};

export function describeImpossibleId(pointer: string, id: string): Remark {
  const message = `no contract can have the id ${show(id)}: an id is ctr_ and then 12 or more letters or digits`;
  return { pointer, message, actual: id };
}
