import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { primaryReasonCode } from "../../check/reason-codes.js";
import { caseVerdict, resultArtifacts, submissionForm } from "../../check/rules/conformance.js";
import { A_TIMESTAMP, readStrictTime } from "../../check/time.js";
import { dig, isText, mustBe } from "../../check/values.js";
import { asText } from "../as-text.js";
import { correspondingContextFaults } from "../audit/correspondence.js";
import { optionalTextFaults, textFaults } from "../compare/references.js";
import type { Submission } from "../compare/submission.js";
import type { CorpusCase, Verdict } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import type { JudgedCase } from "../reports/conformance-report.js";
import type { SourceFile } from "../source-file.js";

export function identityFaults(file: SourceFile): Fault[] {
  if (!file.object) return [];
  const { generated_at: time, implementation, results } = file.object;
  const at = "/implementation";
  return faultsIn(file, submissionForm, [
    readStrictTime(time) ? undefined : mustBe("/generated_at", time, A_TIMESTAMP),
    isArray(results) ? undefined : mustBe("/results", results, "an array"),
    ...(isObject(implementation)
      ? [
          ...textFaults(implementation, at, "name", "type", "version", "language"),
          ...optionalTextFaults(implementation, at, "source", "commit"),
        ]
      : [mustBe(at, implementation, "an object")]),
  ]);
}

/** The reference runner's `verify-bundle` looks for exactly these words among a case's failures. */
export function stateFailure(result: JsonObject | undefined): string | undefined {
  if (!result) return "sut result missing";
  if (result.status === "completed") return undefined;
  if (result.status === "skipped") return "sut result skipped";
  return `sut result status: expected completed actual ${asText(result.status)}`;
}

/** A result's verdict as a report gives it: what is not a non-empty string is left out. */
function reportedVerdict({ outcome, should_execute: execute, reason_codes: codes }: JsonObject = {}): Verdict {
  return {
    outcome: isText(outcome) ? outcome : "missing",
    shouldExecute: typeof execute === "boolean" ? execute : null,
    reasonCodes: isArray(codes) ? codes.filter(isText) : [],
  };
}

export function finishComparison(
  judged: JudgedCase,
  submission: Submission,
  result: JsonObject | undefined,
): JudgedCase {
  const { corpusCase, faults } = judged;
  const [actual, state] = [reportedVerdict(result), stateFailure(result)];
  const own =
    state === undefined
      ? [
          ...faults.flatMap(itemised),
          ...primaryCodeFaults(corpusCase, actual),
          ...unaskedFaults(submission, corpusCase),
        ]
      : faults.map((fault, index) => (index === 0 ? { ...fault, reportedAs: [state] } : fault));
  return { ...judged, actual, faults: [...own, ...correspondingContextFaults(corpusCase)] };
}

/** Published records count each missing check as a failure of its own. */
function itemised(fault: Fault): Fault {
  const { missingChecks } = fault;
  return missingChecks ? { ...fault, reportedAs: missingChecks.map((name) => `checks lacks ${show(name)}`) } : fault;
}

function primaryCodeFaults({ expected }: CorpusCase, actual: Verdict): Fault[] {
  const [wanted, given] = [primaryReasonCode(expected.reasonCodes), primaryReasonCode(actual.reasonCodes)];
  const message = `the primary reason code is ${show(given)}; the case expects ${show(wanted)}`;
  return wanted === given ? [] : [{ rule: caseVerdict, pointer: "", message, reportOnly: true }];
}

function unaskedFaults({ file, results }: Submission, { id, fields }: CorpusCase): Fault[] {
  const result = results.get(id);
  const claims = { sut_inputs: ["artifacts", "input_artifacts"], request_binding: ["request_binding_artifacts"] };
  return Object.entries(claims).flatMap(([declaration, path]) => {
    if (declaration in fields || dig(result?.fields, ...path) === undefined) return [];
    const message = `${path.join(".")} is not allowed, since the case has no ${declaration}`;
    return faultsIn(file, resultArtifacts, { pointer: [result?.pointer, ...path].join("/"), message, atKey: true });
  });
}
