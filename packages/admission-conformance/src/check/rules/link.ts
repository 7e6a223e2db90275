import type { RuleInfo } from "@crossfoot/core";
import { auditRules } from "./audit.js";

export const brokenLink: RuleInfo = {
  id: "vate/link",
  severity: "error",
  basis: "standard",
  citation: "VATE receipt model v0.3",
  summary: "An execution is the one that was admitted, and keeps to its admission",
  explanation:
    "crossfoot vate link holds a post-execution receipt against its admission receipt: id, digest, decision, transaction, runtime, request hash, action binding, period, amount and tools. Its issuer must be a party to the admission, it must not be dated before the action, and each side effect must be the admitted action on the admitted resource. A violation that the receipt owns up to counts too. The message starts with VATE's reason code.",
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

export const unenforceable: RuleInfo = {
  id: "vate/unenforceable",
  severity: "error",
  basis: "standard",
  citation: "VATE verifier admission profile, fail closed",
  summary: "A verifier can enforce everything that its policy, trust bundle and evidence state",
  explanation:
    "A limit that is in the wrong place, would be rounded or is not understood would be ignored, and the verifier would admit too much. So it refuses the file instead.",
};

export const linkRules: readonly RuleInfo[] = [brokenLink, receiptSignature, unenforceable, ...auditRules];
