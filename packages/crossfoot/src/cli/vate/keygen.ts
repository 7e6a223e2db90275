import { saveKey } from "@crossfoot/admission-conformance/node";
import { generateKey, KEY_OPTIONS } from "@crossfoot/admission-conformance/verifier";
import { optionError } from "@crossfoot/core";
import { defineCommand } from "../command.js";
import { toFlags } from "../flags.js";

export default defineCommand({
  summary: "Make a key pair for a verifier or an issuer of evidence",
  description:
    "Writes PREFIX.private.jwk and PREFIX.public.jwk, and never replaces a key. With --trust-bundle, the public key is also added to that bundle, which is made if there is none.",
  options: {
    ...toFlags(KEY_OPTIONS, {
      issuer: ["ID", "who will sign with it, such as did:web:wallet.example"],
      alg: ["ALG", "the algorithm (default: ES256)"],
      kid: ["ID", "the key's id (default: the issuer, # and a fingerprint)"],
    }),
    out: { value: "PREFIX", required: true, help: "the files' path, without an ending" },
    trustBundle: { value: "FILE", help: "trust the key in this bundle" },
    evidenceType: { value: "TYPE", multiple: true, help: "what the bundle trusts it for; may be repeated" },
  },
  examples: [
    "crossfoot vate keygen --issuer did:web:shop.example --out keys/verifier",
    "crossfoot vate keygen --issuer did:web:wallet.example --out keys/wallet --trust-bundle trust.json --evidence-type payment_authority",
  ],
  async run(_, { issuer, out, alg, kid, trustBundle: bundle, evidenceType: evidenceTypes }) {
    if ((bundle === undefined) !== (evidenceTypes.length === 0)) {
      throw optionError("--trust-bundle and --evidence-type go together");
    }
    const pair = await generateKey({ issuer, alg, kid });
    const paths = await saveKey(pair, out, bundle === undefined ? undefined : { bundle, issuer, evidenceTypes });
    const lines = [`Wrote ${paths.privatePath} (keep it secret) and ${paths.publicPath}.`, `Its kid is ${pair.kid}`];
    if (bundle !== undefined) lines.push(`${bundle} now trusts it for ${evidenceTypes.join(", ")}.`);
    return { lines };
  },
});
