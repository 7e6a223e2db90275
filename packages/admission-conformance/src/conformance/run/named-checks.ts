// The checks that a case lists by name under `expected.checks`.
import { isObject, type JsonObject, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { readOutcome, type UncheckedAdmission, type UncheckedExecution } from "../../check/decision.js";
import { caseCheck, notUnderstood } from "../../check/rules/jobs.js";
import { isText, listItems } from "../../check/values.js";
import type { CorpusCase } from "../corpus/case.js";
import { followPath } from "../corpus/field-path.js";
import { blame, type Fault } from "../faults.js";

/** Whether a named check is true, and the fact that makes it so. */
interface Observation {
  holds: boolean;
  fact: string;
  pointer: string;
  /** Set if the name was taken for a path, and no such path exists. */
  isUnknown?: boolean;
}

const PREFIXES = {
  "a2a_metadata.": "a2a_metadata",
  "post_execution.": "post_execution_receipt",
  "admission_receipt.": "admission_receipt",
};
/** These ask whether any evidence item's `verification` has the field that ends the name. */
const ON_ANY_EVIDENCE = [
  "evidence.verification.failure_reason",
  "admission_receipt.evidence.verification.inferred_resource_authority",
  "admission_receipt.evidence.verification.inferred_tool_authority",
];

export const AUDIENCE_CHECKS = ["request.audience", "target.audience"];

/** Whether a named check is to come out true. */
export function expectsTrue({ expected }: CorpusCase["namedChecks"][number]): boolean {
  return expected === "pass" || expected === "present";
}

/** `stages` are the JOSE stages that the case's proofs passed. */
export function runNamedChecks(corpusCase: CorpusCase, stages: readonly string[]): Fault[] {
  return corpusCase.namedChecks.flatMap((check, index) => {
    const [{ name, expected }, at] = [check, `/expected/checks/${index}`];
    const judge = ({ holds, fact, pointer }: Observation, file = corpusCase.file): Fault[] => {
      const message = `${fact}; the check ${show(name)} expects ${show(expected)}`;
      return blame(file, caseCheck, holds !== expectsTrue(check) && { pointer, message });
    };
    if (name.startsWith("jose.")) {
      const holds = stages.includes(name);
      const fact = holds ? "every proof passes this stage" : "a proof does not pass this stage, or there is none";
      return judge({ holds, fact, pointer: at });
    }
    const file = corpusCase.named(chooseRecord(name));
    if (!file?.object) return judge({ holds: false, fact: `the case has no ${chooseRecord(name)}`, pointer: at });
    const observation = observeRecord(name, file.object, corpusCase.line.isStrict);
    // A path is expected to be absent. What is expected to fail is a check, and one that we cannot make has not failed.
    if (!observation.isUnknown || expected !== "fail") return judge(observation, file);
    return blame(corpusCase.file, notUnderstood, { pointer: at, message: `Crossfoot knows no check ${show(name)}` });
  });
}

/** The name of the artifact that a named check is about. */
export function chooseRecord(name: string): string {
  if (name === "post_execution_receipt" || name === "result.policy_violations") return "post_execution_receipt";
  return Object.entries(PREFIXES).find(([prefix]) => name.startsWith(prefix))?.[1] ?? "admission_receipt";
}

/** Unless `isStrict`, no evidence counts as all verified, and two absent audiences as equal. */
export function observeRecord(
  name: string,
  record: UncheckedAdmission & UncheckedExecution,
  isStrict: boolean,
): Observation {
  if (name === "post_execution_receipt") return { holds: true, fact: "the case has this receipt", pointer: "" };
  if (name === "result.policy_violations") {
    const tokens = record.result?.policy_violations ?? null;
    const fact = `policy_violations is ${show(tokens)}`;
    return { holds: sameValue(tokens, []), fact, pointer: "/result/policy_violations" };
  }
  if (name === "decision.outcome") {
    const outcome = readOutcome(record);
    const holds = ["allow", "attenuate"].includes(outcome);
    return { holds, fact: `the outcome is ${show(outcome)}`, pointer: "/decision/outcome" };
  }
  if (AUDIENCE_CHECKS.includes(name)) {
    const { request = {} } = record;
    const [audience, target] = [request?.audience ?? null, request?.target_audience ?? null];
    const holds = isObject(request) && sameValue(audience, target) && (!isStrict || isText(audience));
    const fact = `audience is ${show(audience)} and target_audience is ${show(target)}`;
    return { holds, fact, pointer: "/request/audience" };
  }
  if (name === "evidence.verification.result" || ON_ANY_EVIDENCE.includes(name))
    return observeEvidence(name, record, isStrict);
  const path = name.slice(Object.keys(PREFIXES).find((prefix) => name.startsWith(prefix))?.length);
  const { value, pointer } = followPath(record, path);
  const holds = value !== undefined;
  return { holds, fact: `${path} is ${holds ? "present" : "absent"}`, pointer, isUnknown: !holds };
}

function observeEvidence(name: string, { evidence }: UncheckedAdmission, isStrict: boolean): Observation {
  const [isOnAny, field] = [ON_ANY_EVIDENCE.includes(name), name.slice(name.lastIndexOf(".") + 1)];
  const values = listItems<{ verification: JsonObject }>(evidence).map((item) => item?.verification?.[field]);
  if (!isOnAny && isStrict && values.length === 0)
    return { holds: false, fact: "there is no evidence", pointer: "/evidence" };
  const index = values.findIndex((value) => value !== (isOnAny ? undefined : "verified"));
  const ofAll = isOnAny ? `no evidence has ${field}` : "all evidence is verified";
  if (index < 0) return { holds: !isOnAny, fact: ofAll, pointer: "/evidence" };
  const fact = `${field} is ${show(values[index] ?? null)}`;
  return { holds: isOnAny, fact, pointer: `/evidence/${index}/verification/${field}` };
}
