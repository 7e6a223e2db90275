import { defineKind, isObject, type JsonObject, type Kind, type Rule } from "@crossfoot/core";
import { evidenceClaimsShape, policyShape, policySnapshotShape } from "../../generated/shapes.js";
import * as inputs from "../enforceable.js";
import { orderPeriod } from "../rules/time-order.js";
import type { EvidenceClaims, Policy, PolicySnapshot } from "../schema/index.js";
import type { Unchecked } from "../values.js";
import { isEvidenceType } from "../vocabulary.js";

/** Holds a record to the test that the verifier puts it to before relying on it. */
function requireReliableAs<T>(kind: Kind<T>): Rule<T> {
  return {
    id: "vate/verifier-input",
    severity: "error",
    basis: "schema",
    summary: "Crossfoot's verifier accepts the policy or the evidence",
    explanation:
      "The verifier refuses a misspelt key, a limit in the wrong place and an amount that would be rounded, since ignoring any of them could admit too much.",
    check(record, context) {
      const fault = inputs.findUnenforceable(kind, record);
      if (fault) context.report({ pointer: fault.pointer, message: `the verifier refuses this: ${fault.message}` });
    },
  };
}

const foreignRules: Rule<PolicySnapshot> = {
  id: "vate/foreign-policy",
  severity: "warning",
  basis: "judgement",
  summary: "A policy snapshot has only rules that Crossfoot's verifier can enforce",
  explanation:
    "VATE leaves a snapshot's rules to each verifier, so this one is valid. If it is meant for Crossfoot's verifier, fix the rule that is named. If not, turn this warning off.",
  check(snapshot, context) {
    const fault = inputs.findUnenforceable(inputs.policyInputKind, snapshot);
    if (fault)
      context.report({ pointer: fault.pointer, message: `Crossfoot's verifier cannot use it: ${fault.message}` });
  },
};

export const policyKind: Kind<Policy, "vate-policy"> = defineKind({
  id: "vate-policy",
  title: "VATE policy",
  shape: policyShape,
  signature: ["policy_id"],
  recognise: (record) => isSnapshot(record) && isForOurVerifier(record),
  rules: [requireReliableAs(inputs.policyInputKind)],
  checked: ["shape", "that Crossfoot's verifier can enforce every rule"],
  notChecked: [],
});

export const policySnapshotKind: Kind<PolicySnapshot, "vate-policy-snapshot"> = defineKind({
  id: "vate-policy-snapshot",
  title: "VATE policy snapshot",
  shape: {
    get schema() {
      return policySnapshotShape.schema;
    },
    // A snapshot's rules may be anything, so a damaged policy of ours would otherwise pass as one.
    fits: (value): value is PolicySnapshot => policySnapshotShape.fits(value) && !isForOurVerifier({ ...value }),
  },
  signature: ["policy_id"],
  recognise: (record) => isSnapshot(record) && !isForOurVerifier(record),
  rules: [foreignRules],
  checked: ["shape"],
  notChecked: ["its rules, which only its own verifier knows"],
});

export const evidenceKind: Kind<EvidenceClaims, "vate-evidence"> = defineKind({
  id: "vate-evidence",
  title: "piece of VATE evidence",
  shape: evidenceClaimsShape,
  signature: ["evidence_type"],
  recognise: ({ evidence_type: type, subject }: Unchecked<EvidenceClaims>) =>
    (isEvidenceType(type) ? subject : type && subject?.actor) === undefined ? false : undefined,
  rules: [requireReliableAs(inputs.evidenceClaimsKind), orderPeriod("issued_at", "expires_at")],
  checked: ["shape", "its period", "that its limits stand where Crossfoot's verifier reads them"],
  notChecked: ["its signature, and whether a policy accepts it: that needs a request, a policy and a trust bundle"],
});

function isSnapshot({ type, version, rules }: Unchecked<Policy>): boolean {
  const named = typeof version === "string" && version.startsWith("vate-");
  const marks = [named, type === "policy_snapshot", rules?.allowed_actions !== undefined];
  // Other JSON may have one of these, and a damaged snapshot may have lost one.
  return marks.filter(Boolean).length >= 2;
}

/** Whether a snapshot names its audiences as ours do, and has no rule that Crossfoot's verifier lacks. */
function isForOurVerifier({ rules }: JsonObject): boolean {
  const known = policyShape.schema.properties?.rules?.properties ?? {};
  const names = isObject(rules) ? Object.keys(rules) : [];
  return names.includes("target_audiences") && names.every((name) => Object.hasOwn(known, name));
}
