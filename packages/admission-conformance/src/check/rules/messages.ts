import { didYouMean, type Rule, type RuleInfo, show } from "@crossfoot/core";
import { checkReasonCodes } from "../reason-codes.js";
import type { AdmissionReceipt, AdmissionRequest, SutResults, TrustBundle } from "../schema/index.js";
import { VOCABULARY, findVocabularyFault } from "../vocabulary.js";

export const requestAudience: Rule<AdmissionRequest> = {
  id: "vate/request-audience",
  severity: "warning",
  basis: "standard",
  citation: "VATE reason codes, AUDIENCE_MISMATCH",
  summary: "A request's audience is its target's",
  explanation: "Such a request is well formed, but a verifier will deny it.",
  check({ audience, target }, context) {
    if (audience === target.audience) return;
    const message = `audience is ${show(audience)}, but the target's is ${show(target.audience)}; a verifier will deny this`;
    context.report({ pointer: "/audience", message, expected: target.audience, actual: audience });
  },
};

/** The rule for a record that lists its evidence under `key`. */
export function requireAllowedHints<Key extends string>(
  key: Key,
): Rule<Record<Key, readonly { protocol_hint?: string }[]>> {
  return {
    id: "vate/protocol-hint",
    severity: "error",
    basis: "standard",
    citation: "VATE evidence vocabulary v0.3",
    summary: "A protocol_hint is one that its evidence type allows",
    explanation: "The registry pairs each hint with the evidence types that it can describe. The schema does not.",
    check(record, context) {
      record[key].forEach((item, index) => {
        const fault = item.protocol_hint === undefined ? undefined : findVocabularyFault(item, "");
        if (fault) context.report({ ...fault, pointer: `/${key}/${index}${fault.pointer}` });
      });
    },
  };
}

export const decisionGrounds: Rule<AdmissionReceipt> = {
  id: "vate/decision-grounds",
  severity: "warning",
  basis: "judgement",
  summary: "A decision gives a reason, and an admission rests on evidence that was verified",
  explanation:
    "VATE fails closed. An admission with no evidence, or beside evidence that failed, is stale or could not be had, is more often a verifier's bug than a deliberate exception.",
  check({ decision: { outcome, reason_codes }, evidence }, context) {
    if (reason_codes.length === 0) {
      context.report({ pointer: "/decision/reason_codes", message: "the decision gives no reason code" });
    }
    if (outcome === "deny") return;
    if (evidence.length === 0) {
      context.report({ pointer: "/evidence", message: `the outcome is "${outcome}", on no evidence` });
    }
    evidence.forEach(({ verification: { result } }, index) => {
      if (result === "verified") return;
      const message = `the outcome is "${outcome}", but the result of checking this evidence is "${result}"`;
      context.report({ pointer: `/evidence/${index}/verification/result`, message, actual: result });
    });
  },
};

const reasonCodesInfo: RuleInfo = {
  id: "vate/reason-codes",
  severity: "error",
  basis: "standard",
  citation: "VATE reason codes, Conformance Rule",
  summary: "No reason code repeats, and POLICY_MATCH or FAIL_CLOSED comes last and fits the outcome",
  explanation:
    "Programs read the first code as the cause. POLICY_MATCH may only end an allow. FAIL_CLOSED may only end a denial, after the code that says what failed.",
};

export const receiptReasonCodes: Rule<AdmissionReceipt> = {
  ...reasonCodesInfo,
  check({ decision: { reason_codes, outcome } }, context) {
    for (const fault of checkReasonCodes(reason_codes, outcome, "/decision/reason_codes")) context.report(fault);
  },
};

export const resultReasonCodes: Rule<SutResults> = {
  ...reasonCodesInfo,
  check({ results }, context) {
    results.forEach(({ status, reason_codes, outcome }, index) => {
      if (status !== "completed") return;
      for (const fault of checkReasonCodes(reason_codes, outcome, "")) {
        context.report({ ...fault, pointer: `/results/${index}/reason_codes${fault.pointer}` });
      }
    });
  },
};

const NO_PUBLIC_KEY = /^(none|HS\d+)$/i;

export const usableAnchors: Rule<TrustBundle> = {
  id: "vate/unusable-anchor",
  severity: "warning",
  basis: "standard",
  citation: "VATE trust bundle hardening; JOSE proof profile, Algorithm Policy",
  summary: "Each anchor is listed once, with a public-key algorithm and registered evidence types",
  explanation:
    "The bundle is well formed, but a verifier will deny whatever rests on such an anchor. A key that is listed twice is ambiguous, even where one of the entries is revoked.",
  check({ issuers }, context) {
    const firsts = new Map<string, number>();
    issuers.forEach(({ issuer_id, kid, alg, allowed_algs, allowed_evidence_types }, index) => {
      const at = `/issuers/${index}`;
      const key = JSON.stringify([issuer_id, kid]);
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, index);
      else
        context.report({ pointer: `${at}/kid`, message: `issuers[${first}] has this key too, so neither is trusted` });

      const weak = (allowed_algs ?? [alg]).find((name) => NO_PUBLIC_KEY.test(name));
      if (weak !== undefined) {
        const message = `${show(weak)} is no public-key signature, so it cannot show who signed`;
        context.report({ pointer: `${at}/${allowed_algs ? "allowed_algs" : "alg"}`, message, actual: weak });
      }
      allowed_evidence_types.forEach((type, position) => {
        if (Object.hasOwn(VOCABULARY, type)) return;
        const message = `${show(type)} is not a registered evidence type${didYouMean(type, Object.keys(VOCABULARY))}`;
        context.report({ pointer: `${at}/allowed_evidence_types/${position}`, message, actual: type });
      });
    });
  },
};
