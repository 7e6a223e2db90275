import { checkProofFile } from "@crossfoot/aap-verification/node";
import { grouped } from "@crossfoot/core/figures";
import { describeFinding } from "@crossfoot/core/report";
import { defineCommand, type ExitStatus, formatOption } from "../command.js";
import { toPrintableJson, toPrintableLines } from "../output.js";

export default defineCommand({
  summary: "Check a proof that a record is in a ledger",
  description:
    "Checks a proof from aap prove, and prints its record. It needs no ledger. Get the public key from its owner, not with the proof. It shows that the record was signed: neither when, nor that it is true.",
  operands: ["PROOF"],
  options: {
    "public-key": { value: "FILE", required: true, help: "the key of the ledger's signer" },
    format: formatOption,
  },
  examples: ["crossfoot aap check-proof call.tlog-proof --public-key frost.pub"],
  run([proof = ""], { "public-key": publicKey, format }, io): ExitStatus {
    const result = checkProofFile(proof, { publicKey });
    if (!result.ok) {
      const summary = { files: 1, records: 0, errors: result.findings.length, warnings: 0 };
      io.out(
        format === "json"
          ? toPrintableJson({ summary, ...result })
          : toPrintableLines(result.findings.flatMap((finding) => describeFinding(finding))),
      );
      return 1;
    }
    const {
      record,
      line,
      checkpoint: { origin, size },
    } = result;
    const summary = { files: 1, records: 1, errors: 0, warnings: 0 };
    const text = [
      `This record is line ${grouped(line)} of the ${grouped(size)} that ${origin} signed:`,
      record,
      "A proof shows neither when it was signed, nor that it is true.",
    ];
    io.out(
      format === "json"
        ? toPrintableJson({ summary, ok: true, findings: [], origin, size, line, record })
        : toPrintableLines(text),
    );
    return 0;
  },
});
