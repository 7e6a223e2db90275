import { signFiles } from "@crossfoot/admission-conformance/node";
import { defineCommand, forceOption } from "../command.js";

export default defineCommand({
  summary: "Sign evidence or a post-execution receipt",
  description:
    "Writes a detached JWS over the file's exact bytes to FILE.jws, and prints the digest that a request must cite. A file that a verifier could not accept is not signed.",
  operands: ["FILE…"],
  options: { key: { value: "FILE", required: true, help: "the issuer's private key" }, force: forceOption },
  examples: ["crossfoot vate sign evidence/authority.json --key keys/wallet.private.jwk"],
  async run(paths, { key, force }) {
    const signed = await signFiles(paths, key, { force });
    return { lines: signed.map(({ proofPath, digest }) => `Wrote ${proofPath}. Cite the SHA-256 ${digest.value}`) };
  },
});
