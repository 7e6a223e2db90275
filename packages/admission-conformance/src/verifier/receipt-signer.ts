import { InputError } from "@crossfoot/core";
import { canonicalJson } from "../canonical/stringify.js";
import { DIGEST_BASIS } from "../gates/profile.js";
import { admissionReceiptKind } from "../kinds/messages.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { RECEIPT_TYP } from "./signatures.js";
import { detachedJws, jwsMaker } from "./signer.js";
import type { Signer } from "./types.js";

/** Gives a receipt its `proof`: a detached JWS over its canonical JSON without `proof.jws`, so that it may be laid out anew. */
export function receiptSigner(signer: Signer): (receipt: AdmissionReceipt) => Promise<void> {
  const make = jwsMaker(signer, RECEIPT_TYP);
  const { alg, kid } = signer;
  return async (receipt) => {
    const proof = { format: "detached_jws", alg, kid, payload_canonicalization: DIGEST_BASIS } as const;
    receipt.proof = proof;
    // Another thread signs while the receipt is checked.
    const jws = detachedJws(make, canonicalJson(receipt));
    const { ok, findings } = admissionReceiptKind.check(receipt);
    Object.assign(proof, { jws: await jws });
    if (!ok) throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
  };
}
