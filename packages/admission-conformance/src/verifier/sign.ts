import { FlattenedSign } from "jose/jws/flattened/sign";
import { importSigningKey, type SigningKey } from "./keys.js";

/** A signature of one type cannot pass for one of the other. */
export const EVIDENCE_TYP = "vate-evidence+jws";
export const RECEIPT_TYP = "vate-receipt+jws";

const encoder = new TextEncoder();

export function bytesOf(content: Uint8Array | string): Uint8Array {
  return typeof content === "string" ? encoder.encode(content) : content;
}

export async function signDetached(
  content: Uint8Array | string,
  { alg, kid, key }: SigningKey,
  typ: string,
): Promise<string> {
  const jws = await new FlattenedSign(bytesOf(content)).setProtectedHeader({ alg, kid, typ }).sign(key);
  return `${jws.protected ?? ""}..${jws.signature}`;
}

/**
 * A compact detached JWS over the exact bytes of a piece of evidence or a post-execution receipt.
 *
 * @example
 * const content = JSON.stringify(claims);
 * const evidence = { content, proof: await signEvidence(content, privateJwk) };
 */
export async function signEvidence(content: Uint8Array | string, privateJwk: unknown): Promise<string> {
  return signDetached(content, await importSigningKey(privateJwk), EVIDENCE_TYP);
}
