import { InputError, isObject } from "@crossfoot/core";
import { postExecutionReceiptKind } from "../check/kinds/messages.js";
import { readJson } from "./content.js";
import { evidenceClaimsKind, requireReliable } from "../check/enforceable.js";
import { EVIDENCE_TYP } from "./signatures.js";
import { createJwsSigner, signDetached, toSigner } from "./keys.js";

/**
 * A compact detached JWS over the exact bytes of a piece of evidence or a post-execution receipt.
 * The key is a private JWK or a `Signer`.
 *
 * @example
 * const content = JSON.stringify(claims);
 * const evidence = { content, proof: await signEvidence(content, privateJwk) };
 */
export async function signEvidence(content: Uint8Array | string, privateJwk: unknown): Promise<string> {
  return signDetached(createJwsSigner(await toSigner(privateJwk), EVIDENCE_TYP), content);
}

/** Throws an `InputError` that says why no verifier would accept `content`, which the message calls `name`. */
export function checkSignable(content: Uint8Array | string, name: string): void {
  const read = readJson(content);
  if (!read.ok) throw new InputError(`no verifier could read ${name}: ${read.message}`);
  const kind = isObject(read.value) && "receipt_type" in read.value ? postExecutionReceiptKind : evidenceClaimsKind;
  requireReliable(kind, read.value, name);
}
