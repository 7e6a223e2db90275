// The signature operations of VATE's verifier and guard, alone and by the same means: Web Crypto, with keys that are
// imported once, and with the encoding that a JWS needs.
import type { Algorithm, KeyPair } from "@crossfoot/admission-conformance/verifier";
import { base64url, type CryptoKey, importJWK } from "jose";

export interface SignatureOperations {
  /** Verifies a compact JWS, or a detached one with its `content`. It throws for a bad signature. */
  verify: (jws: string, content?: string | Uint8Array) => Promise<void>;
  /** Signs ASCII text under the header of `like`. */
  sign: (like: string, text: string) => Promise<string>;
}

export async function signatureOperations(alg: Algorithm, pair: KeyPair): Promise<SignatureOperations> {
  const privateKey = (await importJWK(pair.privateJwk, alg)) as CryptoKey;
  const publicKey = (await importJWK(pair.publicJwk, alg)) as CryptoKey;
  const algorithm = alg === "ES256" ? { name: "ECDSA", hash: "SHA-256" } : { name: "Ed25519" };
  const encoder = new TextEncoder();
  return {
    async verify(jws, content) {
      const [header = "", payload = "", signature = ""] = jws.split(".");
      const input = encoder.encode(`${header}.${content === undefined ? payload : base64url.encode(content)}`);
      if (!(await crypto.subtle.verify(algorithm, publicKey, base64url.decode(signature), input)))
        throw new Error("the signature does not verify");
    },
    async sign(like, text) {
      const payload = btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
      const input = encoder.encode(`${like.slice(0, like.indexOf("."))}.${payload}`);
      return base64url.encode(new Uint8Array(await crypto.subtle.sign(algorithm, privateKey, input)));
    },
  };
}
