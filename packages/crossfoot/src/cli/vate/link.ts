import { admissionReceiptKind, postExecutionReceiptKind } from "@crossfoot/admission-conformance";
import { readEvidence, readExactRecord, readTrust } from "@crossfoot/admission-conformance/node";
import {
  linkReceipts,
  verifyAdmissionReceipt,
  verifyPostExecutionReceipt,
} from "@crossfoot/admission-conformance/verifier";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";

export default defineCommand({
  summary: "Hold a post-execution receipt against its admission",
  description:
    "With --trust-bundle, both receipts must also be signed: the admission receipt as vate admit signs it, and the post-execution receipt as vate sign does.",
  operands: ["ADMISSION_RECEIPT", "POST_EXECUTION_RECEIPT"],
  options: { "trust-bundle": { value: "FILE", help: "verify both signatures against this bundle" }, ...reportOptions },
  examples: ["crossfoot vate link receipt.json done.json --trust-bundle trust.json"],
  async run([admissionPath = "", postPath = ""], values, io) {
    const admission = await readExactRecord(admissionPath, admissionReceiptKind);
    const post = await readExactRecord(postPath, postExecutionReceiptKind);
    const trust = values["trust-bundle"] === undefined ? undefined : await readTrust(values["trust-bundle"]);
    const unsigned = trust && [
      ...(await verifyAdmissionReceipt(admission.value, trust)).map(admission.place),
      ...(await verifyPostExecutionReceipt(readEvidence(postPath), trust)).map(post.place),
    ];
    const { ok, reasonCodes, findings } = linkReceipts(admission.value, post.value);

    const report = await openReport(values, io);
    [...(unsigned ?? []), ...findings.map(post.place)].forEach(report.add);
    const signatures = !unsigned ? "not checked" : unsigned.length > 0 ? "failed" : "verified";
    const notes = [
      `${ok ? "The receipts agree" : "The receipts do not agree"}: ${reasonCodes.join(", ")}`,
      `Signatures: ${signatures}${trust ? "" : "; that takes --trust-bundle"}.`,
    ];
    return report.close({ files: 2, records: 2 }, { notes, data: { reason_codes: reasonCodes, signatures } });
  },
});
