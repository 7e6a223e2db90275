import { isObject, type JsonObject } from "@crossfoot/core";
import { digestOf, sha256Hex } from "../../check/canonical/digest.js";
import { parseSpelledJson } from "@crossfoot/core/json";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { isBase64url } from "../../check/values.js";
import { CONSUME_KEY_PREFIX } from "../run/context-checks.js";
import type { CaseInput } from "./protocol.js";

/** The corpus names things after their case, as in `areq-…-stale-001` and `did:web:revoked-agent.example`. */
const LABEL = /(^|_)(id|kid|uri|ref|reference|nonce|key|audience|runtime|required|presented)$/;
/** Each states a verdict, or remarks on one. */
const COMMENT =
  /^(failure_reason|diagnostic_code|human_readable_summary|policy_would_.*|mapping_only|resource_binding)$/;
const SCHEME = /^(did:\w+:|[a-z][\w+.-]*:\/\/)/;

/**
 * A copy of a case's input that no longer hints at its answer. Each label gets a pseudonym and comments go. Values
 * that were equal stay equal, and a digest that matched a document matches its copy.
 */
export function blind(input: CaseInput, salt: string): CaseInput {
  const replacements = new Map<string, string>();
  visit(input, (holder, key, text) => {
    const mockDigest = key === "value" && holder.alg === "sha-256" && !/^[0-9a-f]{64}$/i.test(text);
    if ((LABEL.test(key) || mockDigest) && text !== "") replacements.set(text, makePseudonym(text, salt));
  });
  // What a proof covers cannot change, nor can whatever must equal it.
  for (const { proof, payload } of input.proofs ?? []) {
    visit([proof, payload], (_holder, _key, text) => replacements.delete(text));
    const signature = isObject(proof) && proof.signature_b64u;
    if (isBase64url(signature)) replacements.set(signature, sha256Hex(salt + signature));
  }

  const cited = [...(input.digests ?? []), ...(input.evidence ?? []), ...(input.sut_inputs ?? [])].map(
    ({ document }) => document,
  );
  const bound = input.operation === undefined ? [] : [input.operation, input.policy];
  const documents = [...cited, ...bound, input.admission_receipt, input.request].filter((one) => one !== undefined);
  // Documents cite each other's digests, so a change may take as many rounds as there are documents to settle.
  for (let round = 0, settled = false; !settled && round <= documents.length; round++) {
    settled = true;
    for (const document of documents) {
      const [before, after] = [digestOf(document).value, digestOf(rewrite(document, replacements)).value];
      settled &&= after === (replacements.get(before) ?? before);
      for (const prefix of ["", "sha-256:", CONSUME_KEY_PREFIX]) replacements.set(prefix + before, prefix + after);
    }
  }
  return rewrite(input, replacements) as CaseInput;
}

/** Keeps the form of a URL or DID, and the tie between an issuer and its `issuer#key`. */
function makePseudonym(label: string, salt: string): string {
  const parts = label.split("#").map((part) => {
    const [scheme] = SCHEME.exec(part) ?? [];
    const name = sha256Hex(salt + part).slice(0, 16);
    return scheme === undefined ? name : `${scheme}${name}.example`;
  });
  return parts.join("#");
}

function rewrite(value: unknown, replacements: ReadonlyMap<string, string>): unknown {
  const copy = parseSpelledJson(canonicalJson(value));
  dropComments(copy);
  visit(copy, (holder, key, text) => {
    const replacement = replacements.get(text);
    if (replacement !== undefined) holder[key] = replacement;
  });
  return copy;
}

function dropComments(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (COMMENT.test(key)) Reflect.deleteProperty(value, key);
    else dropComments(member);
  }
}

function visit(value: unknown, onText: (holder: JsonObject, key: string, text: string) => unknown): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (typeof member === "string") onText(value as JsonObject, key, member);
    else visit(member, onText);
  }
}
