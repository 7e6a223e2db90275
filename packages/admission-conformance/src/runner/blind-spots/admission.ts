import { isArray, isObject, show, type JsonObject, type Remark } from "@crossfoot/core";
import { outcomeOf } from "../../gates/decision.js";
import { amountOf, compareDecimals, formatDecimal } from "../../gates/money.js";
import { elapsed, type TimeReader } from "../../gates/time.js";
import { dig, isBlank, isText } from "../../gates/values.js";
import { unsoundAdmission } from "../../rules/runner-blind-spots.js";
import type { CorpusCase } from "../corpus/case.js";
import { faultsIn, type Fault } from "../fault.js";

/** Reasons why a receipt that allows or attenuates should have denied. */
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
    ...faultsIn(receiptFile, unsoundAdmission, [...ofReceipt.map(admitted), raisedCap(receipt, request)]),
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

/** What was asked for is known from the request, from the receipt's copy of it, or from a change's `from`. */
function raisedCap(receipt: JsonObject, request: JsonObject | undefined): Remark | undefined {
  const changes = dig(receipt, "attenuation", "changes");
  const moves = (isArray(changes) ? changes : []).map((change) => ({
    from: capIn(change, "from"),
    to: capIn(change, "to"),
  }));
  const asked = [
    dig(request, "constraints", "max_amount"),
    dig(receipt, "request", "constraints", "max_amount"),
    moves.find(({ from }) => from)?.from,
  ];
  const granted = dig(receipt, "attenuation", "effective_constraints", "max_amount");
  const steps = [
    ...asked.map((from) => ({ from, to: granted, pointer: "/attenuation/effective_constraints/max_amount/value" })),
    ...moves.map((move, index) => ({ ...move, pointer: `/attenuation/changes/${index}/to` })),
  ];
  for (const { from, to, pointer } of steps) {
    const [before, after] = [amountOf(from), amountOf(to)];
    if (!before || !after || compareDecimals(after, before) <= 0) continue;
    return {
      pointer,
      message: `the attenuation raises max_amount from ${show(formatDecimal(before))} to ${show(formatDecimal(after))}`,
    };
  }
  return undefined;
}

function capIn(change: unknown, side: "from" | "to"): unknown {
  if (!isObject(change)) return undefined;
  if (change.path === "/constraints/max_amount/value") return { value: change[side] };
  return change.path === "/constraints/max_amount" ? change[side] : undefined;
}
