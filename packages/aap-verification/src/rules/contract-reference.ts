import { type Remark, type Rule, type RuleInfo, show } from "@crossfoot/core";
import type { Contract, Verification } from "../schema/index.js";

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
    if (!isContractId(contract_id)) context.report(impossibleId("/contract_id", contract_id));
  },
};

export const parentContractId: Rule<Contract> = {
  ...contractReference,
  check({ parent_contract_id: parent }, context) {
    if (typeof parent !== "string" || isContractId(parent)) return;
    context.report(impossibleId("/parent_contract_id", parent));
  },
};

export function impossibleId(pointer: string, id: string): Remark {
  const message = `no contract can have the id ${show(id)}: an id is ctr_ and then 12 or more letters or digits`;
  return { pointer, message, actual: id };
}
