import type { RuleInfo } from "@crossfoot/core";

export const brokenLink: RuleInfo = {
  id: "vate/link",
  severity: "error",
  basis: "standard",
  citation: "VATE receipt model v0.3",
  summary: "An execution is the one that was admitted, and keeps to its admission",
  explanation:
    "crossfoot vate link holds a post-execution receipt against its admission receipt: id, digest, decision, transaction, runtime, request hash, action binding, period, amount and tools. A violation that the receipt owns up to counts too. The message starts with VATE's reason code.",
};

export const receiptSignature: RuleInfo = {
  id: "vate/link-signature",
  severity: "error",
  basis: "standard",
  citation: "VATE JOSE proof profile",
  summary: "Each receipt is signed by a key that the trust bundle accepts for it",
  explanation:
    "Given a trust bundle, crossfoot vate link verifies the signatures of both receipts. Without them, anyone could have written a pair that agrees.",
};

export const linkRules: readonly RuleInfo[] = [brokenLink, receiptSignature];
