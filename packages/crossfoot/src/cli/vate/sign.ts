import { digestOfBytes } from "@crossfoot/admission-conformance/canonical";
import { readEvidence, readJwk } from "@crossfoot/admission-conformance/node";
import { checkSignable, signEvidence } from "@crossfoot/admission-conformance/verifier";
import { refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { printable } from "@crossfoot/core/report";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Sign evidence or a post-execution receipt",
  description:
    "Writes a detached JWS over the file's exact bytes to FILE.jws, and prints the digest that a request must cite. A file that a verifier could not accept is not signed.",
  operands: ["FILE…"],
  options: { key: { value: "FILE", required: true, help: "the issuer's private key" } },
  examples: ["crossfoot vate sign evidence/authority.json --key keys/wallet.private.jwk"],
  async run(paths, values, io) {
    const key = await readJwk(values.key);
    for (const path of paths) {
      const { content } = readEvidence(path);
      checkSignable(content, path);
      refuseToOverwrite(`${path}.jws`, [values.key, ...paths]);
      writeFileAtomic(`${path}.jws`, `${await signEvidence(content, key)}\n`);
      io.out(`${printable(`Wrote ${path}.jws. Cite the SHA-256 ${digestOfBytes(content).value}`)}\n`);
    }
    return 0 as const;
  },
});
