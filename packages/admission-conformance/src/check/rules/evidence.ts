import type { Rule, RuleContext, RuleInfo } from "@crossfoot/core";
import { vocabularyFault } from "../vocabulary.js";
import type { AdmissionReceipt, AdmissionRequest } from "../schema/index.js";

const hintInfo: RuleInfo = {
  id: "vate/protocol-hint",
  severity: "error",
  basis: "standard",
  citation: "VATE evidence vocabulary v0.3",
  summary: "A protocol_hint is one that its evidence type allows",
  explanation: "The registry pairs each hint with the evidence types that it can describe. The schema does not.",
};

function checkHints(items: readonly { protocol_hint?: string }[], pointer: string, context: RuleContext): void {
  items.forEach((item, index) => {
    const fault = item.protocol_hint === undefined ? undefined : vocabularyFault(item, "");
    if (fault) context.report({ ...fault, pointer: `${pointer}/${index}${fault.pointer}` });
  });
}

export const requestHints: Rule<AdmissionRequest> = {
  ...hintInfo,
  check: ({ evidence_refs }, context) => checkHints(evidence_refs, "/evidence_refs", context),
};

export const receiptHints: Rule<AdmissionReceipt> = {
  ...hintInfo,
  check: ({ evidence }, context) => checkHints(evidence, "/evidence", context),
};

export const decisionGrounds: Rule<AdmissionReceipt> = {
  id: "vate/decision-grounds",
  severity: "warning",
  basis: "judgement",
  summary: "A decision gives a reason, and an admission rests on evidence that was verified",
  explanation:
    "VATE fails closed. An admission with no evidence, or beside evidence that failed, is stale or could not be had, is more often a verifier's bug than a deliberate exception.",
  check({ decision: { outcome, reason_codes }, evidence }, context) {
    if (reason_codes.length === 0) {
      context.report({ pointer: "/decision/reason_codes", message: "the decision gives no reason code" });
    }
    if (outcome === "deny") return;
    if (evidence.length === 0) {
      context.report({ pointer: "/evidence", message: `the outcome is "${outcome}", on no evidence` });
    }
    evidence.forEach(({ verification: { result } }, index) => {
      if (result === "verified") return;
      const message = `the outcome is "${outcome}", but the result of checking this evidence is "${result}"`;
      context.report({ pointer: `/evidence/${index}/verification/result`, message, actual: result });
    });
  },
};
