import { errorMessage, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { admissionRequestShape } from "../../generated/shapes.js";
import { admissionRequestKind } from "../../check/kinds/messages.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { LARGEST_INPUT, readJson } from "../../wire/content.js";
import { checkBinding, checkFreshness } from "../../wire/context.js";
import { findMoneyFaults, findRoundingFault } from "../../check/money.js";
import { malformed, type Refusal, refuse } from "../../wire/refusal.js";
import { A_TIMESTAMP, readRfc3339 } from "../../check/time.js";
import { isOneOf, isText, isTextList, mustBe, mustBeText } from "../../check/values.js";
import { findVocabularyFault } from "../../check/vocabulary.js";

/** Each costs a look-up and a signature check, and whoever sends a request is not yet known. */
const MOST_EVIDENCE = 32;
export const DEFAULT_FRESHNESS_SECONDS = 300;
/** Unless the policy sets a tolerance, a period may start this much ahead of our clock. Its end is then exact. */
export const DEFAULT_LEAD_SECONDS = 30;
const LAST_TIME = Date.parse("9999-12-31T23:59:59Z");

/** A copy of what was given, so that the request that is judged cannot change while its evidence is awaited. */
export function takeRequest(given: unknown): { request: unknown; refusal: Refusal | undefined } {
  const read = copyRequest(given);
  if (read.ok) return { request: read.value, refusal: checkRequestShape(read.value) };
  return { request: null, refusal: { ...read, message: `the request cannot be read: ${read.message}` } };
}

function copyRequest(given: unknown): ReturnType<typeof readJson> {
  try {
    const isWritten = typeof given === "string" || given instanceof Uint8Array;
    const content = isWritten ? given : (JSON.stringify(given) as string | undefined);
    if (content === undefined) return malformed("it is not sound JSON");
    return content.length > LARGEST_INPUT ? malformed("it is larger than 1 MiB") : readJson(content);
  } catch (error) {
    return malformed(errorMessage(error));
  }
}

/** Refuses what is not an admission request with constraints that can be enforced. */
export function checkRequestShape(request: unknown): Refusal | undefined {
  if (!admissionRequestShape.fits(request)) {
    // A misspelt optional key is a warning to a person. Here it would drop a constraint.
    const [fault] = admissionRequestKind.check(request).findings;
    return malformed(fault?.message ?? "this is no admission request", fault?.pointer ?? "");
  }
  const { evidence_refs: references, constraints = {} } = request;
  if (references.length > MOST_EVIDENCE) {
    return malformed(`evidence_refs has more than ${MOST_EVIDENCE} items`, "/evidence_refs");
  }
  let fault = findConstraintFault(constraints);
  references.forEach((reference, index) => (fault ??= findVocabularyFault(reference, `/evidence_refs/${index}`)));
  return fault && malformed(fault);
}

function findConstraintFault(constraints: JsonObject): Remark | undefined {
  const { max_amount: cap, max_amount_usd: legacy, tool_allowlist: tools, requested_tool: tool, status } = constraints;
  const at = "/constraints";
  if (legacy !== undefined) return mustBe(`${at}/max_amount_usd`, legacy, "written as max_amount");
  const [wrong] = cap === undefined ? [] : findMoneyFaults(cap, `${at}/max_amount`);
  const capFault = wrong ?? findRoundingFault(cap, `${at}/max_amount`);
  if (capFault) return capFault;
  const { expires_at: end } = constraints;
  if (end !== undefined && !readRfc3339(end)) return mustBe(`${at}/expires_at`, end, A_TIMESTAMP);
  if (tools !== undefined && !isTextList(tools)) return mustBe(`${at}/tool_allowlist`, tools, "an array of names");
  if (tool !== undefined && !isText(tool)) return mustBeText(`${at}/requested_tool`, tool);
  if (status === undefined) return undefined;
  if (!isObject(status)) return mustBe(`${at}/status`, status, "an object");
  const { checked_at: time } = status;
  return time === undefined || readRfc3339(time) ? undefined : mustBe(`${at}/status/checked_at`, time, A_TIMESTAMP);
}

/** A valid timestamp, `seconds` later. */
export function addSeconds(time: string, seconds: number): string {
  return seconds === 0 ? time : new Date(Math.min(epochMs(time) + seconds * 1000, LAST_TIME)).toISOString();
}

/** Holds if `now` is from `start` to `end`, both included, give or take `tolerance` seconds. All are valid timestamps. */
export function checkPeriod(start: string, end: string, now: string, tolerance?: number): Refusal | undefined {
  if (compareInstants(addSeconds(now, tolerance ?? DEFAULT_LEAD_SECONDS), start) < 0) {
    const message = `it is valid from ${show(start)}, and the time is ${show(now)}`;
    return refuse("PERMIT_NOT_YET_VALID", message, "/issued_at");
  }
  if (compareInstants(addSeconds(now, -(tolerance ?? 0)), end) <= 0) return undefined;
  const message = `it expired at ${show(end)}, and the time is ${show(now)}`;
  return refuse("PERMIT_EXPIRED", message, "/expires_at");
}

/** A well-formed request ends at its `expires_at`, or sooner if its constraints say so. */
export function findRequestEnd({ expires_at: end, constraints }: AdmissionRequest): string {
  const sooner = constraints?.expires_at;
  return typeof sooner === "string" && compareInstants(sooner, end) < 0 ? sooner : end;
}

/** A binding whose message names the field and whose value it should have been. */
export function checkField(
  reason: string,
  field: string,
  actual: unknown,
  whose: string,
  expected: unknown,
): Refusal | undefined {
  const refusal = checkBinding({ expected, actual }, reason);
  if (!refusal) return undefined;
  return {
    ...refusal,
    pointer: `/${field}`,
    message: `${field} is ${show(actual)}, but ${whose} is ${show(expected)}`,
  };
}

/** Holds a request against the clock and against itself. What it says of itself can only deny it. */
export function checkRequestTerms(
  request: AdmissionRequest,
  now: string,
  statusAge = DEFAULT_FRESHNESS_SECONDS,
  tolerance?: number,
): Refusal | undefined {
  const { expected_runtime: runtime = request.runtime, status } = request.constraints ?? {};
  return (
    checkPeriod(request.issued_at, findRequestEnd(request), now, tolerance) ??
    checkField("AUDIENCE_MISMATCH", "audience", request.audience, "the target's", request.target.audience) ??
    checkField("RUNTIME_MISMATCH", "runtime", request.runtime, "expected_runtime", runtime) ??
    (isObject(status) ? checkStatedStatus(status, now, statusAge, tolerance) : undefined)
  );
}

/** A request's own word on its status can only deny it: a narrowing would have to come from signed evidence. */
export function checkUnsignedStatus({ constraints }: AdmissionRequest): Refusal | undefined {
  const status = constraints?.status;
  if (!isObject(status)) return undefined;
  const [pointer, said] = ["/constraints/status", [status.state, status.availability]];
  if (status.required !== false && said.includes("unavailable")) {
    return refuse("STATUS_UNAVAILABLE", "its status is unavailable", pointer);
  }
  if (!said.includes("attenuated")) return undefined;
  const message = 'its status is "attenuated"; cite signed status evidence with the effect instead';
  return malformed(message, pointer);
}

export function checkStatus(state: unknown, pointer: string): Refusal | undefined {
  if (state === undefined || isOneOf(state, ["active", "attenuated"])) return undefined;
  return refuse("STATUS_REVOKED", `its status is ${show(state)}`, pointer);
}

function checkStatedStatus(
  status: JsonObject,
  now: string,
  statusAge: number,
  tolerance: number | undefined,
): Refusal | undefined {
  const { state, checked_at: source_issued_at, freshness_seconds: limit } = status;
  const pointer = "/constraints/status";
  const revoked = checkStatus(state, pointer);
  if (revoked || (source_issued_at === undefined && limit === undefined)) return revoked;
  const stale = checkAge(source_issued_at, limit ?? statusAge, now, tolerance, "STATUS_STALE");
  return stale && { ...stale, pointer, message: `its status: ${stale.message}` };
}

/** Holds if something issued at `issuedAt` is at most `limit` seconds old, give or take `tolerance` seconds. */
export function checkAge(
  issuedAt: unknown,
  limit: unknown,
  now: string,
  tolerance: number | undefined,
  reason: string,
): Refusal | undefined {
  const at = (checked_at: string, max_age_seconds: unknown): Refusal | undefined =>
    checkFreshness({ checked_at, source_issued_at: issuedAt, max_age_seconds }, reason);
  const exact = at(now, limit);
  if (exact?.reason !== reason) return exact;
  const lead = tolerance ?? DEFAULT_LEAD_SECONDS;
  return at(addSeconds(now, lead), Number(limit) + lead + (tolerance ?? 0)) && exact;
}
