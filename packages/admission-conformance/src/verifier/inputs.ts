import { defineKind, InputError, type Kind } from "@crossfoot/core";
import { evidenceClaimsShape, policyShape } from "../generated/shapes.js";
import type { EvidenceClaims, Policy } from "../schema/index.js";

const unlisted = { signature: [], rules: [], checked: ["shape"], notChecked: [] };

export const policyKind: Kind<Policy, "vate-policy"> = defineKind({
  ...unlisted,
  id: "vate-policy",
  title: "VATE policy",
  shape: policyShape,
});

export const evidenceClaimsKind: Kind<EvidenceClaims, "vate-evidence"> = defineKind({
  ...unlisted,
  id: "vate-evidence",
  title: "piece of VATE evidence",
  shape: evidenceClaimsShape,
});

/** A private copy of a record, so that the caller cannot change it after it was checked. */
export function usable<T>(kind: Kind<T>, record: unknown): T {
  const result = kind.check(record);
  if (result.ok) return structuredClone(result.value);
  const findings = result.findings.filter(({ severity }) => severity === "error");
  throw new InputError(`the ${kind.title} is not usable: ${findings[0]?.message ?? ""}`, { findings });
}
