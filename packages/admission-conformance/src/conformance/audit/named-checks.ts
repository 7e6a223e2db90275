import { isArray, isObject, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { outcomeOf } from "../../check/decision.js";
import { dig, isText } from "../../check/values.js";
import { caseCheck, notUnderstood } from "../../check/rules/conformance.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import { fieldAt } from "../field-path.js";
import type { SourceFile } from "../source-file.js";

/** Whether a named check is true, and the fact that makes it so. */
interface Observation {
  holds: boolean;
  fact: string;
  file?: SourceFile | undefined;
  pointer?: string;
  /** Set if the name was taken for a path, and no such path exists. */
  unknown?: boolean;
}

const PREFIXES = [
  { prefix: "a2a_metadata.", record: "a2a_metadata" },
  { prefix: "post_execution.", record: "post_execution_receipt" },
  { prefix: "admission_receipt.", record: "admission_receipt" },
];
/** These ask whether any evidence item's `verification` has the field that ends the name. */
const ON_ANY_EVIDENCE = [
  "evidence.verification.failure_reason",
  "admission_receipt.evidence.verification.inferred_resource_authority",
  "admission_receipt.evidence.verification.inferred_tool_authority",
];

export const AUDIENCE_CHECKS = ["request.audience", "target.audience"];

/** `stages` are the JOSE stages that the case's proofs passed. */
export function namedCheckFaults(corpusCase: CorpusCase, stages: readonly string[]): Fault[] {
  return corpusCase.namedChecks.flatMap(({ name, expected, pointer: at }) => {
    const { holds, fact, file, pointer = "", unknown } = observe(corpusCase, name, stages);
    // A path is expected to be absent. What is expected to fail is a check, and one that we cannot make has not failed.
    if (unknown && expected === "fail")
      return faultsIn(corpusCase.file, notUnderstood, {
        pointer: at,
        message: `Crossfoot knows no check ${show(name)}`,
      });
    if (holds === (expected === "pass" || expected === "present")) return [];
    const message = `${fact}; the check ${show(name)} expects ${show(expected)}`;
    return faultsIn(file ?? corpusCase.file, caseCheck, { pointer: file ? pointer : at, message });
  });
}

function observe(corpusCase: CorpusCase, name: string, stages: readonly string[]): Observation {
  if (name.startsWith("jose.")) {
    const holds = stages.includes(name);
    return {
      holds,
      fact: holds ? "every proof passes this stage" : "a proof does not pass this stage, or there is none",
    };
  }
  const ofPost = name === "post_execution_receipt" || name === "result.policy_violations";
  const scope = PREFIXES.find(({ prefix }) => name.startsWith(prefix));
  const record = scope?.record ?? (ofPost ? "post_execution_receipt" : "admission_receipt");
  const file = corpusCase.named(record);
  if (!file?.object) return { holds: false, fact: `the case has no ${record}` };
  const special = observeSpecial(name, file.object, corpusCase.line.absenceHolds);
  if (special) return { ...special, file };
  const path = name.slice(scope?.prefix.length);
  const { value, pointer } = fieldAt(file.object, path);
  return {
    holds: value !== undefined,
    fact: `${path} is ${value === undefined ? "absent" : "present"}`,
    file,
    pointer,
    unknown: value === undefined,
  };
}

function observeSpecial(name: string, record: Record<string, unknown>, absenceHolds: boolean): Observation | undefined {
  if (name === "post_execution_receipt") return { holds: true, fact: "the case has this receipt" };
  if (name === "result.policy_violations") {
    const tokens = dig(record, "result", "policy_violations");
    return {
      holds: sameValue(tokens, []),
      fact: `policy_violations is ${show(tokens ?? null)}`,
      pointer: "/result/policy_violations",
    };
  }
  if (name === "decision.outcome") {
    const outcome = outcomeOf(record);
    return {
      holds: outcome === "allow" || outcome === "attenuate",
      fact: `the outcome is ${show(outcome)}`,
      pointer: "/decision/outcome",
    };
  }
  if (AUDIENCE_CHECKS.includes(name)) {
    const { request = {} } = record;
    const [audience = null, target = null] = [dig(request, "audience"), dig(request, "target_audience")];
    const fact = `audience is ${show(audience)} and target_audience is ${show(target)}`;
    return {
      holds: isObject(request) && sameValue(audience, target) && (absenceHolds || isText(audience)),
      fact,
      pointer: "/request/audience",
    };
  }
  const onAny = ON_ANY_EVIDENCE.includes(name);
  if (!onAny && name !== "evidence.verification.result") return undefined;
  const field = name.slice(name.lastIndexOf(".") + 1);
  const values = (isArray(record.evidence) ? record.evidence : []).map((item) => dig(item, "verification", field));
  if (!onAny && !absenceHolds && values.length === 0)
    return { holds: false, fact: "there is no evidence", pointer: "/evidence" };
  const index = values.findIndex((value) => value !== (onAny ? undefined : "verified"));
  if (index < 0)
    return {
      holds: !onAny,
      fact: onAny ? `no evidence has ${field}` : "all evidence is verified",
      pointer: "/evidence",
    };
  const fact = `${field} is ${show(values[index] ?? null)}`;
  return { holds: onAny, fact, pointer: `/evidence/${index}/verification/${field}` };
}
