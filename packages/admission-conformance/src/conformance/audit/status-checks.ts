import type { JsonObject } from "@crossfoot/core";
import { statusIn } from "../../wire/context.js";
import { dig, mustBe } from "../../check/values.js";
import { statusContextKind } from "../../check/kinds/http-profile.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import { errorsIn, faultsIn, type Fault } from "../fault.js";
import type { SourceFile } from "../source-file.js";
import { checkContext } from "./context-checks.js";
import { nameOf } from "./expectation.js";

/** Whether a freshness or status check is about a status, by any of the signs that it may be. */
export function isAboutStatus(corpusCase: CorpusCase, { fields }: Entry, context: JsonObject): boolean {
  if (fields.kind !== "freshness") return fields.kind === "status";
  const declared = corpusCase.inputs.some(
    ({ artifact, role }) => artifact === fields.artifact && role === "status_evidence",
  );
  return declared || dig(context, "source") === "status_bundle" || statusContextKind.recognise?.(context) === true;
}

/** A status context states no reason of its own, so each is derived. */
export function statusFaults(corpusCase: CorpusCase, check: Entry, file: SourceFile): Fault[] {
  const result = statusContextKind.check(file.object);
  if (!result.ok) return errorsIn(file, caseCheck, result.findings);
  const { kind, expect_status: status, expect_required: required } = check.fields;
  const [context, why] = [result.value, `, as ${nameOf(check)} expects`];
  const found = statusIn(context);
  if (kind === "freshness") {
    if (found !== "unavailable") return checkContext(corpusCase, check, "STATUS_STALE");
    return faultsIn(file, caseCheck, mustBe("/availability", found, `available for ${nameOf(check)}`));
  }
  return faultsIn(file, caseCheck, [
    found === status ? undefined : mustBe(context.status ? "/status" : "/availability", found, String(status) + why),
    context.required === required ? undefined : mustBe("/required", context.required, String(required) + why),
  ]);
}
