import { errorMessage, InputError, isObject } from "@crossfoot/core";
import { encode } from "jose/base64url";
import { canonicalJson } from "../check/canonical/stringify.js";
import { encodeBase64url } from "../check/base64url.js";
import { isText } from "../check/values.js";
import { bytesOf } from "./content.js";
import { CURVES, importPrivateKey } from "./keys.js";
import type { Signer } from "../admit/verifier/types.js";

/** Makes signatures of one `typ`. Payloads are given in base64url. */
export type JwsMaker = (payload: string) => Promise<{ header: string; signature: string }>;

/** A private JWK as a `Signer`, or the caller's own `Signer` once it is checked. */
export async function signerOf(key: unknown): Promise<Signer> {
  if (!isObject(key) || typeof key.sign !== "function") return importPrivateKey(key);
  if (CURVES.has(key.alg) && isText(key.kid)) return key as unknown as Signer;
  throw new InputError("a signer needs a kid, and an alg of ES256, Ed25519 or EdDSA", { reason: "invalid-option" });
}

export function jwsMaker(signer: Signer, typ: string): JwsMaker {
  const header = encode(canonicalJson({ alg: signer.alg, kid: signer.kid, typ }));
  const failure = (message: string, cause?: unknown): InputError =>
    new InputError(`the signer of ${signer.kid} ${message}`, { reason: "unusable-system", cause });
  return async (payload) => {
    let signature: Uint8Array;
    try {
      signature = await signer.sign(bytesOf(`${header}.${payload}`));
    } catch (error) {
      throw failure(`failed: ${errorMessage(error)}`, error);
    }
    if (signature.length === 64) return { header, signature: encode(signature) };
    throw failure("must return 64 bytes; for ES256, convert a DER signature to R and S");
  };
}

/** A compact detached JWS over ASCII text, which canonical JSON is. */
export async function detachedJws(make: JwsMaker, ascii: string): Promise<string> {
  const { header, signature } = await make(encodeBase64url(ascii));
  return `${header}..${signature}`;
}
