import { CHECKPOINT_OPTIONS, writeCheckpoint } from "@crossfoot/aap-verification/node";
import { formatCount, pickOptions } from "@crossfoot/core";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { outOption } from "../options.js";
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
  async run([ledger = ""], values, io) {
    const { text, size, origin, stampedAt, earlierIn } = await writeCheckpoint(
      ledger,
      pickOptions(CHECKPOINT_OPTIONS, values),
    );
    if (values.out === undefined) {
      // Byte for byte, since it is signed.
      io.out(text);
      return 0;
    }
    const lines = [
      `Signed ${formatCount(size, "line")} of ${ledger} as ${origin}.`,
      stampedAt === undefined
        ? "Only a time stamp proves when: see --tsa."
        : `It is stamped ${new Date(stampedAt).toISOString()}, in ${values.out}.tsr.`,
      earlierIn && `The earlier checkpoint and its stamp are now ${earlierIn} and ${earlierIn}.tsr.`,
      `Give ${values.out} to someone who will keep it.`,
    ];
    return { lines };
  },
});
