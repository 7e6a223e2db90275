import type { Kind, Rule } from "@crossfoot/core";
import type { PolicySnapshot } from "../schema/index.js";
import { policyKind, unreliability } from "../../wire/inputs.js";

/** Holds a record to the test that the verifier puts it to before relying on it. */
export function reliableAs<T>(kind: Kind<T>): Rule<T> {
  return {
    id: "vate/verifier-input",
    severity: "error",
    basis: "schema",
    summary: "Crossfoot's verifier accepts the policy or the evidence",
    explanation:
      "The verifier refuses a misspelt key, a limit in the wrong place and an amount that would be rounded, since ignoring any of them could admit too much.",
    check(record, context) {
      const fault = unreliability(kind, record);
      if (fault) context.report({ pointer: fault.pointer, message: `the verifier refuses this: ${fault.message}` });
    },
  };
}

export const foreignRules: Rule<PolicySnapshot> = {
  id: "vate/foreign-policy",
  severity: "warning",
  basis: "judgement",
  summary: "A policy snapshot has only rules that Crossfoot's verifier can enforce",
  explanation:
    "VATE leaves a snapshot's rules to each verifier, so this one is valid. If it is meant for Crossfoot's verifier, fix the rule that is named. If not, turn this warning off.",
  check(snapshot, context) {
    const fault = unreliability(policyKind, snapshot);
    if (fault)
      context.report({ pointer: fault.pointer, message: `Crossfoot's verifier cannot use it: ${fault.message}` });
  },
};
