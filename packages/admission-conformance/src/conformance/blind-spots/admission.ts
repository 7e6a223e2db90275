import { isArray, type JsonObject, type Remark, show } from "@crossfoot/core";
import { outcomeOf } from "../../check/decision.js";
import { elapsed, type TimeReader } from "../../check/time.js";
import { dig, isBlank, isText } from "../../check/values.js";
import { wideningFault } from "../../check/rules/attenuation.js";
import { unsoundAdmission } from "../../check/rules/conformance.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";

/** In a case that passes, reasons why a receipt that allows or attenuates should have denied. */
export function admissionWarnings(corpusCase: CorpusCase): Fault[] {
  const [receiptFile, requestFile] = [corpusCase.named("admission_receipt"), corpusCase.named("admission_request")];
  const [receipt, request] = [receiptFile?.object, requestFile?.object];
  const outcome = outcomeOf(receipt);
  if (!receipt || (outcome !== "allow" && outcome !== "attenuate")) return [];
  const admitted = (remark: Remark | undefined): Remark | undefined =>
    remark && { ...remark, message: `${remark.message}, yet the outcome is ${outcome}` };
  const ofReceipt = [
    noEvidence(receipt, "evidence"),
    wrongAudience("/request/audience", dig(receipt, "request", "audience"), dig(receipt, "request", "target_audience")),
  ];
  const ofRequest = request && [
    noEvidence(request, "evidence_refs"),
    wrongAudience("/audience", request.audience, dig(request, "target", "audience")),
    outOfWindow(request, receipt.issued_at, corpusCase.dialect.readTime),
  ];
  return [
    ...faultsIn(receiptFile, unsoundAdmission, [...ofReceipt.map(admitted), widening(receipt, request)]),
    ...faultsIn(requestFile, unsoundAdmission, ofRequest?.map(admitted)),
  ];
}

function noEvidence(record: JsonObject, field: string): Remark | undefined {
  return isArray(record[field]) && isBlank(record[field])
    ? { pointer: `/${field}`, message: `${field} is empty` }
    : undefined;
}

function wrongAudience(pointer: string, audience: unknown, target: unknown): Remark | undefined {
  if (!isText(audience) || !isText(target) || audience === target) return undefined;
  return {
    pointer,
    message: `audience is ${show(audience)} and the target's is ${show(target)}`,
    expected: target,
    actual: audience,
  };
}

function outOfWindow(request: JsonObject, admittedAt: unknown, readTime: TimeReader): Remark | undefined {
  const now = readTime(admittedAt);
  if ((elapsed(now, readTime(request.expires_at)) ?? 0n) < 0n) {
    return { pointer: "/expires_at", message: `the request had expired when it was admitted at ${show(admittedAt)}` };
  }
  if ((elapsed(readTime(request.issued_at), now) ?? 0n) >= 0n) return undefined;
  return {
    pointer: "/issued_at",
    message: `the request was not yet valid when it was admitted at ${show(admittedAt)}`,
  };
}

/** The case has passed, so an attenuating receipt's attenuation is valid. */
function widening(receipt: JsonObject, request: JsonObject | undefined): Remark | undefined {
  if (outcomeOf(receipt) !== "attenuate") return undefined;
  const asked = request?.constraints ?? dig(receipt, "request", "constraints");
  return wideningFault(receipt.attenuation as NonNullable<AdmissionReceipt["attenuation"]>, asked);
}
