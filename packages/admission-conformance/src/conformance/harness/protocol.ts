import type { JsonObject } from "@crossfoot/core";
import type { Digest } from "../../check/canonical/digest.js";
import type { Unchecked } from "../../check/values.js";

/** Raised if a message ever changes its meaning. New keys may come without it. */
export const PROTOCOL = 1;

/** What a case gives an implementation. Most cases have one of these parts, and test one gate. */
export interface CaseInput {
  /** Where the case declares its inputs: exactly those, and no other part. */
  sut_inputs?: { artifact: string; role: string; media_type: string; document: unknown }[];
  /** An admission request, which may be malformed, and the time at which to judge it. */
  request?: unknown;
  now?: unknown;
  /** Under request binding: what the request asks to run. A reply that admits it gives the `effective` operation. */
  operation?: unknown;
  /** Under request binding: whether the caller wants a new permit before a narrowed operation runs. */
  require_new_permit?: boolean;
  /** Those of the request's evidence that the corpus holds. */
  evidence?: { uri: string; document: unknown }[];
  policy?: unknown;
  /** Documents, and the digests that are cited for them. `of` is `evidence`, `policy`, or the field that cites it. */
  digests?: { of: string; document: unknown; cited: Unchecked<Digest> | null }[];
  trust_queries?: {
    trust_bundle: unknown;
    issuer_id: unknown;
    kid: unknown;
    evidence_type: unknown;
    alg?: unknown;
    checked_at?: unknown;
  }[];
  /** Their signatures are placeholders. */
  proofs?: { proof: unknown; payload: unknown; trust_bundle: unknown; typ?: unknown; checked_at?: unknown }[];
  attenuations?: unknown[];
  /** Each has a `kind`: `freshness`, `binding` or `replay`. */
  contexts?: JsonObject[];
  admission_receipt?: unknown;
  post_execution_receipt?: unknown;
  /** Where the corpus has no request: what its finished receipt says was asked, without what was decided. */
  recorded?: JsonObject;
}

export interface Question {
  protocol: number;
  id: string;
  input: CaseInput;
}

/** Sent after a reply that has `observes: true`. The names would give the answer away if they came before it. */
export interface FollowUp {
  protocol: number;
  id: string;
  observe: string[];
}

/** The implementation under test. */
export interface Implementation {
  /** One line in, one line out; or why there was none. */
  ask(line: string): Promise<{ ok: true; line: string } | { ok: false; message: string }>;
  /** Called after a reply that makes no sense, since the next might belong to this question. */
  restart(): void;
}
