import { checkProofFile } from "@crossfoot/aap-verification/node";
import { formatInteger } from "@crossfoot/core/figures";
import { describeFinding } from "@crossfoot/core/report";
import { defineCommand, formatOption } from "../command.js";

export default defineCommand({
  summary: "Check a proof that a record is in a ledger",
  description:
    "Checks a proof from aap prove, and prints its record. It needs no ledger. Get the public key from its owner, not with the proof. It shows that the record was signed: neither when, nor that it is true.",
  operands: ["PROOF"],
  options: {
    publicKey: { value: "FILE", required: true, help: "the key of the ledger's signer" },
    format: formatOption,
  },
  examples: ["crossfoot aap check-proof call.tlog-proof --public-key frost.pub"],
  run([proof = ""], { publicKey }) {
    const result = checkProofFile(proof, { publicKey });
    const findings = result.ok ? [] : result.findings;
    const summary = { files: 1, records: Number(result.ok), errors: findings.length, warnings: 0 };
    const json = { summary, ok: result.ok, findings };
    if (!result.ok) return { json, lines: findings.flatMap((finding) => describeFinding(finding)), status: 1 };
    const [{ record, line }, { origin, size }] = [result, result.checkpoint];
    const place = `This record is line ${formatInteger(line)} of the ${formatInteger(size)} that ${origin} signed:`;
    const lines = [place, record, "A proof shows neither when it was signed, nor that it is true."];
    return { json: { ...json, origin, size, line, record }, lines };
  },
});
