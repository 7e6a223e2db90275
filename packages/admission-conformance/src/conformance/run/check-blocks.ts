// A case's blocks of checks on digests, trust, proofs and attenuations.
import { type Remark, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { caseCheck, corpusForm } from "../../check/rules/jobs.js";
import { describePointer, dig, mustBe } from "../../check/values.js";
import { JOSE_STAGES, checkProofPackage } from "../../wire/proof-package.js";
import { malformed } from "../../wire/refusal.js";
import { lookUpTrust } from "../../wire/trust.js";
import type { CorpusCase } from "../corpus/case.js";
import {
  blameMissingField,
  followPath,
  followReferences,
  followSnapshots,
  type Reference,
} from "../corpus/field-path.js";
import { blame, blameUnreadable, type Fault } from "../faults.js";
import type { SourceFile } from "../source-file.js";
import { warnOfProof } from "./warnings.js";

const SNAPSHOT_FIELDS = ["uri", "media_type", "digest"];

/** `stages` are the JOSE stages that every proof passed: none, if there is no proof. */
export function runCheckBlocks(corpusCase: CorpusCase): { faults: Fault[]; stages: readonly string[] } {
  const { faults, stages } = checkProofs(corpusCase);
  const others = [checkIntegrity, checkTrust, checkPolicySnapshots, checkReferences, checkAttenuations];
  return { faults: [...faults, ...others.flatMap((check) => check(corpusCase))], stages };
}

function checkIntegrity(corpusCase: CorpusCase): Fault[] {
  return corpusCase.mapChecks("integrity_checks", (check, at) => {
    const target = corpusCase.cited(check.artifact);
    if (!target.object) return blameUnreadable(corpusForm, target);
    const { value } = check.expected_digest;
    const cited = { file: corpusCase.file, pointer: `${at}/expected_digest/value`, value };
    return expectMatch(check, at, target, cited, sameValue(value, target.digest.value));
  });
}

function checkReferences(corpusCase: CorpusCase): Fault[] {
  return corpusCase.mapChecks("artifact_reference_checks", (check, at) => {
    const target = corpusCase.cited(check.artifact);
    if (!target.object) return blameUnreadable(corpusForm, target);
    const { references, faults } = followReferences(corpusCase, check.reference_paths ?? [], at);
    const { sameDigest } = corpusCase.line;
    return [
      ...faults,
      ...references.flatMap((one) => expectMatch(check, at, target, one, sameDigest(one.value, target.digest))),
    ];
  });
}

function checkPolicySnapshots(corpusCase: CorpusCase): Fault[] {
  const { line } = corpusCase;
  return corpusCase.mapChecks("policy_snapshot_checks", (check, at) => {
    const target = corpusCase.cited(check.artifact);
    if (!target.object) return blameUnreadable(corpusForm, target);
    const { references, faults } = followSnapshots(corpusCase, check, at);
    const ofReferences = references.flatMap(({ file, pointer, value }, index) => {
      const cited = { file, pointer: `${pointer}/digest`, value: dig(value, "digest") };
      const wrong = expectMatch(check, at, target, cited, line.sameDigest(cited.value, target.digest));
      if (wrong.length > 0 || index === 0) return wrong;
      const remarks = (check.compare_fields ?? SNAPSHOT_FIELDS).map((field) => {
        const [expected, actual] = [dig(references[0]?.value, field), dig(value, field)];
        const isSame = (field === "digest" ? line.sameDigest : sameValue)(expected, actual);
        const wanted = `as in the first reference of ${describePointer(at)}, ${show(expected ?? null)}`;
        return !isSame && { ...mustBe(`${pointer}/${field}`, actual, wanted), expected };
      });
      return blame(file, caseCheck, remarks);
    });
    return [...faults, ...ofReferences];
  });
}

function expectMatch(
  { expect_match: isExpected = true }: { expect_match?: boolean },
  at: string,
  target: SourceFile,
  { file, pointer, value }: Reference,
  matches: boolean,
): Fault[] {
  if (matches === isExpected) return [];
  const message = matches
    ? `this digest matches ${target.path}; ${describePointer(at)} expects a mismatch`
    : `this digest is not that of ${target.path}, whose canonical JSON has sha-256 ${target.digest.value}; ${describePointer(at)} expects a match`;
  return blame(file, caseCheck, { pointer, message, actual: value });
}

function checkTrust(corpusCase: CorpusCase): Fault[] {
  return corpusCase.mapChecks("trust_checks", (check, at) => {
    const { issuer_id: issuer, kid, evidence_type: evidenceType, alg, checked_at: checkedAt } = check;
    const file = corpusCase.cited(check.trust_bundle);
    if (!file.object) return blameUnreadable(corpusForm, file);
    const verdict = lookUpTrust(file.object, { issuer, kid, evidenceType, alg, checkedAt }, corpusCase.line);
    const answer = { subject: "the key", file, pointer: verdict.pointer, refusal: verdict.ok ? undefined : verdict };
    return expectAnswer(check, at, check.expect_trusted, answer);
  });
}

function checkProofs(corpusCase: CorpusCase): { faults: Fault[]; stages: readonly string[] } {
  let passed: readonly string[] | undefined;
  const faults = corpusCase.mapChecks("jose_checks", (check, at) => {
    const [proof, payload] = [corpusCase.cited(check.proof_package), corpusCase.cited(check.detached_payload)];
    const bundle = corpusCase.cited(check.trust_bundle);
    if (!proof.object || !payload.object || !bundle.object) return blameUnreadable(corpusForm, proof, payload, bundle);
    const { checked_at: checkedAt, expected_typ: typ } = check;
    const input = { proof: proof.object, payload: payload.object, trustBundle: bundle.object, checkedAt, typ };
    // The corpus's signatures are placeholders, so they are not verified.
    const verdict = checkProofPackage(input, corpusCase.line);
    passed = verdict.stages.filter((stage) => (passed ?? JOSE_STAGES).includes(stage));
    const refusal = verdict.ok ? undefined : verdict;
    const answer = { subject: "the proof", file: refusal?.source === "trustBundle" ? bundle : proof, refusal };
    return [...expectAnswer(check, at, check.expect_valid, answer), ...warnOfProof(proof, verdict, corpusCase.tree)];
  });
  return { faults, stages: passed ?? [] };
}

function checkAttenuations(corpusCase: CorpusCase): Fault[] {
  const { line } = corpusCase;
  return corpusCase.mapChecks("attenuation_checks", (check, at) => {
    const [file, path] = [corpusCase.cited(check.artifact), check.source_path ?? ""];
    if (!file.object) return blameUnreadable(corpusForm, file);
    const { value, pointer } = path ? followPath(file.object, path) : { value: file.object, pointer: "" };
    if (value === undefined) return blameMissingField({ file, pointer, value }, path, at);
    const [first] = line.checkAttenuation(value, { pointer, readTime: line.readTime });
    const answer = { subject: "the attenuation", file, pointer, refusal: first && malformed(first) };
    return expectAnswer(check, at, check.expect_valid, answer);
  });
}

interface GateAnswer {
  /** What the gate was asked about, such as "the proof". */
  subject: string;
  file: SourceFile;
  pointer?: string;
  refusal: (Remark & { reason: unknown }) | undefined;
}

/** Holds a gate's answer against a check that expects it to accept (the default) or not, and against any expected reason. */
export function expectAnswer(
  { expected_failure_reason: reason }: { expected_failure_reason?: string | null },
  at: string,
  toAccept: boolean | undefined,
  { subject, file, pointer = "", refusal }: GateAnswer,
): Fault[] {
  const expectsRefusal = toAccept === false;
  const isWrongSide = expectsRefusal !== (refusal !== undefined);
  if (!isWrongSide && (!reason || refusal?.reason === reason)) return [];
  const side = expectsRefusal ? "refused" : "accepted";
  const expected = reason && (expectsRefusal || !isWrongSide) ? reason : side;
  const actual = refusal ? (refusal.reason ?? null) : "accepted";
  const found = refusal ? `refused with ${show(actual)} (${refusal.message})` : "accepted";
  const message = `${subject} is ${found}; ${describePointer(at)} expects ${expected === side ? `it to be ${side}` : show(expected)}`;
  return blame(file, caseCheck, { pointer: refusal?.pointer ?? pointer, message, expected, actual });
}
