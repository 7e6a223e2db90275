import { countOf, show } from "@crossfoot/core";
import { impossibleSignature, placeholderProof } from "../../check/rules/conformance.js";
import { dig, isBase64url, isText } from "../../check/values.js";
import type { ProofVerdict } from "../../wire/proof-package.js";
import { type Fault, faultsIn } from "../fault.js";
import type { SourceFile, Tree } from "../source-file.js";

/** RFC 7518 §3.4 and RFC 8032. An RSA signature is as long as its key, and no other is shorter than 32 bytes. */
const SIGNATURE_BYTES: Readonly<Record<string, readonly number[]>> = {
  ES256: [64],
  ES384: [96],
  ES512: [132],
  EdDSA: [64, 114],
  Ed25519: [64],
};
const SHORTEST = 32;

export function proofWarnings(proof: SourceFile, verdict: ProofVerdict, tree: Tree): Fault[] {
  const signature = dig(proof.object, "signature_b64u");
  const alg = dig(proof.object, "protected", "alg");
  if (!isBase64url(signature)) return [];
  const bytes = atob(signature.replaceAll("-", "+").replaceAll("_", "/"));
  const pointer = "/signature_b64u";
  if (/^[ -~]{8}/.test(bytes) && !/[^ -~]/.test(bytes)) {
    if (!verdict.ok) return [];
    const key = hasPlaceholderKey(verdict.claim.anchor, tree) ? ", and its public key is a placeholder too" : "";
    const message = `the accepted signature is the text ${show(bytes)}${key}`;
    return faultsIn(proof, placeholderProof, { pointer, message });
  }
  const lengths = dig(SIGNATURE_BYTES, String(alg)) as readonly number[] | undefined;
  if (lengths ? !lengths.includes(bytes.length) : bytes.length < SHORTEST) {
    const message = `the signature has ${countOf(bytes.length, "byte")}; one made with ${show(alg)} has ${lengths?.join(" or ") ?? `at least ${SHORTEST}`}`;
    return faultsIn(proof, impossibleSignature, { pointer, message, actual: signature });
  }
  if (!verdict.ok || !hasPlaceholderKey(verdict.claim.anchor, tree)) return [];
  const message = `the signature is accepted, though the public key ${show(verdict.claim.kid)} is a placeholder that can verify nothing`;
  return faultsIn(proof, placeholderProof, { pointer, message });
}

/** The `x` of any real elliptic-curve key has at least 32 bytes. */
function hasPlaceholderKey({ public_key_ref: path }: Record<string, unknown>, tree: Tree): boolean {
  const x = isText(path) ? dig(tree.open(path).object, "x") : undefined;
  return typeof x === "string" && (!isBase64url(x) || x.length * 6 < SHORTEST * 8);
}
