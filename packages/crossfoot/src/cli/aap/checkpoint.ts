import { writeCheckpoint } from "@crossfoot/aap-verification/node";
import { countOf } from "@crossfoot/core";
import { defineCommand, type ExitStatus } from "../command.js";
import { linesOf } from "../output.js";
import { timeoutOf, timeoutOption } from "./shared.js";

export default defineCommand({
  summary: "Sign a ledger's lines, so that any later change shows",
  description:
    "Writes a C2SP checkpoint over all the lines of LEDGER. It refuses a ledger that does not extend the last checkpoint of this key. A checkpoint proves something only if someone else keeps a copy, so publish it.",
  operands: ["LEDGER"],
  options: {
    key: { value: "FILE", required: true, help: "the private key from aap keygen" },
    out: { value: "FILE", help: "write here instead of printing" },
    state: { value: "FILE", help: "where the key's last checkpoint is kept (default: KEY.last)" },
    timeout: timeoutOption,
  },
  examples: ["crossfoot aap checkpoint ledger.jsonl --key frost.key --out ledger.checkpoint"],
  async run([ledger = ""], { key, state, ...values }, io): Promise<ExitStatus> {
    const out = values.out === "-" ? undefined : values.out;
    const { text, size, origin } = await writeCheckpoint(ledger, {
      key,
      out,
      state,
      timeoutMs: timeoutOf(values.timeout),
    });
    const done = `Signed ${countOf(size, "line")} of ${ledger} as ${origin}.`;
    io.out(out === undefined ? text : linesOf([done, `Give ${out} to someone who will keep it.`]));
    return 0;
  },
});
