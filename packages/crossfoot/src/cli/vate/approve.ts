import { answerHold, approveFile, type ApproveOptions } from "@crossfoot/admission-conformance/node";
import { optionError } from "@crossfoot/core";
import { defineCommand, forceOption } from "../command.js";
import { nowFlag } from "../options.js";
import { describeCall, storeOptions } from "./store-options.js";

export default defineCommand({
  summary: "Approve one request that was held for a person",
  description:
    "With --dir or --store, the operand is the id of a call that a proxy holds, from vate status; the client then makes the same call again. Otherwise it is the admission receipt that says NEW_PERMIT_REQUIRED, and this writes a signed mission_permit for the agent to cite when it sends the same request again. Either covers that request alone, once, for 15 minutes.",
  operands: ["ID|RECEIPT"],
  options: {
    ...storeOptions,
    by: { value: "NAME", help: "for an ID: who decides, for the receipt" },
    deny: { help: "for an ID: say no" },
    key: { value: "FILE", help: "for a receipt: the approver's private key" },
    trustBundle: { value: "FILE", help: "trusts the verifier, and the approver for mission_permit" },
    out: { value: "FILE", help: "write the approval here, and its signature to FILE.jws" },
    force: forceOption,
    now: nowFlag,
  },
  examples: [
    "crossfoot vate approve ID --dir state --by Finance",
    "crossfoot vate approve held.json --key keys/manager.private.jwk --trust-bundle trust.json --out approval.json",
  ],
  async run([operand = ""], { dir, store, by, deny, key, trustBundle, out, now, force }) {
    const hasStore = (dir ?? store) !== undefined;
    if (hasStore && (key ?? trustBundle ?? out ?? now) === undefined) {
      const hold = await answerHold(operand, { dir, store, approved: !deny, by });
      const next = !deny && "It runs once, if the client makes the same call within 15 minutes.";
      return { lines: [`${deny ? "Declined" : "Approved"} ${describeCall(hold, hold.arguments)}.`, next] };
    }
    if (!hasStore && !deny && by === undefined && key && trustBundle && out) {
      return { lines: await approveReceipt(operand, { key, trustBundle, out, force, now }) };
    }
    throw optionError("give an id with --dir or --store, or else a receipt with --key, --trust-bundle and --out");
  },
});

async function approveReceipt(path: string, options: ApproveOptions): Promise<string[]> {
  const { receipt, digest } = await approveFile(path, options);
  const { max_amount: cap, target_resource: resource = "" } = receipt.attenuation?.effective_constraints ?? {};
  const amount = cap ? `, for up to ${cap.value} ${cap.currency}` : "";
  return [
    `Approved ${receipt.request.action} on ${resource} by ${receipt.subject.actor}${amount}.`,
    `Wrote ${options.out} and ${options.out}.jws. Cite it as a mission_permit with the SHA-256 ${digest.value}`,
  ];
}
