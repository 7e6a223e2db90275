import { isObject } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { sha256Hex } from "../../check/canonical/digest.js";
import { malformed, refuse, type Refusal } from "../../wire/refusal.js";
import { DEFAULT_FRESHNESS_SECONDS, checkField, checkPeriod, addSeconds } from "../gates/request.js";
import type { AdmissionRequest, TrustAnchor } from "../../check/schema/index.js";
import type { Configuration } from "../settings.js";
import { encodeBase64url, readBase64urlJson } from "../../wire/content.js";
import { CALLER_TYP } from "../../wire/signatures.js";
import type { JwsSigner } from "../../wire/keys.js";
import type { Envelope } from "./envelope.js";

// VATE's signed instruction. Its grant is a piece of evidence here, so `grant_id` is the digest of one that is cited.

const TEXTS = ["iss", "sub", "aud", "grant_id", "request_sha256", "original_sha256"] as const;
const TIMES = ["iat", "nbf", "exp"] as const;
const LONGEST_TOKEN = 65_536;
const LAST_SECOND = 253_402_300_799;
const NOT_A_PROOF = malformed(`it must be a JWT with exactly the claims ${[...TEXTS, ...TIMES].join(", ")}`);

type Claims = Record<(typeof TEXTS)[number], string> & Record<(typeof TIMES)[number], number>;

/** `startBy` is the last time at which the call may start. */
export interface VerifiedCaller {
  ok: true;
  anchor: TrustAnchor;
  startBy: string;
}

const stripHashPrefix = (request: AdmissionRequest): string => request.input_hash.slice("sha-256:".length);

export async function signCaller(
  request: AdmissionRequest,
  text: string,
  grantId: string,
  make: JwsSigner,
): Promise<string> {
  const [start, end] = [Math.floor(epochMs(request.issued_at) / 1000), Math.ceil(epochMs(request.expires_at) / 1000)];
  const claims: Claims = {
    ...{ iss: request.actor, sub: request.actor, aud: request.audience, iat: start, nbf: start, exp: end },
    ...{ grant_id: grantId, request_sha256: sha256Hex(text), original_sha256: stripHashPrefix(request) },
  };
  const payload = encodeBase64url(JSON.stringify(claims));
  const { header, signature } = await make(payload);
  return `${header}.${payload}.${signature}`;
}

/** Whether the request's actor signed these very bytes, lately. A later round of a call may come at any age. */
export async function verifyCaller(
  envelope: Envelope,
  request: AdmissionRequest,
  now: string,
  configuration: Configuration,
  isLaterRound = false,
): Promise<VerifiedCaller | Refusal> {
  const caller = await examine(envelope, request, now, configuration, isLaterRound);
  return caller.ok ? caller : { ...caller, message: `the actor's signature: ${caller.message}` };
}

async function examine(
  { proof, request: text }: Envelope,
  request: AdmissionRequest,
  now: string,
  { signatures, policy: { rules } }: Configuration,
  isLaterRound: boolean,
): Promise<VerifiedCaller | Refusal> {
  if (proof === undefined) return refuse("SIGNATURE_INVALID", "it is missing");
  const [header = "", payload = "", signature = "", surplus] = proof.length > LONGEST_TOKEN ? [] : proof.split(".");
  const claims = readBase64urlJson(payload);
  if (!isClaims(claims) || surplus !== undefined) return NOT_A_PROOF;
  const statement = { typ: CALLER_TYP, issuer: request.actor, evidenceType: "admission_request", signedAt: now, now };
  const tolerance = rules.clock_tolerance_seconds;
  const freshness = rules.request_freshness_seconds ?? DEFAULT_FRESHNESS_SECONDS;
  const start = new Date(Math.max(claims.iat, claims.nbf) * 1000).toISOString();
  const end = new Date(Math.min(claims.exp * 1000 - 1, (claims.iat + freshness) * 1000)).toISOString();
  const refusal =
    compareClaims(claims, request, text) ?? checkPeriod(start, isLaterRound ? request.expires_at : end, now, tolerance);
  if (refusal) return refusal;
  const verified = await signatures.compact({ protected: header, payload, signature }, statement);
  if (!verified.ok) return verified;
  if (Object.keys(verified.header).length === 3)
    return { ok: true, anchor: verified.anchor, startBy: addSeconds(end, tolerance ?? 0) };
  return malformed("its header must have exactly alg, kid and typ");
}

function isClaims(value: unknown): value is Claims {
  if (!isObject(value) || Object.keys(value).length !== TEXTS.length + TIMES.length) return false;
  const isTime = (time: unknown): boolean => Number.isInteger(time) && Number(time) > 0 && Number(time) <= LAST_SECOND;
  return TEXTS.every((name) => typeof value[name] === "string") && TIMES.every((name) => isTime(value[name]));
}

function compareClaims(claims: Claims, request: AdmissionRequest, text: string): Refusal | undefined {
  const must = (reason: string, name: (typeof TEXTS)[number], expected: string): Refusal | undefined =>
    checkField(reason, name, claims[name], "the request's", expected);
  const isCited = request.evidence_refs.some(({ digest }) => digest.value === claims.grant_id);
  return (
    must("ACTOR_MISMATCH", "iss", request.actor) ??
    must("ACTOR_MISMATCH", "sub", request.actor) ??
    must("AUDIENCE_MISMATCH", "aud", request.audience) ??
    must("DIGEST_MISMATCH", "request_sha256", sha256Hex(text)) ??
    must("DIGEST_MISMATCH", "original_sha256", stripHashPrefix(request)) ??
    (isCited ? undefined : refuse("DIGEST_MISMATCH", "grant_id is not the digest of cited evidence"))
  );
}
