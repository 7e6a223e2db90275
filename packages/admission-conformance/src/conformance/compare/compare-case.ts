import { isArray, show } from "@crossfoot/core";
import { findPrimaryCode } from "../../check/reason-codes.js";
import { caseCheck, caseCoverage, caseVerdict, looseResult, resultArtifacts } from "../../check/rules/jobs.js";
import type { ResultEvidence } from "../../check/schema/index.js";
import { addIfNew, isText, mustBe, mustBeOneOf } from "../../check/values.js";
import { fileReferenceShape, resultEvidenceShape } from "../../generated/shapes.js";
import { Expectations } from "../../wire/binding/failure.js";
import { type Answer, checkExpectedCodes, type CorpusCase, spellAsPython, spellOutcome } from "../corpus/case.js";
import { judgeBinding, type JudgedBinding, openDirectly } from "../corpus/request-binding.js";
import { blame, type Fault } from "../faults.js";
import { checkContexts } from "../run/context-checks.js";
import { expectsTrue } from "../run/named-checks.js";
import type { JudgedCase } from "../run/run-case.js";
import type { SourceFile } from "../source-file.js";
import { checkArtifacts } from "./artifacts.js";
import { checkGenerated, readLocalPath } from "./generated.js";
import { type ArtifactMode, GENERATED_MODE, readResultPart, type Result, type Submission } from "./submission.js";

export interface ComparedCase extends JudgedCase {
  mode?: ArtifactMode;
  /** Set if the implementation gave no result, or marked it as skipped. */
  isSkipped?: boolean;
}

/** Holds an implementation's result for one case against what the case expects. */
export function compareCase(submission: Submission, corpusCase: CorpusCase): ComparedCase {
  const { isStrict } = corpusCase.line;
  const result = submission.byCase.get(corpusCase.id);
  const { outcome, should_execute: execute, reason_codes: codes, status } = result?.fields ?? {};
  const shouldExecute = typeof execute === "boolean" ? execute : null;
  const listed = isArray(codes) ? codes : [];
  // A report of the 2026-09 line leaves out what is not a non-empty string.
  const actual = isStrict
    ? { outcome: isText(outcome) ? outcome : "missing", shouldExecute, reasonCodes: listed.filter(isText) }
    : { outcome: spellOutcome(outcome), shouldExecute, reasonCodes: listed.map(spellAsPython) };
  const binding = judgeSubmittedBinding(corpusCase, submission, result);
  const judged = { corpusCase, actual, binding, mode: (result ?? submission).mode };
  const ofContexts = isStrict ? checkContexts(corpusCase) : [];
  if (result && status === "completed") {
    const faults = [
      ...corpusCase.faults,
      ...checkResult(submission, result, corpusCase),
      ...(isStrict ? checkStrictly(submission.file, result, corpusCase, actual) : []),
      ...ofContexts,
    ];
    return { ...judged, faults: binding?.fault ? [...faults, binding.fault] : faults };
  }
  const isSkipped = !result || status === "skipped";
  const remark = isSkipped
    ? { pointer: "/results", message: result ? "the result is marked as skipped" : "the result is missing" }
    : mustBeOneOf(`${result.pointer}/status`, status, ["completed"]);
  const reportedAs = isStrict ? listStateFailures(result) : undefined;
  const fault = { ...remark, rule: caseCoverage, file: submission.file, reportedAs };
  return { ...judged, isSkipped, faults: [fault, ...ofContexts] };
}

/** The reference runner's `verify-bundle` looks for exactly these words among a case's failures. */
export function listStateFailures(result: Result | undefined): string[] {
  if (!result) return ["sut result missing"];
  const { status } = result.fields;
  if (status === "completed") return [];
  if (status === "skipped") return ["sut result skipped"];
  return [`sut result status: expected completed actual ${spellAsPython(status)}`];
}

function checkResult(submission: Submission, result: Result, corpusCase: CorpusCase): Fault[] {
  const [{ file }, { fields, pointer: at }, { expected, line }] = [submission, result, corpusCase];
  const { outcome, should_execute: execute, reason_codes: codes = [] } = fields;
  const answer = [
    corpusCase.expect("outcome", spellOutcome(outcome), `${at}/outcome`),
    typeof execute === "boolean"
      ? corpusCase.expect("shouldExecute", execute, `${at}/should_execute`)
      : mustBe(`${at}/should_execute`, execute, `the boolean ${expected.shouldExecute}`),
    isArray(codes)
      ? corpusCase.expect("reasonCodes", codes.map(spellAsPython), `${at}/reason_codes`)
      : mustBe(`${at}/reason_codes`, codes, `the array ${show(expected.reasonCodes)}`),
  ];
  const { value: evidence, faults: misshapen } = readResultPart(resultEvidenceShape, fields, at, line);
  return [
    ...blame(file, caseVerdict, answer),
    ...checkExpectedCodes(corpusCase),
    ...(evidence
      ? [
          ...checkReportedChecks(corpusCase, file, evidence, at),
          ...checkArtifacts(corpusCase, file, evidence.artifacts, `${at}/artifacts`),
        ]
      : blame(file, resultArtifacts, misshapen)),
    ...checkGenerated(submission, result, corpusCase),
  ];
}

/** `pass` means that the check came out as the case expects. */
function checkReportedChecks(
  { namedChecks, line }: CorpusCase,
  file: SourceFile,
  { checks = [] }: ResultEvidence,
  at: string,
): Fault[] {
  const [asked, seen] = [new Map(namedChecks.map((check) => [check.name, check])), new Set<string>()];
  const faults = checks.flatMap(({ name, pass }, index) => {
    const [here, check] = [`${at}/checks/${index}`, asked.get(name)];
    if (!addIfNew(seen, name))
      return blame(file, caseCheck, { pointer: `${here}/name`, message: `the check ${show(name)} is given twice` });
    if (pass === true) return [];
    const message = `the check ${show(name)} did not pass, and the case does not ask about it`;
    if (!check) return blame(file, looseResult, { pointer: `${here}/pass`, message });
    const sense = expectsTrue(check) ? "" : `, which means that it came out ${show(check.expected)} as expected`;
    return blame(file, caseCheck, mustBe(`${here}/pass`, pass, `true for the check ${show(name)}${sense}`));
  });
  const missing = namedChecks.map(({ name }) => name).filter((name) => !seen.has(name));
  if (missing.length === 0) return faults;
  // Published records of the 2026-09 line count each missing check as a failure of its own.
  const reportedAs = line.isStrict ? missing.map((name) => `checks lacks ${show(name)}`) : undefined;
  const remark = { pointer: `${at}/checks`, message: `checks lacks ${show(missing)}`, expected: missing };
  return [{ ...remark, rule: caseCheck, file, reportedAs }, ...faults];
}

/** What the 2026-09 line adds. */
function checkStrictly(file: SourceFile, result: Result, corpusCase: CorpusCase, actual: Answer): Fault[] {
  const [wanted, given] = [findPrimaryCode(corpusCase.expected.reasonCodes), findPrimaryCode(actual.reasonCodes)];
  const message = `the primary reason code is ${show(given)}; the case expects ${show(wanted)}`;
  const faults: Fault[] = wanted === given ? [] : [{ rule: caseVerdict, pointer: "", message, reportOnly: true }];
  if (corpusCase.requiresBinding || result.fields.request_binding_artifacts === undefined) return faults;
  const unasked = "request_binding_artifacts is not allowed, since the case has no request_binding";
  const pointer = `${result.pointer}/request_binding_artifacts`;
  return [...faults, { rule: resultArtifacts, file, pointer, message: unasked, atKey: true }];
}

/** A result brings its own manifest, and in the generated mode its own receipt. */
function judgeSubmittedBinding(
  corpusCase: CorpusCase,
  { file: results, folder, mode }: Submission,
  result: Result | undefined,
): JudgedBinding | undefined {
  const expect: Expectations<SourceFile> = new Expectations(results);
  const open = (given: unknown, key: string, what: "MANIFEST" | "RECEIPT"): SourceFile => {
    const at = `${result?.pointer ?? "/results"}/${key}`;
    const reference = expect.shape(fileReferenceShape, given, at);
    if (what === "MANIFEST")
      expect.equal("SCHEMA_INVALID", `${at}/media_type`, reference.media_type, "the standard", "application/json");
    const path = readLocalPath(reference, at);
    const file = openDirectly(folder, typeof path === "string" ? path : expect.fail("UNSAFE_ARTIFACT_PATH", path));
    expect.equal(`${what}_DIGEST_MISMATCH`, `${at}/digest`, reference.digest, file.path, file.rawDigest);
    return file;
  };
  const { request_binding_artifacts: manifest, generated_artifacts: generated } = result?.fields ?? {};
  const isGenerated = (result?.mode ?? mode) === GENERATED_MODE;
  return judgeBinding(corpusCase, () => ({
    manifest: open(manifest, "request_binding_artifacts", "MANIFEST"),
    tree: folder,
    receipt: isGenerated
      ? open(generated?.admission_receipt, "generated_artifacts/admission_receipt", "RECEIPT")
      : undefined,
  }));
}
