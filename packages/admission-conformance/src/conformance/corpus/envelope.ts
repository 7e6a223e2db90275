import { inputKind, type Remark, show } from "@crossfoot/core";
import { statusReason } from "../../wire/context.js";
import { mustBe } from "../../check/values.js";
import { caseFileShape } from "../../generated/shapes.js";
import { corpusForm } from "../../check/rules/conformance.js";
import type { CaseFile } from "../../check/schema/index.js";
import { contractFault } from "../audit/linkage-contract.js";
import { errorsIn, type Fault, faultsIn } from "../fault.js";
import type { CorpusCase } from "./case.js";

const caseKind = inputKind("vate-case", "VATE conformance case", caseFileShape);

/** On the 2026-09 line a case must be well formed throughout before anything is judged. */
export function envelopeFaults(corpusCase: CorpusCase): Fault[] {
  const { file } = corpusCase;
  const result = caseKind.check(file.object);
  if (!result.ok) return errorsIn(file, corpusForm, result.findings);
  const links = corpusCase.block("linkage_checks").map(contractFault);
  return faultsIn(file, corpusForm, [...links, ...inputFaults(result.value), ...statusCheckFaults(result.value)]);
}

function inputFaults({ sut_inputs: inputs = [], artifacts }: CaseFile): (Remark | undefined)[] {
  const seen = new Set<string>();
  return inputs.map(({ artifact, role }, index) => {
    const at = `/sut_inputs/${index}`;
    if (typeof artifacts[artifact] !== "string") return mustBe(`${at}/artifact`, artifact, "a name in artifacts");
    if (seen.size < seen.add(JSON.stringify([artifact, role])).size) return undefined;
    return { pointer: at, message: "an earlier input has this artifact and role" };
  });
}

function statusCheckFaults({ al2_context_checks: checks = [], sut_inputs: inputs = [] }: CaseFile): Remark[] {
  const declared = new Set(inputs.filter(({ role }) => role === "status_evidence").map(({ artifact }) => artifact));
  return checks.flatMap(({ kind, artifact, expect_status, expect_required, expected_failure_reason: given }, index) => {
    const [at, due] = [`/al2_context_checks/${index}`, statusReason(expect_status, expect_required)];
    if (kind !== "status") return [];
    if (given !== due) return mustBe(`${at}/expected_failure_reason`, given, `${due ?? "absent"} for this status`);
    if (declared.has(artifact)) return [];
    return { pointer: at, message: `sut_inputs must list ${show(artifact)} with the role status_evidence` };
  });
}
