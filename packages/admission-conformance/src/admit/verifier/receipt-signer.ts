import { InputError } from "@crossfoot/core";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { DIGEST_BASIS } from "../../check/profile.js";
import { admissionReceiptKind } from "../../check/kinds/messages.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import { RECEIPT_TYP } from "../../wire/signatures.js";
import { detachedJws, jwsMaker } from "../../wire/keys.js";
import type { Signer } from "./types.js";

/**
 * Gives a receipt its `proof`: a detached JWS over its canonical JSON without `proof.jws`, so that it may be laid out
 * anew. The result is the canonical JSON of the signed receipt.
 */
export function receiptSigner(signer: Signer): (receipt: AdmissionReceipt) => Promise<string> {
  const make = jwsMaker(signer, RECEIPT_TYP);
  const { alg, kid } = signer;
  return async (receipt) => {
    const proof = { format: "detached_jws", alg, kid, payload_canonicalization: DIGEST_BASIS } as const;
    receipt.proof = proof;
    const text = canonicalJson(receipt);
    // Another thread signs while the receipt is checked.
    const signing = detachedJws(make, text);
    const { ok, findings } = admissionReceiptKind.check(receipt);
    // `jws` sorts just before `kid`, and no member that sorts after `proof` has a `kid`.
    const at = text.lastIndexOf('"kid":');
    const jws = await signing;
    Object.assign(proof, { jws });
    if (!ok) throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
    return `${text.slice(0, at)}"jws":"${jws}",${text.slice(at)}`;
  };
}
