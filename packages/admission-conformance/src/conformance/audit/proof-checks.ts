import { acceptPlaceholderSignature, JOSE_STAGES, verifyProof } from "../../wire/proof-package.js";
import { lookUpTrust } from "../../wire/trust.js";
import { mustBeText } from "../../check/values.js";
import { proofWarnings } from "../blind-spots/proofs.js";
import type { CorpusCase } from "../corpus/case.js";
import type { Fault } from "../fault.js";
import { expects, unmetExpectation } from "./expectation.js";

export function checkTrust(corpusCase: CorpusCase, faults: Fault[]): void {
  for (const check of corpusCase.block("trust_checks", faults)) {
    const file = corpusCase.load(check, "trust_bundle", faults);
    const { issuer_id: issuer, kid, evidence_type: evidenceType, alg, checked_at: checkedAt } = check.fields;
    if (issuer === undefined) faults.push(...corpusCase.malformed(mustBeText(`${check.pointer}/issuer_id`, issuer)));
    if (!file || issuer === undefined) continue;
    const verdict = lookUpTrust(file.object, { issuer, kid, evidenceType, alg, checkedAt }, corpusCase.dialect);
    const outcome = { subject: "the key", file, pointer: verdict.pointer, refusal: verdict.ok ? undefined : verdict };
    faults.push(...unmetExpectation(check, expects(check, "expect_trusted"), outcome));
  }
}

/** Returns the JOSE stages that every proof passed: none, if there is no proof. */
export function checkProofs(corpusCase: CorpusCase, faults: Fault[]): readonly string[] {
  let passed: readonly string[] | undefined;
  for (const check of corpusCase.block("jose_checks", faults)) {
    const [proof, payload, trustBundle] = ["proof_package", "detached_payload", "trust_bundle"].map((field) =>
      corpusCase.load(check, field, faults),
    );
    if (!proof || !payload || !trustBundle) continue;
    const { checked_at: checkedAt, expected_typ: typ } = check.fields;
    const input = { proof: proof.object, payload: payload.object, trustBundle: trustBundle.object, checkedAt, typ };
    const verdict = verifyProof(input, acceptPlaceholderSignature, corpusCase.dialect);
    passed = verdict.stages.filter((stage) => (passed ?? JOSE_STAGES).includes(stage));
    const refusal = verdict.ok ? undefined : verdict;
    const outcome = { subject: "the proof", file: refusal?.source === "trustBundle" ? trustBundle : proof, refusal };
    faults.push(...unmetExpectation(check, expects(check, "expect_valid"), outcome));
    faults.push(...proofWarnings(proof, verdict, corpusCase.tree));
  }
  return passed ?? [];
}
