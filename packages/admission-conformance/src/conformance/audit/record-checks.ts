import { isArray, isObject, listOf, show } from "@crossfoot/core";
import { outcomeOf, reasonCodesOf } from "../../check/decision.js";
import { VIOLATION_TOKENS, violationCode } from "../../check/reason-codes.js";
import { malformed } from "../../wire/refusal.js";
import { dig, isBlank, mustBe } from "../../check/values.js";
import { vocabularyFault } from "../../check/vocabulary.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import { fieldAt } from "../field-path.js";
import type { SourceFile } from "../source-file.js";
import { expects, nameOf, unmetExpectation } from "./expectation.js";

/** What holds of a case's records whether or not the case lists it. */
export function recordFaults(corpusCase: CorpusCase): Fault[] {
  const receipt = corpusCase.named("admission_receipt");
  const options = {
    pointer: "/attenuation",
    reasonCodes: reasonCodesOf(receipt?.object),
    readTime: corpusCase.dialect.readTime,
  };
  const attenuates = outcomeOf(receipt?.object) === "attenuate";
  return [
    ...(attenuates
      ? faultsIn(receipt, caseCheck, corpusCase.line.attenuationFaults(receipt?.object?.attenuation, options))
      : []),
    ...evidenceFaults(corpusCase, corpusCase.named("admission_request"), "evidence_refs"),
    ...evidenceFaults(corpusCase, receipt, "evidence"),
    ...violationTokenFaults(corpusCase.named("post_execution_receipt")),
  ];
}

function evidenceFaults({ dialect }: CorpusCase, file: SourceFile | undefined, field: string): Fault[] {
  const items = dig(file?.object, field);
  if (items === undefined) return [];
  const remarks = isArray(items)
    ? items.map((item, index) => vocabularyFault(item, `/${field}/${index}`, dialect.vocabulary))
    : mustBe(`/${field}`, items, "an array");
  return faultsIn(file, caseCheck, remarks);
}

export function violationTokenFaults(post: SourceFile | undefined): Fault[] {
  if (!post?.object) return [];
  const { result } = post.object;
  if (!isObject(result)) return faultsIn(post, caseCheck, mustBe("/result", result, "an object"));
  const [at, tokens] = ["/result/policy_violations", result.policy_violations];
  if (!isArray(tokens)) return faultsIn(post, caseCheck, mustBe(at, tokens, "an array"));
  const remarks = tokens.map((token, index) =>
    violationCode(token) ? undefined : mustBe(`${at}/${index}`, token, listOf(Object.keys(VIOLATION_TOKENS), "or")),
  );
  return faultsIn(post, caseCheck, remarks);
}

export function checkAttenuations(corpusCase: CorpusCase, faults: Fault[]): void {
  for (const check of corpusCase.block("attenuation_checks", faults)) {
    const file = corpusCase.load(check, "artifact", faults);
    if (!file) continue;
    const { source_path: path } = check.fields;
    const { value, pointer } = isBlank(path) ? { value: file.object, pointer: "" } : fieldAt(file.object, path);
    if (value === undefined) {
      faults.push(
        ...faultsIn(file, caseCheck, {
          pointer,
          message: `there is no ${show(path)} here, which ${nameOf(check)} needs`,
        }),
      );
      continue;
    }
    const [first] = corpusCase.line.attenuationFaults(value, { pointer, readTime: corpusCase.dialect.readTime });
    const outcome = { subject: "the attenuation", file, pointer, refusal: first && malformed(first) };
    faults.push(...unmetExpectation(check, expects(check, "expect_valid"), outcome));
  }
}
