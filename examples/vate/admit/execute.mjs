// Stands in for the agent's runtime: it prints the post-execution receipt of a purchase.
// Usage: node execute.mjs DECISION AMOUNT, where DECISION holds the output of crossfoot vate admit --format json.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";

const [path, value] = process.argv.slice(2);
const { receipt: admission, receipt_digest: digest } = JSON.parse(readFileSync(path, "utf8"));
const later = (seconds) => new Date(Date.parse(admission.issued_at) + seconds * 1000).toISOString();

const receipt = {
  version: admission.version,
  profile: admission.profile,
  receipt_type: "post_execution",
  receipt_id: `postrec-${randomUUID()}`,
  issued_at: later(3),
  issuer: { id: admission.subject.actor, role: "runtime" },
  admission: {
    receipt_id: admission.receipt_id,
    uri: `urn:sha-256:${digest.value}`,
    digest,
    decision: admission.decision.outcome,
  },
  execution: {
    transaction_id: admission.request.transaction_id,
    started_at: later(1),
    finished_at: later(2),
    effective_request_hash: admission.attenuation?.effective_request_hash ?? admission.request.input_hash,
    runtime: admission.subject.runtime,
  },
  result: {
    outcome: "success",
    output_hash: `sha-256:${createHash("sha256").update(`paid ${value}`).digest("hex")}`,
    side_effects: [{ type: admission.request.action, amount: { currency: "USD", value } }],
    policy_violations: [],
  },
};
console.log(JSON.stringify(receipt, null, 2));
