import { CHECKPOINT_OPTIONS, writeCheckpoint } from "@crossfoot/aap-verification/node";
import { formatCount, pickOptions } from "@crossfoot/core";
import { defineCommand, type ExitStatus, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { outOption } from "../options.js";
import { toPrintableLines } from "../output.js";
import { waitFlag } from "./writing.js";

export default defineCommand({
  summary: "Sign a ledger's lines, so that any later change shows",
  description:
    "Writes a C2SP checkpoint over all the lines of LEDGER. It refuses a ledger that does not extend the last checkpoint of this key. With --tsa it also gets an RFC 3161 stamp, which proves that the calls so far were made by now, and keeps it as FILE.tsr. A stamped checkpoint that is in the way moves to FILE.LINES. Send your readers all of them.",
  operands: ["LEDGER"],
  options: {
    ...toFlags(CHECKPOINT_OPTIONS, {
      key: ["FILE", "the private key from aap keygen"],
      tsa: ["URL", "a time-stamping authority that your readers trust; it gets only a hash"],
      state: ["FILE", "where the key's last checkpoint is kept (default: KEY.last)"],
    }),
    out: outOption,
    timeoutMs: { ...waitFlag, help: "the wait for the ledger, and for the authority (default: 60)" },
    force: forceOption,
  },
  examples: [
    "crossfoot aap checkpoint ledger.jsonl --key frost.key --out ledger.checkpoint",
    "crossfoot aap checkpoint ledger.jsonl --key frost.key --out ledger.checkpoint --tsa https://tsa.example/stamp",
  ],
  async run([ledger = ""], values, io): Promise<ExitStatus> {
    const out = values.out === "-" ? undefined : values.out;
    const options = pickOptions(CHECKPOINT_OPTIONS, { ...values, out });
    const { text, size, origin, stampedAt, earlierIn } = await writeCheckpoint(ledger, options);
    const lines = [`Signed ${formatCount(size, "line")} of ${ledger} as ${origin}.`];
    if (stampedAt === undefined) lines.push("Only a time stamp proves when: see --tsa.");
    else lines.push(`It is stamped ${new Date(stampedAt).toISOString()}, in ${out ?? ""}.tsr.`);
    if (earlierIn) lines.push(`The earlier checkpoint and its stamp are now ${earlierIn} and ${earlierIn}.tsr.`);
    io.out(out === undefined ? text : toPrintableLines([...lines, `Give ${out} to someone who will keep it.`]));
    return 0;
  },
});
