import { isArray, isObject, type Remark, show } from "@crossfoot/core";
import { isGiven, isText, mustBe, mustBeOneOf, mustBeText } from "../../check/values.js";
import {
  caseCheck,
  caseCoverage,
  caseVerdict,
  generatedReceipt,
  resultArtifacts,
} from "../../check/rules/conformance.js";
import { asText, outcomeText } from "../as-text.js";
import { submittedBinding } from "../audit/binding-checks.js";
import { extraCheckWarnings } from "../blind-spots/results.js";
import type { CorpusCase, Verdict } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import type { JudgedCase } from "../reports/conformance-report.js";
import { GENERATED_MODE } from "../reports/vocabulary.js";
import { expectedCodeFaults, unexpected, unexpectedCodes } from "../verdict.js";
import { artifactFaults } from "./artifacts.js";
import { generatedFaults } from "./generated.js";
import { inputFaults } from "./inputs.js";
import { requirementsOf } from "./requirements.js";
import { modeOf, type Result, strayGeneratedFault, type Submission } from "./submission.js";

/** Holds an implementation's result for one case against what the case expects. */
export function compareCase(submission: Submission, corpusCase: CorpusCase): JudgedCase {
  const result = submission.results.get(corpusCase.id);
  const judged = corpusCase.line.finishComparison(
    judgeResult(submission, result, corpusCase),
    submission,
    result?.fields,
  );
  const binding = submittedBinding(corpusCase, submission, result, modeOf(submission, result).mode);
  // A case that was not completed has failed already, and its lack of files says nothing more.
  const unbound = binding?.fault && result?.fields.status === "completed" ? [binding.fault] : [];
  return { ...judged, binding, faults: [...judged.faults, ...unbound] };
}

function judgeResult(submission: Submission, result: Result | undefined, corpusCase: CorpusCase): JudgedCase {
  const { outcome, should_execute: execute, reason_codes: codes, status } = result?.fields ?? {};
  const actual = {
    outcome: outcomeText(outcome),
    shouldExecute: typeof execute === "boolean" ? execute : null,
    reasonCodes: isArray(codes) ? codes.map(asText) : [],
  };
  const judged = { corpusCase, actual, mode: modeOf(submission, result).mode };
  if (!result || status === "skipped") {
    const remark = {
      pointer: "/results",
      message: result ? "the result is marked as skipped" : "the result is missing",
    };
    return { ...judged, skipped: true, faults: faultsIn(submission.file, caseCoverage, remark) };
  }
  if (status !== "completed") {
    return {
      ...judged,
      faults: faultsIn(submission.file, caseCoverage, mustBeOneOf(`${result.pointer}/status`, status, ["completed"])),
    };
  }
  return { ...judged, faults: [...corpusCase.faults, ...resultFaults(submission, result, corpusCase, actual)] };
}

function resultFaults(submission: Submission, result: Result, corpusCase: CorpusCase, actual: Verdict): Fault[] {
  const { file } = submission;
  const { fields, pointer: at } = result;
  const { expected, inputs, line } = corpusCase;
  const { reason_codes: codes = [] } = fields;
  const verdict = [
    unexpected(`${at}/outcome`, "outcome", expected.outcome, actual.outcome),
    actual.shouldExecute === null
      ? mustBe(`${at}/should_execute`, fields.should_execute, `the boolean ${expected.shouldExecute}`)
      : unexpected(`${at}/should_execute`, "should_execute", expected.shouldExecute, actual.shouldExecute),
    isArray(codes)
      ? unexpectedCodes(`${at}/reason_codes`, expected.reasonCodes, actual.reasonCodes)
      : mustBe(`${at}/reason_codes`, codes, `the array ${show(expected.reasonCodes)}`),
  ];
  const { mode, fault } = modeOf(submission, result);
  return [
    ...faultsIn(file, caseVerdict, verdict),
    ...expectedCodeFaults(corpusCase),
    ...faultsIn(file, caseCheck, checkFaults(result, corpusCase)),
    ...extraCheckWarnings(file, fields, at, corpusCase),
    ...(inputs.length > 0
      ? faultsIn(file, resultArtifacts, inputFaults(fields.artifacts, `${at}/artifacts`, inputs))
      : artifactFaults(file, fields.artifacts, `${at}/artifacts`, requirementsOf(corpusCase), line)),
    ...(mode === GENERATED_MODE && !fault
      ? generatedFaults(submission, result, corpusCase)
      : faultsIn(file, generatedReceipt, fault ?? strayGeneratedFault(result))),
  ];
}

function checkFaults({ fields: { checks }, pointer }: Result, { namedChecks }: CorpusCase): Remark[] {
  const at = `${pointer}/checks`;
  if (isGiven(checks) && !isArray(checks)) return [mustBe(at, checks, "an array")];
  const faults: Omit<Fault, "rule">[] = [];
  const given = new Map<string, { pass: unknown; here: string }>();
  for (const [index, check] of (isArray(checks) ? checks : []).entries()) {
    const here = `${at}/${index}`;
    if (!isObject(check)) faults.push(mustBe(here, check, "an object with name and pass"));
    else if (!isText(check.name)) faults.push(mustBeText(`${here}/name`, check.name));
    else if (given.has(check.name))
      faults.push({ pointer: `${here}/name`, message: `the check ${show(check.name)} is given twice` });
    else given.set(check.name, { pass: check.pass, here });
  }
  const missing = namedChecks.map(({ name }) => name).filter((name) => !given.has(name));
  if (missing.length > 0)
    faults.push({
      pointer: checks === undefined ? pointer : at,
      message: `checks lacks ${show(missing)}`,
      expected: missing,
      missingChecks: missing,
    });
  for (const { name, expected } of namedChecks) {
    const check = given.get(name);
    if (!check || check.pass === true) continue;
    const sense =
      expected === "fail" || expected === "absent"
        ? `, which means that it came out ${show(expected)} as expected`
        : "";
    faults.push(mustBe(`${check.here}/pass`, check.pass, `true for the check ${show(name)}${sense}`));
  }
  return faults;
}
