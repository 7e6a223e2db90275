import { InputError } from "@crossfoot/core";
import { encode } from "jose/base64url";
import { canonicalJson } from "../canonical/stringify.js";
import { encodeBase64url } from "../gates/base64url.js";
import { DIGEST_BASIS } from "../gates/profile.js";
import { admissionReceiptKind } from "../kinds/messages.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { bytesOf } from "./content.js";
import type { SigningKey } from "./keys.js";
import { RECEIPT_TYP } from "./signatures.js";

/**
 * Gives a receipt its `proof`: a detached JWS over its canonical JSON without `proof.jws`, so that the file may be laid
 * out anew. Every decision is signed, so this spares jose's work on a header that never changes.
 */
export function receiptSigner({ alg, kid, key }: SigningKey): (receipt: AdmissionReceipt) => Promise<void> {
  const header = encodeBase64url(canonicalJson({ alg, kid, typ: RECEIPT_TYP }));
  const algorithm = alg === "ES256" ? { name: "ECDSA", hash: "SHA-256" } : { name: "Ed25519" };
  return async (receipt) => {
    const proof = { format: "detached_jws", alg, kid, payload_canonicalization: DIGEST_BASIS } as const;
    receipt.proof = proof;
    const input = bytesOf(`${header}.${encodeBase64url(canonicalJson(receipt))}`);
    // Another thread signs while the receipt is checked.
    const signature = crypto.subtle.sign(algorithm, key, input);
    const { ok, findings } = admissionReceiptKind.check(receipt);
    Object.assign(proof, { jws: `${header}..${encode(new Uint8Array(await signature))}` });
    if (!ok) throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
  };
}
