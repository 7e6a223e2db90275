// Holds an admission against the evidence and the policy that it cites, with the verifier's own gates.
import { isObject, type Remark, show } from "@crossfoot/core";
import {
  checkAddressee,
  checkClaimedStatus,
  findClaimsEnd,
  checkBoundRequest,
  checkClaimsPeriod,
} from "../../admit/gates/claims.js";
import type { SignedEvidence } from "../../admit/gates/evidence.js";
import { type LimitSet, narrow } from "../../admit/gates/limits.js";
import {
  asksForPerson,
  checkCompanions,
  type RuleSet,
  matchRules,
  listEvidenceLimits,
  isApproval,
  isSuperseded,
  needsApproval,
  withoutMoney,
} from "../../admit/gates/policy.js";
import { checkPeriod } from "../../admit/gates/request.js";
import { readAdmittedConstraints, readAdmittedResource, type UncheckedAdmission } from "../../check/decision.js";
import { MOST_TOLERANCE_SECONDS } from "../../check/profile.js";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { isText } from "../../check/values.js";
import { isGuarded } from "../../wire/link.js";
import type { Refusal } from "../../wire/refusal.js";
import type { Sources } from "./cited-files.js";

/** An admission that lets its action run, with its sources. */
export interface Admission extends Sources {
  receipt: AdmissionReceipt;
  /** What was admitted, as far as the receipt records it. */
  granted: AdmissionRequest;
  movesMoney: boolean;
  /** The policy's rules for this request. With `refusal`, the policy has none for it. */
  demands: RuleSet[];
  refusal: Refusal | undefined;
}

/** What seems wrong. It is wrong, unless `settledBy` names a missing file that could show it to be right. */
interface Objection {
  message: string;
  settledBy?: string;
}

type Timing = Parameters<typeof checkClaimsPeriod>[1];

/** The most that any policy can allow. */
const LOOSEST: Timing = {
  clock_tolerance_seconds: MOST_TOLERANCE_SECONDS,
  runtime_freshness_seconds: Number.MAX_SAFE_INTEGER,
  status_freshness_seconds: Number.MAX_SAFE_INTEGER,
};

export function describeAdmission(receipt: AdmissionReceipt, sources: Sources): Admission {
  const [{ actor, principal }, constraints] = [receipt.subject, readAdmittedConstraints(receipt)];
  const granted = {
    action: receipt.request.action,
    actor,
    principal,
    target: { resource: readAdmittedResource(receipt) },
    constraints,
  } as AdmissionRequest;
  const movesMoney = constraints.max_amount !== undefined;
  const rules = sources.policy ? matchRules(granted, sources.policy.rules, movesMoney) : [];
  const [demands, refusal] = Array.isArray(rules) ? [rules, undefined] : [[], rules];
  const { request, policy, cited, signed } = sources;
  return { receipt, granted, movesMoney, demands, refusal, request, policy, cited, signed };
}

/** Where an admission grants more than its sources allow. The files that would settle an objection are added to `lacking`. */
export function findExcesses(admission: Admission, lacking: Set<string>): Remark[] {
  const remarks = [checkPolicy(admission), checkApproval(admission)];
  for (const signed of admission.signed) {
    const objections = [checkTimes(admission, signed.claims), checkRequestHash(admission, signed.claims)];
    for (const objection of objections) if (objection?.settledBy) lacking.add(objection.settledBy);
    const message =
      describeMisuse(admission, signed, objections) ?? describeExcess(admission, listLimits(signed), "this evidence");
    if (message) remarks.push({ pointer: signed.pointer, message });
  }
  return remarks.filter((remark) => remark !== undefined);
}

function checkPolicy(admission: Admission): Remark | undefined {
  const [{ receipt, demands, refusal }, pointer] = [admission, "/policy"];
  if (refusal) return { pointer, message: `this was admitted, but ${refusal.message}` };
  const absent = demands
    .flatMap((rules) => rules.required_evidence_types ?? [])
    .find((type) => !receipt.evidence.some((item) => item.type === type));
  if (absent !== undefined)
    return { pointer, message: `this was admitted, but the policy requires evidence of the type ${absent}` };
  const stated = demands.map((limits) => ({ limits }));
  const message = describeExcess(admission, stated, "the policy");
  return message === undefined ? undefined : { pointer, message };
}

/** A permit that was not sent may be the approval. A proxy asks the person itself, where only its policy needs one. */
function checkApproval({ receipt, granted, movesMoney, demands, signed, cited }: Admission): Remark | undefined {
  const wasAsked = isObject((receipt as UncheckedAdmission).approval);
  const isNeeded =
    signed.some(({ claims }) => asksForPerson(claims)) ||
    (!wasAsked && demands.some((rules) => needsApproval(movesMoney ? rules : withoutMoney(rules), granted)));
  if (!isNeeded) return undefined;
  const mayApprove = cited.some(({ type, digest }) => {
    const claims = signed.find((one) => one.digest === digest.value)?.claims;
    return claims ? isApproval(claims) : type === "mission_permit";
  });
  return mayApprove
    ? undefined
    : { pointer: "/evidence", message: "this needed a person's approval, but cites none that names the request" };
}

/** Evidence that is withdrawn, out of date or meant for another request allows nothing. A receipt need not record its audience. */
function describeMisuse(
  { receipt, cited }: Admission,
  signed: SignedEvidence,
  objections: (Objection | undefined)[],
): string | undefined {
  const [{ claims }, digests] = [signed, cited.map(({ digest }) => digest.value)];
  const audience = (receipt as UncheckedAdmission).request?.audience ?? claims.audience;
  const [{ transaction_id, input_hash }, { actor, principal, runtime }] = [receipt.request, receipt.subject];
  const refusal =
    checkClaimedStatus(claims) ??
    checkAddressee(claims, { audience, actor, principal, runtime, transaction_id, input_hash }) ??
    objections.find((objection) => objection && !objection.settledBy) ??
    checkCompanions(signed, digests);
  let why = refusal?.message;
  if (claims.availability === "unavailable") why ??= "it says that its source is down";
  if (isSuperseded(claims)) why ??= "it asks for a new permit";
  return why && `this was admitted on evidence that does not allow it: ${why}`;
}

/** No one admission can be above the total, or in another currency. */
function listLimits(signed: SignedEvidence): LimitSet[] {
  const total = signed.claims.constraints?.max_total;
  return [...listEvidenceLimits(signed), ...(total ? [{ source: signed.uri, limits: { max_amount: total } }] : [])];
}

/** What was admitted is narrowed once more, and must not change. What the receipt does not record is left out. */
function describeExcess(
  { granted, movesMoney }: Admission,
  stated: readonly LimitSet[],
  who: string,
): string | undefined {
  const hasResource = isText(granted.target.resource);
  const grants = stated.map(({ limits: all, source }) => {
    const limits = movesMoney ? all : withoutMoney(all);
    return { source, limits: hasResource ? limits : { ...limits, allowed_resources: undefined } };
  });
  const result = narrow(granted, grants);
  if (!result.ok) return `this was admitted, but ${result.message}`;
  const change = result.changes.find(({ op }) => op === "replace");
  return change && `${show(change.from)} was admitted, but ${who} allows only ${show(change.to)}`;
}

/** Evidence must be valid at the admission, and the admission must not outlast it. The policy says how exactly. */
function checkTimes({ receipt, policy }: Admission, claims: EvidenceClaims): Objection | undefined {
  const findFault = (timing: Timing): string | undefined => {
    const end = findClaimsEnd(claims);
    const outlasts = checkPeriod(claims.issued_at, end, receipt.expires_at, timing.clock_tolerance_seconds);
    const tooLong = outlasts && `it expires at ${show(end)}, but the admission lasts until ${show(receipt.expires_at)}`;
    return checkClaimsPeriod(claims, timing, receipt.issued_at)?.message ?? tooLong;
  };
  const message = findFault(policy?.rules ?? {});
  if (message === undefined) return undefined;
  if (policy || findFault(LOOSEST) !== undefined) return { message };
  return { message, settledBy: `the policy ${show(receipt.policy.policy_id)}, to tell whether evidence was too old` };
}

/** A guard's receipt repeats all that `request_hash` covers. Another receipt may leave some of it out. */
function checkRequestHash({ receipt, request }: Admission, claims: EvidenceClaims): Objection | undefined {
  const refusal =
    claims.request_hash === undefined ? undefined : checkBoundRequest(claims, request ?? rebuildRequest(receipt));
  if (!refusal || request || isGuarded(receipt)) return refusal;
  return {
    message: refusal.message,
    settledBy: `the request ${show(receipt.request.request_id)}, to tell whether its evidence names it`,
  };
}

function rebuildRequest({ version, profile, request, subject }: UncheckedAdmission): AdmissionRequest {
  const { transaction_id, action, input_hash, constraints, audience } = request ?? {};
  const { actor, principal, runtime } = subject ?? {};
  const target = { resource: request?.target_resource, audience: request?.target_audience };
  const asked = { transaction_id, action, target, audience, input_hash, constraints };
  return { version, profile, actor, principal, runtime, ...asked } as AdmissionRequest;
}
