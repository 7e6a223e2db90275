import { writeKeys } from "@crossfoot/aap-verification/node";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Make a key pair for signing one ledger",
  description:
    "Writes an Ed25519 key pair in the signed-note format that transparency logs use. It never replaces a file. Each ledger needs a key of its own.",
  options: {
    name: { value: "ORIGIN", required: true, help: "the ledger's public name, such as example.com/frost-watch" },
    out: { value: "PREFIX", required: true, help: "write PREFIX.key and PREFIX.pub" },
  },
  examples: ["crossfoot aap keygen --name example.com/frost-watch --out frost"],
  run(_, { name, out }) {
    const { publicKey, privateFile, publicFile } = writeKeys(name, out);
    const wrote = `Wrote ${privateFile}, which must stay secret, and ${publicFile}, which your readers need:`;
    return { lines: [wrote, publicKey] };
  },
});
