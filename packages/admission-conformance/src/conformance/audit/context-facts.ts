import { type JsonObject, type Remark, show } from "@crossfoot/core";
import type { Digest } from "../../check/canonical/digest.js";
import { A_TIMESTAMP, elapsed } from "../../check/time.js";
import { dig, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import { ageRefusal } from "./context-checks.js";

/** What a context says that the receipt's evidence must record. */
export interface Facts {
  /** The type of the one evidence item that it is about. */
  type: string;
  result: "verified" | "failed" | "stale" | "unavailable";
  /** Any `status_result` must be this. */
  status?: unknown;
  /** The mandate whose use the context tracks. */
  mandate?: Digest;
  /** Where the context does not fit the receipt. Pointers are within the context. */
  misfits: (Remark | undefined)[];
}

const SOURCES = ["runtime_attestation", "status_bundle"];
const KEY_BASIS = "json-sorted-no-whitespace-vate-v0.3-fixture";
export const CONSUME_KEY_PREFIX = "vate-fixture-json-sha256:";
export const MANDATE_ROLE = "normalized_payment_authority";

/** The context has passed its own check. A remark means that nothing can be derived from it. */
export function factsOf(corpusCase: CorpusCase, check: Entry, context: JsonObject): Facts | Remark {
  const receipt = corpusCase.named("admission_receipt")?.object;
  if (check.fields.kind === "replay") return replayFacts(corpusCase, context, dig(receipt, "request", "request_id"));
  if (check.fields.kind === "binding") {
    const { binding, expected, actual } = context;
    if (binding !== "runtime") return mustBeOneOf("/binding", binding, ["runtime"]);
    const misfits = [differs("/actual", actual, "the receipt's runtime", dig(receipt, "subject", "runtime"))];
    return { type: "runtime_attestation", result: actual === expected ? "verified" : "failed", misfits };
  }
  const { source: type, availability } = context;
  if (!isOneOf(type, SOURCES)) return mustBeOneOf("/source", type, SOURCES);
  const ofStatus = type === "status_bundle";
  if (ofStatus && availability === "unavailable")
    return { type, result: availability, status: availability, misfits: [] };
  const [old, status] = [ageRefusal(corpusCase, check, context), ofStatus ? context.status : undefined];
  if (old?.reason === "SCHEMA_INVALID") return old;
  return { type, status, result: status === "revoked" ? "failed" : old ? "stale" : "verified", misfits: [] };
}

function replayFacts(corpusCase: CorpusCase, context: JsonObject, requestId: unknown): Facts | Remark {
  const { state, replay_key: key, nonce, consume_key_basis: basis } = context;
  const facts = { status: state, result: state === "unused" ? "verified" : "failed" } as const;
  const mandates = corpusCase.inputs.filter(({ role }) => role === MANDATE_ROLE);
  const history = historyFault(corpusCase, context);
  if (basis === undefined && mandates.length === 0) {
    const own = differs("/replay_key", key, "the request id and the nonce", `${String(requestId)}:${String(nonce)}`);
    return { ...facts, type: "admission_request", misfits: [own, history] };
  }
  const [input] = mandates;
  const selects = dig(basis, "artifact") === input?.artifact && dig(basis, "canonicalization") === KEY_BASIS;
  const file = mandates.length === 1 && selects ? input?.file : undefined;
  if (!file?.object)
    return mustBe("/consume_key_basis", basis, `the case's one readable ${MANDATE_ROLE} input, under ${KEY_BASIS}`);
  const [mandate, due] = [file.digest, CONSUME_KEY_PREFIX + file.digest.value];
  const cited = dig(basis, "digest");
  const reused = nonce === due || nonce === dig(file.object, "constraints", "replay_nonce");
  const misfits = [
    corpusCase.line.sameDigest(cited, mandate)
      ? undefined
      : mustBe("/consume_key_basis/digest", cited, `the mandate's, ${mandate.value}`),
    differs("/replay_key", key, "the mandate's key", due),
    reused ? mustBe("/nonce", nonce, "neither the key nor the mandate's own nonce") : undefined,
    history,
  ];
  return { ...facts, type: "payment_mandate", mandate, misfits };
}

function historyFault(
  { line }: CorpusCase,
  { state, first_seen_at: first, checked_at: now }: JsonObject,
): Remark | undefined {
  if (state === "unused" && first === undefined) return undefined;
  const known = (elapsed(line.readTime(first), line.readTime(now)) ?? -1n) >= 0n;
  return known ? undefined : mustBe("/first_seen_at", first, `${A_TIMESTAMP}, and not after checked_at`);
}

export function differs(pointer: string, actual: unknown, whose: string, expected: unknown): Remark | undefined {
  return actual === expected ? undefined : { ...mustBe(pointer, actual, `${whose}, ${show(expected)}`), expected };
}
