import { approveFile } from "@crossfoot/admission-conformance/node";
import { timeArgument } from "../arguments.js";
import { defineCommand, forceOption } from "../command.js";
import { linesOf } from "../output.js";

export default defineCommand({
  summary: "Approve one request that was held for a person",
  description:
    "RECEIPT is the admission receipt that says NEW_PERMIT_REQUIRED. This writes a signed mission_permit that covers that request alone, once, for 15 minutes. The agent then sends the same request again and cites the permit.",
  operands: ["RECEIPT"],
  options: {
    key: { value: "FILE", required: true, help: "the approver's private key" },
    "trust-bundle": { value: "FILE", required: true, help: "trusts the verifier, and the approver for mission_permit" },
    out: { value: "FILE", required: true, help: "write the approval here, and its signature to FILE.jws" },
    force: forceOption,
    now: { value: "TIME", help: "approve as of this time, not the clock's" },
  },
  examples: [
    "crossfoot vate approve held.json --key keys/manager.private.jwk --trust-bundle trust.json --out approval.json",
  ],
  async run([path = ""], { key, "trust-bundle": trustBundle, out, now, force }, io) {
    const { receipt, digest } = await approveFile(path, {
      key,
      trustBundle,
      out,
      force,
      now: timeArgument("--now", now),
    });
    const { max_amount: cap, target_resource: resource = "" } = receipt.attenuation?.effective_constraints ?? {};
    const amount = cap ? `, for up to ${cap.value} ${cap.currency}` : "";
    io.out(
      linesOf([
        `Approved ${receipt.request.action} on ${resource} by ${receipt.subject.actor}${amount}.`,
        `Wrote ${out} and ${out}.jws. Cite it as a mission_permit with the SHA-256 ${digest.value}`,
      ]),
    );
    return 0 as const;
  },
});
