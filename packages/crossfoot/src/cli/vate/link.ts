import { linkFiles } from "@crossfoot/admission-conformance/node";
import { summaryLines, toVerdict } from "@crossfoot/core";
import { VERDICT_WORDS } from "@crossfoot/core/verify";
import { defineCommand } from "../command.js";
import { openReport, verifyReportOptions } from "../report.js";

export default defineCommand({
  summary: "Verify that one execution kept to its admission",
  description:
    'This is vate audit for one pair of receipts, so it adds up no budget. Only "verified" exits with 0. That needs --trust-bundle, and both receipts signed: the admission receipt as vate admit signs it, and the post-execution receipt as vate sign does.',
  operands: ["ADMISSION_RECEIPT", "POST_EXECUTION_RECEIPT"],
  options: {
    trustBundle: { value: "FILE", help: "the verifier's trust bundle, got from its owner" },
    ...verifyReportOptions,
  },
  examples: ["crossfoot vate link receipt.json done.json --trust-bundle trust.json"],
  async run([admissionPath = "", postPath = ""], values, io) {
    const link = await linkFiles(admissionPath, postPath, values.trustBundle);
    const { verdict, agree, reasonCodes, findings, signatures, summary } = link;
    const report = await openReport(values, io);
    findings.forEach(report.add);
    const notes = [
      `${agree ? "The receipts agree" : "The receipts do not agree"}: ${reasonCodes.join(", ")}`,
      `Signatures: ${signatures}${values.trustBundle === undefined ? "; give --trust-bundle to check them" : ""}.`,
      ...(summary ? summaryLines(summary) : []),
      "Only this pair was checked; vate audit adds up budgets and finds a request that ran twice.",
    ];
    const data = { verdict, result: summary, reason_codes: reasonCodes, signatures };
    return report.close(
      { files: 2, records: 2 },
      { verdict: toVerdict(verdict), statement: `${VERDICT_WORDS[verdict]}.`, notes, data },
    );
  },
});
