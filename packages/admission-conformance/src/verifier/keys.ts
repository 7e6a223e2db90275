import { errorMessage, InputError, isObject, type JsonObject } from "@crossfoot/core";
import type { CryptoKey } from "jose";
import { exportJWK } from "jose/key/export";
import { generateKeyPair } from "jose/key/generate/keypair";
import { importJWK } from "jose/key/import";
import { sha256Hex } from "../canonical/digest.js";
import { isText } from "../gates/values.js";

/** The curve of each algorithm that is accepted. `Ed25519` is the newer name of `EdDSA` on that curve. */
export const CURVES: ReadonlyMap<unknown, string> = new Map([
  ["ES256", "P-256"],
  ["EdDSA", "Ed25519"],
  ["Ed25519", "Ed25519"],
]);

export type Algorithm = "ES256" | "EdDSA" | "Ed25519";

export interface KeyPair {
  alg: Algorithm;
  kid: string;
  privateJwk: JsonObject;
  publicJwk: JsonObject;
}

export interface SigningKey {
  alg: string;
  kid: string;
  key: CryptoKey;
}

/**
 * A new key pair. Its `kid` is the issuer, `#`, and a fingerprint of the key, unless one is given.
 *
 * @example
 * const { privateJwk, publicJwk, kid } = await generateKey({ issuer: "did:web:wallet.example" });
 */
export async function generateKey(options: {
  issuer: string;
  alg?: Algorithm | undefined;
  kid?: string | undefined;
}): Promise<KeyPair> {
  const { issuer, alg = "ES256" } = options;
  const pair = await generateKeyPair(alg, { extractable: true });
  const [secret, open] = await Promise.all([exportJWK(pair.privateKey), exportJWK(pair.publicKey)]);
  const kid = options.kid ?? `${issuer}#${sha256Hex(open.x ?? "").slice(0, 16)}`;
  return { alg, kid, privateJwk: { ...secret, alg, kid }, publicJwk: { ...open, alg, kid } };
}

export async function importSigningKey(jwk: unknown): Promise<SigningKey> {
  const unusable = (why: string): InputError => new InputError(`the signing key ${why}`);
  if (!isObject(jwk) || (jwk.crv !== "P-256" && jwk.crv !== "Ed25519")) throw unusable("is no P-256 or Ed25519 JWK");
  if (!isText(jwk.d)) throw unusable("is a public key; give the private one");
  if (!isText(jwk.kid)) throw unusable("has no kid");
  const { alg = jwk.crv === "P-256" ? "ES256" : "EdDSA" } = jwk;
  if (!isText(alg) || CURVES.get(alg) !== jwk.crv) throw unusable(`has an alg that does not go with ${jwk.crv}`);
  try {
    return { alg, kid: jwk.kid, key: (await importJWK({ ...publicPart(jwk), d: jwk.d }, alg)) as CryptoKey };
  } catch (error) {
    throw unusable(`is damaged: ${errorMessage(error)}`);
  }
}

/** Throws if the key is not of the algorithm's curve, so that no secret can pass for a public key. */
export async function importPublicKey(jwk: unknown, alg: string): Promise<CryptoKey> {
  if (!isObject(jwk) || jwk.crv !== CURVES.get(alg)) throw new Error(`it is no JWK for ${alg}`);
  return (await importJWK(publicPart(jwk), alg)) as CryptoKey;
}

function publicPart({ crv, x, y }: JsonObject): { kty: string; crv: string; x: string; y?: string } {
  return crv === "P-256"
    ? { kty: "EC", crv, x: String(x), y: String(y) }
    : { kty: "OKP", crv: "Ed25519", x: String(x) };
}
