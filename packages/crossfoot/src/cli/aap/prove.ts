import { proveRecordIn } from "@crossfoot/aap-verification/node";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { defineCommand, type ExitStatus, forceOption } from "../command.js";
import { deliver } from "../output.js";

export default defineCommand({
  summary: "Prove that one record is in a ledger, without showing the rest",
  description:
    "Writes a C2SP inclusion proof that holds the record, the checkpoint and a few hashes. Anyone with the public key can check it with aap check-proof.",
  operands: ["LEDGER"],
  options: {
    id: { value: "ID", required: true, help: "the id of a contract or a verification" },
    checkpoint: { value: "FILE", required: true, help: "a checkpoint that covers it" },
    out: { value: "FILE", help: "write here instead of printing" },
    force: forceOption,
  },
  examples: [
    "crossfoot aap prove ledger.jsonl --id ctr_frost20250130 --checkpoint ledger.checkpoint --out call.tlog-proof",
  ],
  run([ledger = ""], { id, checkpoint, out, force }, io): ExitStatus {
    if (out !== undefined) refuseToOverwrite(out, [ledger, checkpoint]);
    deliver(proveRecordIn(ledger, { id, checkpoint }), out, io, { force });
    return 0;
  },
});
