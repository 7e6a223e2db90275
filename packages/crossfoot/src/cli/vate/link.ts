import { linkFiles } from "@crossfoot/admission-conformance/node";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";

export default defineCommand({
  summary: "Check that an execution kept to its admission",
  description:
    "With --trust-bundle, both receipts must also be signed: the admission receipt as vate admit signs it, and the post-execution receipt as vate sign does.",
  operands: ["ADMISSION_RECEIPT", "POST_EXECUTION_RECEIPT"],
  options: { "trust-bundle": { value: "FILE", help: "verify both signatures against this bundle" }, ...reportOptions },
  examples: ["crossfoot vate link receipt.json done.json --trust-bundle trust.json"],
  async run([admissionPath = "", postPath = ""], values, io) {
    const bundle = values["trust-bundle"];
    const { ok, reasonCodes, findings, signatures } = await linkFiles(admissionPath, postPath, bundle);
    const report = await openReport(values, io);
    findings.forEach(report.add);
    const notes = [
      `${ok ? "The receipts agree" : "The receipts do not agree"}: ${reasonCodes.join(", ")}`,
      `Signatures: ${signatures}${bundle === undefined ? "; give --trust-bundle to check them" : ""}.`,
    ];
    return report.close({ files: 2, records: 2 }, { notes, data: { reason_codes: reasonCodes, signatures } });
  },
});
