import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { sameValue } from "../check/canonical/equal.js";
import { findUnenforcedKey } from "../check/enforceable.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { TrustAnchor, TrustBundle } from "../check/schema/index.js";
import { A_TIMESTAMP, elapsed, readRfc3339, type TimeReader } from "../check/time.js";
import { isBlank, isGiven, isOneOf, isText, isTextList, mustBe, mustBeOneOf, type Unchecked } from "../check/values.js";
import { isEvidenceType, type Vocabulary, VOCABULARY } from "../check/vocabulary.js";
import { malformed, type Refusal, refuse } from "./refusal.js";

/** What the gates take from their surroundings. The runner swaps in the corpus's registry and looser timestamps. */
export interface Dialect {
  vocabulary: Vocabulary;
  readTime: TimeReader;
}

export const STANDARD_DIALECT: Dialect = { vocabulary: VOCABULARY, readTime: readRfc3339 };

/** The fields are unknown because they come from the evidence; the gate refuses what is malformed. */
export interface TrustQuery {
  issuer: unknown;
  kid: unknown;
  evidenceType: unknown;
  /** Without it, the algorithm goes unchecked. */
  alg?: unknown;
  /** A timestamp. Without it, the anchor's period of validity goes unchecked. */
  checkedAt?: unknown;
}

export type TrustRefusal = Refusal<
  | "SCHEMA_INVALID"
  | "UNKNOWN_TRUST_ANCHOR"
  | "TRUST_ANCHOR_REVOKED"
  | "TRUST_ANCHOR_NOT_YET_VALID"
  | "TRUST_ANCHOR_EXPIRED"
  | "ALG_NOT_ALLOWED"
  | "ISSUER_NOT_AUTHORIZED"
>;

/** Pointers are within the trust bundle. */
export type TrustVerdict = { ok: true; anchor: JsonObject; pointer: string } | TrustRefusal;

const WITHDRAWN = ["revoked", "disabled", "suspended"];
const A_LIST = "a non-empty array of non-empty strings";

/** Finds the one active anchor that may vouch for this evidence. The first failure wins. */
export function lookUpTrust(bundle: unknown, query: TrustQuery, dialect: Dialect = STANDARD_DIALECT): TrustVerdict {
  const { issuers }: Unchecked<TrustBundle> = bundle ?? {};
  if (!isArray(issuers) || issuers.length === 0 || !issuers.every(isObject)) {
    return malformed(mustBe("/issuers", issuers, "a non-empty array of objects"));
  }
  const [anchor, twin] = issuers.filter(
    (one) => sameValue(one.issuer_id, query.issuer) && sameValue(one.kid, query.kid),
  );
  if (!anchor || twin) {
    const key = `the key ${show(query.kid)} of ${show(query.issuer)}`;
    return twin
      ? malformed({ pointer: `/issuers/${issuers.lastIndexOf(twin)}`, message: `${key} is listed twice` })
      : refuse("UNKNOWN_TRUST_ANCHOR", { pointer: "/issuers", message: `${key} is not in the trust bundle` });
  }
  const pointer = `/issuers/${issuers.indexOf(anchor)}`;
  return (
    checkActive(anchor, pointer, query.checkedAt, dialect) ??
    checkAlgorithm(anchor, pointer, query.alg) ??
    checkEvidenceType(anchor, pointer, query.evidenceType, dialect) ?? { ok: true, anchor, pointer }
  );
}

/** Refuses an anchor, which stands at `pointer`, that is withdrawn or is outside its period at `checkedAt`. */
function checkActive(
  anchor: JsonObject,
  pointer: string,
  checkedAt: unknown,
  { readTime }: Dialect = STANDARD_DIALECT,
): TrustRefusal | undefined {
  return checkStatus(anchor, pointer) ?? checkPeriod(anchor, pointer, checkedAt, readTime);
}

function checkStatus({ status = "active" }: JsonObject, at: string): TrustRefusal | undefined {
  if (status === "active") return undefined;
  const pointer = `${at}/status`;
  if (!isOneOf(status, WITHDRAWN)) return malformed(mustBeOneOf(pointer, status, ["active", ...WITHDRAWN]));
  return refuse("TRUST_ANCHOR_REVOKED", { pointer, message: `the trust anchor is ${status}` });
}

function checkPeriod(anchor: JsonObject, at: string, now: unknown, readTime: TimeReader): TrustRefusal | undefined {
  if (now === undefined) return undefined;
  const instant = readTime(now);
  if (!instant) return malformed({ pointer: at, message: `the time of the check, ${show(now)}, is no timestamp` });
  for (const field of ["not_before", "not_after"]) {
    const bound = anchor[field];
    if (bound === undefined) continue;
    const pointer = `${at}/${field}`;
    const since = elapsed(readTime(bound), instant);
    if (since === undefined) {
      return malformed({ pointer, message: `${show(bound)} and ${show(now)} must each be ${A_TIMESTAMP}` });
    }
    if (field === "not_before" ? since >= 0 : since <= 0) continue;
    const [reason, word] =
      since < 0 ? (["TRUST_ANCHOR_NOT_YET_VALID", "from"] as const) : (["TRUST_ANCHOR_EXPIRED", "until"] as const);
    return refuse(reason, {
      pointer,
      message: `the trust anchor is valid ${word} ${show(bound)}, not at ${show(now)}`,
    });
  }
  return undefined;
}

function checkAlgorithm(anchor: JsonObject, at: string, alg: unknown): TrustRefusal | undefined {
  if (alg === undefined) return undefined;
  if (!isText(alg)) return malformed({ pointer: at, message: `${show(alg)} names no algorithm` });
  const listed = isGiven(anchor.allowed_algs);
  const allowed = listed ? anchor.allowed_algs : [anchor.alg];
  if (!isTextList(allowed) || allowed.length === 0) {
    return malformed(mustBe(`${at}/allowed_algs`, anchor.allowed_algs, listed ? A_LIST : "given, or else alg"));
  }
  if (allowed.includes(alg)) return undefined;
  const message = `the trust anchor allows ${show(allowed)}, not ${show(alg)}`;
  return refuse("ALG_NOT_ALLOWED", { pointer: `${at}/${listed ? "allowed_algs" : "alg"}`, message });
}

function checkEvidenceType(anchor: JsonObject, at: string, type: unknown, dialect: Dialect): TrustRefusal | undefined {
  if (!isEvidenceType(type, dialect.vocabulary)) {
    return malformed({ pointer: at, message: `${show(type)} is not a registered evidence type` });
  }
  const pointer = `${at}/allowed_evidence_types`;
  const allowed = anchor.allowed_evidence_types;
  if (!isTextList(allowed) || allowed.length === 0) return malformed(mustBe(pointer, allowed, A_LIST));
  if (allowed.includes(type)) return undefined;
  return refuse("ISSUER_NOT_AUTHORIZED", {
    pointer,
    message: `the issuer may vouch for ${show(allowed)}, not ${show(type)}`,
  });
}

/** When a signature was made, and when it is looked at. A key that has since expired still counts; a revoked one does not. */
export interface Times {
  signedAt: string;
  now: string;
}

/** Whether the key has been withdrawn, or is outside its period. */
export function checkKeyInForce(anchor: TrustAnchor, times: Times): Refusal | undefined {
  const hasPeriod = anchor.not_before !== undefined || anchor.not_after !== undefined;
  return checkActive(anchor, "", hasPeriod ? times.signedAt : undefined) ?? checkKeyEnd(anchor, times);
}

/** What an anchor says against its key, in fields that VATE's own look-up does not read. */
export function checkKeyRestrictions(anchor: TrustAnchor, times: Times): Refusal | undefined {
  return checkKeyMaySign(anchor) ?? checkKeyEnd(anchor, times);
}

/** What keeps a key from signing at any time. */
export function checkKeyMaySign(anchor: TrustAnchor): Refusal | undefined {
  const barred = (why: string): Refusal =>
    refuse("ISSUER_NOT_AUTHORIZED", {
      pointer: "",
      message: `the trust bundle's entry for the key ${show(anchor.kid)} ${why}`,
    });
  const unread = findUnenforcedKey(anchor, trustBundleKind.schema.properties?.issuers?.items, ["use"]);
  if (unread !== undefined) return barred(`has ${show(unread)}, which this verifier cannot enforce`);
  if (!isBlank(anchor.constraints)) return barred("has constraints, which this verifier cannot enforce");
  const { use = "sig" } = anchor as JsonObject;
  if (use !== "sig" || anchor.usages?.some((usage) => /^(verify|sig)/.test(usage)) === false) {
    return barred("does not allow it to be used for signatures");
  }
  return undefined;
}

function checkKeyEnd(
  { revoked_at: revoked, expires_at: end }: TrustAnchor,
  { signedAt, now }: Times,
): Refusal | undefined {
  // Whoever stole a key can put any date on what they sign, so the date does not save it.
  if (revoked !== undefined && [now, signedAt].some((time) => compareInstants(revoked, time) <= 0)) {
    return refuse("TRUST_ANCHOR_REVOKED", { pointer: "", message: `the trust anchor was revoked at ${show(revoked)}` });
  }
  if (end === undefined || compareInstants(signedAt, end) <= 0) return undefined;
  const message = `the trust anchor is valid until ${show(end)}, not at ${show(signedAt)}`;
  return refuse("TRUST_ANCHOR_EXPIRED", { pointer: "", message });
}
