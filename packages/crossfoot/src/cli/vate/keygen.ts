import { saveKey } from "@crossfoot/admission-conformance/node";
import { generateKey } from "@crossfoot/admission-conformance/verifier";
import { InputError } from "@crossfoot/core";
import { defineCommand } from "../command.js";
import { toPrintableLines } from "../output.js";

export default defineCommand({
  summary: "Make a key pair for a verifier or an issuer of evidence",
  description:
    "Writes STEM.private.jwk and STEM.public.jwk, and never replaces a key. With --trust-bundle, the public key is also added to that bundle, which is made if there is none.",
  options: {
    issuer: { value: "ID", required: true, help: "who will sign with it, such as did:web:wallet.example" },
    out: { value: "STEM", required: true, help: "the files' path, without an ending" },
    alg: { value: "ALG", choices: ["ES256", "Ed25519", "EdDSA"], help: "the algorithm (default: ES256)" },
    kid: { value: "ID", help: "the key's id (default: the issuer, # and a fingerprint)" },
    "trust-bundle": { value: "FILE", help: "trust the key in this bundle" },
    "evidence-type": { value: "TYPE", multiple: true, help: "what the bundle trusts it for; may be repeated" },
  },
  examples: [
    "crossfoot vate keygen --issuer did:web:shop.example --out keys/verifier",
    "crossfoot vate keygen --issuer did:web:wallet.example --out keys/wallet --trust-bundle trust.json --evidence-type payment_authority",
  ],
  async run(_, { issuer, out, alg, kid, "trust-bundle": bundle, "evidence-type": evidenceTypes }, io) {
    if (issuer === "" || kid === "")
      throw new InputError("--issuer and --kid cannot be empty", { reason: "invalid-option" });
    if ((bundle === undefined) !== (evidenceTypes.length === 0)) {
      throw new InputError("--trust-bundle and --evidence-type go together", { reason: "invalid-option" });
    }
    const pair = await generateKey({ issuer, alg, kid });
    const paths = await saveKey(pair, out, bundle === undefined ? undefined : { bundle, issuer, evidenceTypes });
    const lines = [`Wrote ${paths.privatePath} (keep it secret) and ${paths.publicPath}.`, `Its kid is ${pair.kid}`];
    if (bundle !== undefined) lines.push(`${bundle} now trusts it for ${evidenceTypes.join(", ")}.`);
    io.out(toPrintableLines(lines));
    return 0 as const;
  },
});
