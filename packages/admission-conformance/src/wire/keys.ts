import {
  errorMessage,
  InputError,
  isObject,
  type JsonObject,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
} from "@crossfoot/core";
import type { CryptoKey } from "jose";
import { exportJWK } from "jose/key/export";
import { generateKeyPair } from "jose/key/generate/keypair";
import { importJWK } from "jose/key/import";
import { sha256Hex } from "../check/canonical/digest.js";
import { canonicalJson } from "../check/canonical/stringify.js";
import { isText } from "../check/values.js";
import { encodeBase64url, toBytes } from "./content.js";

/** The curve of each algorithm that is accepted. `Ed25519` is the newer name of `EdDSA` on that curve. */
export const CURVES: ReadonlyMap<unknown, string> = new Map([
  ["ES256", "P-256"],
  ["EdDSA", "Ed25519"],
  ["Ed25519", "Ed25519"],
]);

export type Algorithm = "ES256" | "EdDSA" | "Ed25519";

/** A key that is held elsewhere, such as in a KMS. */
export interface Signer {
  alg: Algorithm;
  kid: string;
  /** The 64-byte signature of `data`. For ES256 that is R and then S, over the SHA-256 of `data`: not DER. */
  sign(data: Uint8Array): Uint8Array | Promise<Uint8Array>;
}

export interface KeyPair {
  alg: Algorithm;
  kid: string;
  privateJwk: JsonObject;
  publicJwk: JsonObject;
}

export const KEY_OPTIONS = {
  issuer: option.required(option.name),
  alg: option.oneOf("ES256", "Ed25519", "EdDSA"),
  kid: option.name,
};

/**
 * A new key pair. Its `kid` is the issuer, `#`, and a fingerprint of the key, unless one is given.
 *
 * @example
 * const { privateJwk, publicJwk, kid } = await generateKey({ issuer: "did:web:wallet.example" });
 */
export async function generateKey(options: OptionsOf<typeof KEY_OPTIONS>): Promise<KeyPair> {
  requireOptions("generateKey", options, KEY_OPTIONS);
  const { issuer, alg = "ES256" } = options;
  const pair = await generateKeyPair(alg, { extractable: true });
  const [secret, open] = await Promise.all([exportJWK(pair.privateKey), exportJWK(pair.publicKey)]);
  const kid = options.kid ?? `${issuer}#${sha256Hex(open.x ?? "").slice(0, 16)}`;
  return { alg, kid, privateJwk: { ...secret, alg, kid }, publicJwk: { ...open, alg, kid } };
}

async function importPrivateKey(jwk: unknown): Promise<Signer> {
  const unusable = (why: string): InputError => new InputError(`the signing key ${why}`);
  if (!isObject(jwk) || (jwk.crv !== "P-256" && jwk.crv !== "Ed25519")) throw unusable("is no P-256 or Ed25519 JWK");
  if (!isText(jwk.d)) throw unusable("is a public key; give the private one");
  if (!isText(jwk.kid)) throw unusable("has no kid");
  const { alg = jwk.crv === "P-256" ? "ES256" : "EdDSA" } = jwk;
  if (!isText(alg) || CURVES.get(alg) !== jwk.crv) throw unusable(`has an alg that does not go with ${jwk.crv}`);
  const bar = findRestriction(jwk, "sign");
  if (bar !== undefined) throw unusable(`cannot be used: ${bar}`);
  try {
    const key = (await importJWK({ ...pickPublicPart(jwk), d: jwk.d }, alg)) as CryptoKey;
    const algorithm = alg === "ES256" ? { name: "ECDSA", hash: "SHA-256" } : { name: "Ed25519" };
    const sign = async (data: Uint8Array): Promise<Uint8Array> =>
      new Uint8Array(await crypto.subtle.sign(algorithm, key, data));
    return { alg: alg as Algorithm, kid: jwk.kid, sign };
  } catch (error) {
    throw unusable(`is damaged: ${errorMessage(error)}`);
  }
}

/** Throws if the key is not of the algorithm's curve, so that no secret can pass for a public key. */
export async function importPublicKey(jwk: unknown, alg: string): Promise<CryptoKey> {
  if (!isObject(jwk) || jwk.crv !== CURVES.get(alg)) throw new Error(`it is no JWK for ${alg}`);
  const bar = findRestriction(jwk, "verify");
  if (bar !== undefined) throw new Error(bar);
  return (await importJWK(pickPublicPart(jwk), alg)) as CryptoKey;
}

/** What a JWK says against its own use for signatures (RFC 7517 §4.2 to §4.4), or about an end that is not checked here. */
function findRestriction(jwk: JsonObject, operation: "sign" | "verify"): string | undefined {
  const { use = "sig", key_ops: operations = [operation], alg } = jwk;
  if (use !== "sig") return 'its use is not "sig"';
  if (!Array.isArray(operations) || !operations.includes(operation)) return `its key_ops lack "${operation}"`;
  if (alg !== undefined && CURVES.get(alg) !== jwk.crv) return "its alg is not a signature algorithm of its curve";
  const end = ["revoked", "revoked_at", "exp", "expires_at", "nbf"].find((name) => jwk[name]);
  return end && `it has ${end}, which is only enforced on its entry in the trust bundle`;
}

function pickPublicPart({ crv, x, y }: JsonObject): { kty: string; crv: string; x: string; y?: string } {
  return crv === "P-256"
    ? { kty: "EC", crv, x: String(x), y: String(y) }
    : { kty: "OKP", crv: "Ed25519", x: String(x) };
}

/** Makes signatures of one `typ`. Payloads are given in base64url. */
export type JwsSigner = (payload: string) => Promise<{ header: string; signature: string }>;

/** A private JWK as a `Signer`, or the caller's own `Signer` once it is checked. */
export async function toSigner(key: unknown): Promise<Signer> {
  if (!isObject(key) || typeof key.sign !== "function") return importPrivateKey(key);
  if (CURVES.has(key.alg) && isText(key.kid)) return key as unknown as Signer;
  throw optionError("a signer needs a kid, and an alg of ES256, Ed25519 or EdDSA");
}

/** `jose` signs only with a key that it holds, and a `Signer` may keep its key elsewhere. */
export function createJwsSigner(signer: Signer, typ: string): JwsSigner {
  const header = encodeBase64url(canonicalJson({ alg: signer.alg, kid: signer.kid, typ }));
  const failure = (message: string, cause?: unknown): InputError =>
    new InputError(`the signer of ${signer.kid} ${message}`, { reason: "unusable-system", cause });
  return async (payload) => {
    let signature: Uint8Array;
    try {
      signature = await signer.sign(toBytes(`${header}.${payload}`));
    } catch (error) {
      throw failure(`failed: ${errorMessage(error)}`, error);
    }
    if (signature.length === 64) return { header, signature: encodeBase64url(signature) };
    throw failure("must return 64 bytes; for ES256, convert a DER signature to R and S");
  };
}

/** A compact detached JWS over bytes, or over the UTF-8 of a text. */
export async function signDetached(make: JwsSigner, content: Uint8Array | string): Promise<string> {
  const { header, signature } = await make(encodeBase64url(content));
  return `${header}..${signature}`;
}
