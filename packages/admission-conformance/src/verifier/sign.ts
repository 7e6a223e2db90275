import { InputError } from "@crossfoot/core";
import { encode } from "jose/base64url";
import { FlattenedSign } from "jose/jws/flattened/sign";
import { canonicalJson } from "../canonical/stringify.js";
import { encodeBase64url } from "../gates/base64url.js";
import { dig } from "../gates/values.js";
import { postExecutionReceiptKind } from "../kinds/messages.js";
import { evidenceClaimsKind } from "./inputs.js";
import { importSigningKey, type SigningKey } from "./keys.js";
import { jsonOf } from "./signatures.js";

/** A signature of one type cannot pass for one of the other. */
export const EVIDENCE_TYP = "vate-evidence+jws";
export const RECEIPT_TYP = "vate-receipt+jws";

const encoder = new TextEncoder();

export function bytesOf(content: Uint8Array | string): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

export interface Signer {
  alg: string;
  kid: string;
  /** A compact detached JWS over canonical JSON. */
  sign(json: string): Promise<string>;
}

/** Every decision is signed, so this spares jose's work on a header that never changes and a payload that is ASCII. */
export function receiptSigner({ alg, kid, key }: SigningKey): Signer {
  const header = encodeBase64url(canonicalJson({ alg, kid, typ: RECEIPT_TYP }));
  const algorithm = alg === "ES256" ? { name: "ECDSA", hash: "SHA-256" } : { name: "Ed25519" };
  return {
    alg,
    kid,
    async sign(json) {
      const signature = await crypto.subtle.sign(algorithm, key, encoder.encode(`${header}.${encodeBase64url(json)}`));
      return `${header}..${encode(new Uint8Array(signature))}`;
    },
  };
}

/**
 * A compact detached JWS over the exact bytes of a piece of evidence or a post-execution receipt.
 *
 * @example
 * const content = JSON.stringify(claims);
 * const evidence = { content, proof: await signEvidence(content, privateJwk) };
 */
export async function signEvidence(content: Uint8Array | string, privateJwk: unknown): Promise<string> {
  const { alg, kid, key } = await importSigningKey(privateJwk);
  const jws = await new FlattenedSign(bytesOf(content)).setProtectedHeader({ alg, kid, typ: EVIDENCE_TYP }).sign(key);
  return `${jws.protected ?? ""}..${jws.signature}`;
}

/** Throws an `InputError` that says why no verifier would accept `content`, which the message calls `name`. */
export function checkSignable(content: Uint8Array | string, name: string): void {
  const value = jsonOf(content);
  if (value === undefined) throw new InputError(`${name} is not strict JSON in UTF-8, so no verifier could read it`);
  const kind = dig(value, "receipt_type") === undefined ? evidenceClaimsKind : postExecutionReceiptKind;
  const [fault] = kind.check(value).findings.filter(({ severity }) => severity !== "info");
  if (fault)
    throw new InputError(
      `${name} is not a usable ${kind.title}: ${fault.message}${fault.pointer && `, at ${fault.pointer}`}`,
    );
}
