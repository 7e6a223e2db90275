import type { Rule, RuleInfo } from "@crossfoot/core";
import { reasonCodeFaults } from "../reason-codes.js";
import type { AdmissionReceipt, SutResults } from "../schema/index.js";

const info: RuleInfo = {
  id: "vate/reason-codes",
  severity: "error",
  basis: "standard",
  citation: "VATE reason codes, Conformance Rule",
  summary: "No reason code repeats, and POLICY_MATCH or FAIL_CLOSED comes last and fits the outcome",
  explanation:
    "Programs read the first code as the cause. POLICY_MATCH may only end an allow. FAIL_CLOSED may only end a denial, after the code that says what failed.",
};

export const receiptReasonCodes: Rule<AdmissionReceipt> = {
  ...info,
  check({ decision: { reason_codes, outcome } }, context) {
    for (const fault of reasonCodeFaults(reason_codes, outcome, "/decision/reason_codes")) context.report(fault);
  },
};

export const resultReasonCodes: Rule<SutResults> = {
  ...info,
  check({ results }, context) {
    results.forEach(({ status, reason_codes, outcome }, index) => {
      if (status !== "completed") return;
      for (const fault of reasonCodeFaults(reason_codes, outcome, "")) {
        context.report({ ...fault, pointer: `/results/${index}/reason_codes${fault.pointer}` });
      }
    });
  },
};
