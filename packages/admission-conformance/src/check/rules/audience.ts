import { type Rule, show } from "@crossfoot/core";
import type { AdmissionRequest } from "../schema/index.js";

export const requestAudience: Rule<AdmissionRequest> = {
  id: "vate/request-audience",
  severity: "warning",
  basis: "standard",
  citation: "VATE reason codes, AUDIENCE_MISMATCH",
  summary: "A request's audience is its target's",
  explanation: "Such a request is well formed, but a verifier will deny it.",
  check({ audience, target }, context) {
    if (audience === target.audience) return;
    const message = `audience is ${show(audience)}, but the target's is ${show(target.audience)}; a verifier will deny this`;
    context.report({ pointer: "/audience", message, expected: target.audience, actual: audience });
  },
};
