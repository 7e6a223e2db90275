// Puts the fixtures of a case to the real verifier. Most hold the input of one gate, so each becomes a whole admission
// in which everything else is in order. Only the signatures are taken on trust: the corpus has placeholders for them.
import { isObject, type JsonObject } from "@crossfoot/core";
import { charge, listUsage } from "../../admit/charge.js";
import { decide, type Decision } from "../../admit/decide.js";
import { createClaimsReader, createExaminer } from "../../admit/gates/evidence.js";
import { checkRequestShape } from "../../admit/gates/request.js";
import { draftAdmissionReceipt, type Issuer } from "../../admit/receipts.js";
import type { State } from "../../admit/store/commit-queue.js";
import { digestOfBytes, profileHashOf } from "../../check/canonical/digest.js";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { PROFILE } from "../../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest, Policy, TrustAnchor } from "../../check/schema/index.js";
import { checkProofPackage, type ProofVerdict } from "../../wire/proof-package.js";
import type { Refusal } from "../../wire/refusal.js";
import { lookUpTrust } from "../../wire/trust.js";
import type { CaseInput } from "./protocol.js";

/** What a fixture changes in an admission that would be allowed. Its values may be malformed. */
export interface Scenario {
  request?: unknown;
  now?: unknown;
  rules?: JsonObject;
  /** Of the one piece of signed evidence. */
  claims?: JsonObject;
  /** What the trust bundle says of that evidence's signer. */
  signer?: { ok: true } | Refusal;
  /** Evidence that is cited by its digest alone. */
  documents?: CaseInput["digests"];
  /** The same request has been admitted before. */
  isReplay?: boolean;
}

const [START, END] = ["2026-01-01T00:00:00Z", "9999-01-01T00:00:00Z"];
const PARTY = "urn:crossfoot:fixture";
const MEDIA_TYPE = "application/json";
const USUAL_REQUEST: AdmissionRequest = {
  ...{ version: "vate-0.3", profile: PROFILE, request_id: "1", transaction_id: "1", issued_at: START, expires_at: END },
  ...{ action: "act", target: { resource: PARTY, audience: PARTY }, audience: PARTY, input_hash: profileHashOf({}) },
  ...{ actor: PARTY, principal: PARTY, runtime: PARTY },
  evidence_refs: [{ type: "runtime_attestation", uri: PARTY, media_type: MEDIA_TYPE, digest: digestOfBytes("") }],
};

/** One scenario for each fixture of a case, the request last. */
export function listScenarios(input: CaseInput): Scenario[] {
  const { request, now, trust_queries: queries = [], contexts = [] } = input;
  const { evidence = [], digests = [], sut_inputs: inputs = [] } = input;
  const documents = digests.filter(({ of }) => of === "evidence");
  const read = (role: string): JsonObject[] =>
    inputs.filter((one) => one.role === role).map(({ document }) => (isObject(document) ? document : {}));
  return [
    ...(documents.length > 0 ? [{ documents }] : []),
    ...checkProofs(input).map((signer) => ({ signer })),
    ...queries.map(
      ({ trust_bundle, issuer_id: issuer, kid, alg, evidence_type: evidenceType, checked_at: checkedAt }) => ({
        signer: lookUpTrust(trust_bundle, { issuer, kid, alg, evidenceType, checkedAt }),
      }),
    ),
    ...contexts.map(translateContext),
    ...read("status_evidence").map((context) => translateContext({ ...context, kind: "freshness" })),
    ...read("replay_state").map((context) => translateContext({ ...context, kind: "replay" })),
    ...evidence.map(({ document }) => {
      const { issued_at = START, not_before, expires_at = END } = isObject(document) ? document : {};
      return { request, now, claims: { evidence_type: "payment_mandate", issued_at, not_before, expires_at } };
    }),
    ...(request === undefined ? [] : [{ request, now }]),
  ];
}

export function checkProofs({ proofs = [] }: CaseInput): ProofVerdict[] {
  return proofs.map(({ proof, payload, trust_bundle: trustBundle, typ, checked_at: checkedAt }) =>
    checkProofPackage({ proof: isObject(proof) ? proof : {}, payload, trustBundle, typ, checkedAt }),
  );
}

function translateContext(context: JsonObject): Scenario {
  const { kind, source, status, availability } = context;
  const { checked_at: now, source_issued_at: issued_at = now, max_age_seconds: age } = context;
  if (kind === "replay") return { isReplay: context.state !== "unused" };
  if (kind === "binding") {
    return {
      request: { ...USUAL_REQUEST, runtime: context.presented },
      claims: { subject: { actor: PARTY, runtime: context.required } },
    };
  }
  const isStatus = source === "status_bundle";
  return {
    now,
    claims: { evidence_type: source, issued_at, ...(isStatus && { status: status ?? "active", availability }) },
    rules: {
      status_freshness_seconds: age,
      runtime_freshness_seconds: age,
      required_evidence_types: context.required === false ? [] : [source],
    },
  };
}

/** The unsigned receipt that the verifier gives. */
export async function admitScenario(scenario: Scenario): Promise<AdmissionReceipt> {
  const { request: given = USUAL_REQUEST, claims: changes, signer, documents = [] } = scenario;
  const now = typeof scenario.now === "string" ? scenario.now : START;
  const refusal = checkRequestShape(given);
  const asked = refusal ? USUAL_REQUEST : (given as AdmissionRequest);
  const issuer = createIssuer(asked, scenario.rules);
  if (refusal) return draftAdmissionReceipt(given, { verdict: refusal, evidence: [] }, now, issuer);

  // The corpus does not hold what a request cites, so evidence that fits the request stands in.
  const { actor, principal, runtime, audience } = asked;
  const usual = {
    evidence_type: "runtime_attestation",
    issuer: PARTY,
    subject: { actor, principal, runtime },
    audience,
    issued_at: now,
    expires_at: END,
  };
  const claims = { ...usual, ...changes };
  const content = canonicalJson(claims);
  const evidence = [
    { type: claims.evidence_type, content, proof: "placeholder", digest: digestOfBytes(content).value },
    ...documents.map(({ document, cited }) => ({
      type: "local_policy",
      content: canonicalJson(document),
      digest: cited?.value,
    })),
  ];
  const references = evidence.map(({ type, digest: value }, index) => ({
    type,
    uri: String(index),
    media_type: MEDIA_TYPE,
    digest: { alg: "sha-256", value },
  }));
  const request = { ...asked, evidence_refs: references } as AdmissionRequest;
  const accepted = { ok: true, anchor: {} as TrustAnchor, header: {} } as const;
  const signatures = { evidence: () => Promise.resolve(signer?.ok === false ? signer : accepted) };
  const checks = { policy: issuer.policy, signatures, readClaims: createClaimsReader(undefined) };
  const examineEvidence = createExaminer(request, now, ({ uri }) => evidence[Number(uri)], checks);
  const decision = await decide(request, { ...issuer, now, examineEvidence, require: { authority: false } });
  return draftAdmissionReceipt(request, chargeDecision(decision, scenario.isReplay), now, issuer);
}

function chargeDecision(decision: Decision, isReplay = false): Decision {
  if (!decision.basis) return decision;
  const stored = new Map<string, string | undefined>();
  const state: State = {
    get: (key) => stored.get(key),
    set: (key, value) => stored.set(key, typeof value === "function" ? value() : value),
  };
  const usage = listUsage(decision.basis);
  if (isReplay) charge(decision.verdict, usage, state);
  return { ...decision, verdict: charge(decision.verdict, usage, state).verdict };
}

/** A verifier whose policy allows the request, but for `rules`. */
function createIssuer({ action, audience }: AdmissionRequest, rules: JsonObject = {}): Issuer {
  const policy: Policy = {
    version: "vate-0.3",
    type: "policy_snapshot",
    policy_id: "fixture",
    policy_version: "1",
    issued_at: START,
    issuer: { id: PARTY },
    rules: {
      allowed_actions: [action],
      target_audiences: [audience],
      unsigned_evidence_types: ["local_policy"],
      clock_tolerance_seconds: 0,
      ...rules,
    },
  };
  const refuseToSign = (): Promise<never> => Promise.reject(new Error("fixture mode signs nothing"));
  const key = { alg: "ES256", kid: PARTY, signAdmission: refuseToSign, signExecution: refuseToSign } as const;
  return { policy, policyRef: PARTY, policyDigest: digestOfBytes(canonicalJson(policy)).value, key };
}
