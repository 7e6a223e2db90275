import { type JsonObject, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { sameValue } from "../check/canonical/equal.js";
import { findUnenforcedKey } from "../check/enforceable.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type {
  AnchorAlgorithms,
  AnchorEvidenceTypes,
  AnchorList,
  AnchorStatus,
  TrustAnchor,
} from "../check/schema/index.js";
import { A_TIMESTAMP, measureElapsed, readRfc3339, type TimeReader } from "../check/time.js";
import { isBlank, isText } from "../check/values.js";
import { isEvidenceType, type Vocabulary, VOCABULARY } from "../check/vocabulary.js";
import {
  anchorAlgorithmsShape,
  anchorEvidenceTypesShape,
  anchorListShape,
  anchorStatusShape,
} from "../generated/shapes.js";
import { checkShape, malformed, type Refusal, refuse } from "./refusal.js";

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

/** Pointers are within the trust bundle. */
export type TrustVerdict = { ok: true; anchor: JsonObject; pointer: string } | Refusal;

/** Finds the one active anchor that may vouch for this evidence. The first failure wins. */
export function lookUpTrust(bundle: unknown, query: TrustQuery, dialect: Dialect = STANDARD_DIALECT): TrustVerdict {
  const misshapen = checkShape(anchorListShape, bundle);
  if (misshapen) return misshapen;
  const { issuers } = bundle as AnchorList;
  const [anchor, twin] = issuers.filter(
    (one) => sameValue(one.issuer_id, query.issuer) && sameValue(one.kid, query.kid),
  );
  if (!anchor || twin) {
    const key = `the key ${show(query.kid)} of ${show(query.issuer)}`;
    return twin
      ? malformed(`${key} is listed twice`, `/issuers/${issuers.lastIndexOf(twin)}`)
      : refuse("UNKNOWN_TRUST_ANCHOR", `${key} is not in the trust bundle`, "/issuers");
  }
  const pointer = `/issuers/${issuers.indexOf(anchor)}`;
  return (
    checkStatus(anchor, pointer) ??
    checkPeriod(anchor, pointer, query.checkedAt, dialect.readTime) ??
    checkAlgorithm(anchor, pointer, query.alg) ??
    checkEvidenceType(anchor, pointer, query.evidenceType, dialect) ?? { ok: true, anchor, pointer }
  );
}

function checkStatus(anchor: JsonObject, at: string): Refusal | undefined {
  const { status = "active" } = anchor as AnchorStatus;
  if (status === "active") return undefined;
  return (
    checkShape(anchorStatusShape, anchor, at) ??
    refuse("TRUST_ANCHOR_REVOKED", `the trust anchor is ${status}`, `${at}/status`)
  );
}

function checkPeriod(anchor: JsonObject, at: string, now: unknown, readTime: TimeReader): Refusal | undefined {
  if (now === undefined) return undefined;
  const instant = readTime(now);
  if (!instant) return malformed(`the time of the check, ${show(now)}, is no timestamp`, at);
  for (const field of ["not_before", "not_after"]) {
    const bound = anchor[field];
    if (bound === undefined) continue;
    const pointer = `${at}/${field}`;
    const since = measureElapsed(readTime(bound), instant);
    if (since === undefined) {
      return malformed(`${show(bound)} and ${show(now)} must each be ${A_TIMESTAMP}`, pointer);
    }
    if (field === "not_before" ? since >= 0 : since <= 0) continue;
    const message = `the trust anchor is valid ${since < 0 ? "from" : "until"} ${show(bound)}, not at ${show(now)}`;
    return refuse(since < 0 ? "TRUST_ANCHOR_NOT_YET_VALID" : "TRUST_ANCHOR_EXPIRED", message, pointer);
  }
  return undefined;
}

function checkAlgorithm(anchor: JsonObject, at: string, alg: unknown): Refusal | undefined {
  if (alg === undefined) return undefined;
  if (!isText(alg)) return malformed(`${show(alg)} names no algorithm`, at);
  const misshapen = checkShape(anchorAlgorithmsShape, anchor, at);
  const listed = (anchor as AnchorAlgorithms).allowed_algs;
  const allowed = listed ?? [anchor.alg];
  if (misshapen || allowed.includes(alg)) return misshapen;
  const message = `the trust anchor allows ${show(allowed)}, not ${show(alg)}`;
  return refuse("ALG_NOT_ALLOWED", message, `${at}/${listed ? "allowed_algs" : "alg"}`);
}

function checkEvidenceType(anchor: object, at: string, type: unknown, dialect: Dialect): Refusal | undefined {
  if (!isEvidenceType(type, dialect.vocabulary)) {
    return malformed(`${show(type)} is not a registered evidence type`, at);
  }
  const misshapen = checkShape(anchorEvidenceTypesShape, anchor, at);
  const allowed = (anchor as AnchorEvidenceTypes).allowed_evidence_types;
  if (misshapen || allowed.includes(type)) return misshapen;
  const message = `the issuer may vouch for ${show(allowed)}, not ${show(type)}`;
  return refuse("ISSUER_NOT_AUTHORIZED", message, `${at}/allowed_evidence_types`);
}

/** When a signature was made, and when it is looked at. A key that has since expired still counts; a revoked one does not. */
export interface Times {
  signedAt: string;
  now: string;
}

/** Whether the key has been withdrawn, or is outside its period. */
export function checkKeyInForce(anchor: TrustAnchor, times: Times): Refusal | undefined {
  const hasPeriod = anchor.not_before !== undefined || anchor.not_after !== undefined;
  return (
    checkStatus(anchor, "") ??
    checkPeriod(anchor, "", hasPeriod ? times.signedAt : undefined, readRfc3339) ??
    checkKeyEnd(anchor, times)
  );
}

/** What an anchor says against its key, in fields that VATE's own look-up does not read. */
export function checkKeyRestrictions(anchor: TrustAnchor, times: Times): Refusal | undefined {
  return checkKeyMaySign(anchor) ?? checkKeyEnd(anchor, times);
}

/** What keeps a key from signing at any time. */
export function checkKeyMaySign(anchor: TrustAnchor): Refusal | undefined {
  const entry = (): string => `the trust bundle's entry for the key ${show(anchor.kid)}`;
  const barred = (why: string): Refusal => refuse("ISSUER_NOT_AUTHORIZED", `${entry()} ${why}`);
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
    return refuse("TRUST_ANCHOR_REVOKED", `the trust anchor was revoked at ${show(revoked)}`);
  }
  if (end === undefined || compareInstants(signedAt, end) <= 0) return undefined;
  const message = `the trust anchor is valid until ${show(end)}, not at ${show(signedAt)}`;
  return refuse("TRUST_ANCHOR_EXPIRED", message);
}
