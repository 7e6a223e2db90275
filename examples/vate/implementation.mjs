// The start of an implementation for crossfoot vate test. It has four gates, and skips the cases that need others.
import { createInterface } from "node:readline";

/** Each gives the reason to deny, or nothing. */
const gates = {
  freshness({ source, source_issued_at, checked_at, max_age_seconds }) {
    const age = (Date.parse(checked_at) - Date.parse(source_issued_at)) / 1000;
    if (age >= 0 && age <= max_age_seconds) return undefined;
    return source === "runtime_attestation" ? "RUNTIME_PROOF_STALE" : "STATUS_STALE";
  },
  status(context) {
    if (context.availability === "unavailable") return context.required ? "STATUS_UNAVAILABLE" : undefined;
    return context.status === "revoked" ? "STATUS_REVOKED" : gates.freshness(context);
  },
  binding: ({ required, presented }) => (required && presented === required ? undefined : "RUNTIME_MISMATCH"),
  replay: ({ state }) => (state === "unused" ? undefined : "REPLAY_DETECTED"),
};

/** A newer case declares its inputs, each with a role. */
function contextsOf(inputs) {
  return inputs?.map(({ role, document }) => ({ ...document, kind: role === "status_evidence" ? "status" : role }));
}

function decide({ sut_inputs, contexts = contextsOf(sut_inputs) }) {
  if (!contexts?.every(({ kind }) => kind in gates)) return { status: "skipped" };
  const reason = contexts.map((context) => gates[context.kind](context)).find(Boolean);
  if (reason) return { outcome: "deny", should_execute: false, reason_codes: [reason, "FAIL_CLOSED"] };
  const ground = contexts.some(({ source }) => source === "status_bundle") ? "STATUS_FRESH" : "EVIDENCE_VERIFIED";
  return { outcome: "allow", should_execute: true, reason_codes: [ground, "POLICY_MATCH"] };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...decide(input) }));
}
