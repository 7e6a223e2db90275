import { InputError } from "@crossfoot/core";
import { FlattenedSign } from "jose/jws/flattened/sign";
import { dig } from "../gates/values.js";
import { postExecutionReceiptKind } from "../kinds/messages.js";
import { bytesOf, readJson } from "./content.js";
import { evidenceClaimsKind, requireReliable } from "./inputs.js";
import { importSigningKey } from "./keys.js";
import { EVIDENCE_TYP } from "./signatures.js";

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
  const read = readJson(content);
  if (!read.ok) throw new InputError(`no verifier could read ${name}: ${read.message}`);
  const kind = dig(read.value, "receipt_type") === undefined ? evidenceClaimsKind : postExecutionReceiptKind;
  requireReliable(kind, read.value, name);
}
