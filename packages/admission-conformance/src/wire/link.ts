// Holds an execution against its admission: VATE's linkage relations, and what Crossfoot asks beyond them.
import { type Finding, findingOf, isArray, isObject, type JsonObject, sameJson, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { admittedConstraints, admittedResource, shouldExecute, type UncheckedAdmission } from "../check/decision.js";
import { postExecutionReceiptKind } from "../check/kinds/messages.js";
import { roundingFault } from "../check/money.js";
import { OPERATION_PROFILE } from "../check/profile.js";
import { LINKAGE_CODES, violationCode } from "../check/reason-codes.js";
import { brokenLink } from "../check/rules/receipts.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";
import { readRfc3339 } from "../check/time.js";
import { isText, listItems } from "../check/values.js";
import { describeMismatch, findBrokenRelations, LINKAGE_RELATIONS, listLinkedCodes } from "./linkage.js";
import { type Refusal, refuse } from "./refusal.js";
import { covers } from "./resources.js";

export interface Link {
  ok: boolean;
  /** VATE's `POST_EXEC_…` codes, or those of a sound link. */
  reasonCodes: string[];
  /** Pointers are within the post-execution receipt. */
  findings: Finding[];
}

const BESIDE_DIGEST: typeof LINKAGE_RELATIONS = { ...LINKAGE_RELATIONS, admission_digest: () => undefined };
const MISMATCH = "POST_EXEC_LINKAGE_MISMATCH";
const ACTION_KEYS = ["type", "action"];
const RESOURCE_KEYS = ["resource", "target_resource", "target"];
const TOOL_KEYS = ["tool", "tool_id", "name"];
const NAMES_MONEY = /amount|currency|usd|^(total|price|cost|sum)$/i;

/**
 * Holds a post-execution receipt against its admission receipt. It looks at no signature.
 *
 * @example
 * const { ok, reasonCodes } = linkReceipts(admission.receipt, postExecutionReceipt);
 */
export function linkReceipts(admission: AdmissionReceipt, post: PostExecutionReceipt): Link {
  const refusals = findDepartures(admission, post);
  const ok = refusals.length === 0;
  return {
    ok,
    reasonCodes: ok ? listLinkedCodes(post) : [...new Set(refusals.map(({ reason }) => reason))],
    findings: refusals.map(toFinding),
  };
}

/** The findings of `linkReceipts`, for a caller that has already taken the admission's `digest`. */
export function checkExecution(admission: AdmissionReceipt, post: PostExecutionReceipt, digest: string): Finding[] {
  const isCited = sameJson(post.admission.digest, { alg: "sha-256", value: digest });
  return findDepartures(admission, post, isCited ? BESIDE_DIGEST : LINKAGE_RELATIONS).map(toFinding);
}

function toFinding({ reason, message, ...remark }: Refusal): Finding {
  return findingOf(brokenLink, postExecutionReceiptKind.id, { ...remark, message: `${reason}: ${message}` });
}

/** Whether a guard made the admission, and so ran the call itself. */
export function isGuarded({ request }: AdmissionReceipt): boolean {
  return request.action_binding?.preimage_profile === OPERATION_PROFILE;
}

/**
 * Whether a guard let a call start in time, and saw it end after its admission had. It cannot stop a running handler, so
 * that is no breach, though VATE's relation on the time window counts it as one.
 */
export function isSlowCall(admission: AdmissionReceipt, { issuer, execution }: PostExecutionReceipt): boolean {
  return (
    isGuarded(admission) &&
    issuer.id === admission.verifier.id &&
    compareInstants(execution.finished_at, admission.expires_at) > 0
  );
}

function findDepartures(
  admission: AdmissionReceipt,
  post: PostExecutionReceipt,
  relations = LINKAGE_RELATIONS,
): Refusal[] {
  const { execution, result } = post;
  const judged = isSlowCall(admission, post)
    ? { ...post, execution: { ...execution, finished_at: execution.started_at } }
    : post;
  const broken = findBrokenRelations(admission, judged, readRfc3339, relations);
  // An action that was not admitted has no terms to keep.
  if (!shouldExecute(admission)) return broken.filter(({ reason }) => reason === LINKAGE_CODES.admission_executable);
  const refusals = [
    ...broken,
    checkActionBinding(admission, post),
    checkIssuer(admission, post),
    checkDate(post),
    ...result.side_effects.map((effect, index) => checkSideEffect(admission, effect, `/result/side_effects/${index}`)),
  ].filter((refusal) => refusal !== undefined);
  // A deployment may have tokens of its own, and a violation is one whatever it is called.
  const reported = result.policy_violations.map((token, index) =>
    refuse(violationCode(token) ?? MISMATCH, {
      pointer: `/result/policy_violations/${index}`,
      message: `the receipt reports ${show(token)}`,
    }),
  );
  return [...refusals, ...reported.filter(({ reason }) => !refusals.some((known) => known.reason === reason))];
}

function checkActionBinding({ request }: AdmissionReceipt, { execution }: PostExecutionReceipt): Refusal | undefined {
  const [admitted, executed] = [request.action_binding?.digest, execution.action_binding?.digest];
  if (!admitted || !executed || sameJson(admitted, executed)) return undefined;
  return refuse(MISMATCH, describeMismatch("/execution/action_binding/digest", admitted, executed));
}

function checkIssuer(
  { subject, verifier, executors }: UncheckedAdmission,
  { issuer }: PostExecutionReceipt,
): Refusal | undefined {
  if ([subject?.actor, subject?.runtime, verifier?.id, ...listItems(executors)].includes(issuer.id)) return undefined;
  const message = `its issuer ${show(issuer.id)} is not the admission's actor, runtime, verifier or one of its executors`;
  return refuse(MISMATCH, { pointer: "/issuer/id", message });
}

function checkDate({ issued_at: issued, execution }: PostExecutionReceipt): Refusal | undefined {
  if (compareInstants(issued, execution.started_at) >= 0) return undefined;
  const message = `it is dated ${show(issued)}, before the action started at ${show(execution.started_at)}`;
  return refuse(MISMATCH, { pointer: "/issued_at", message });
}

/** A side effect must be the admitted action, by an admitted tool, on the admitted resource. */
function checkSideEffect(admission: AdmissionReceipt, effect: JsonObject, at: string): Refusal | undefined {
  const exceed = (key: string, message: string): Refusal =>
    refuse(LINKAGE_CODES.effective_constraints, { pointer: `${at}${key && `/${key}`}`, message });
  const [{ action }, resource] = [admission.request, admittedResource(admission)];
  const { max_amount: cap, tool_allowlist: tools } = admittedConstraints(admission);
  const otherAction = ACTION_KEYS.find((key) => effect[key] !== undefined && effect[key] !== action);
  if (otherAction)
    return exceed(otherAction, `the side effect is ${show(effect[otherAction])}, but ${show(action)} was admitted`);
  const tool = TOOL_KEYS.find((key) => effect[key]);
  if (tool && isArray(tools) && !tools.includes(effect[tool])) {
    return exceed(tool, `the tool ${show(effect[tool])} is not among those admitted, ${show(tools)}`);
  }
  for (const key of RESOURCE_KEYS) {
    const stated = effect[key];
    const touched = (isObject(stated) ? stated.resource : undefined) ?? stated;
    if (touched === undefined || !isText(resource) || (isText(touched) && covers(resource, touched))) continue;
    return exceed(key, `the side effect is on ${show(touched)}, but ${show(resource)} was admitted`);
  }
  if (cap === undefined) return undefined;
  // The corpus's runner rounds such an amount, which could hide that it is above the cap.
  const rounded = roundingFault(effect.amount, "");
  if (rounded) return exceed("amount/value", rounded.message);
  const stray = Object.keys(effect).find((key) => key !== "amount" && holdsMoney(key, effect[key]));
  return stray === undefined
    ? undefined
    : exceed(
        "",
        `${show(stray)} seems to hold money, which counts against the limit only as amount: { currency, value }`,
      );
}

function holdsMoney(key: string, value: unknown): boolean {
  if (NAMES_MONEY.test(key)) return true;
  if (Array.isArray(value)) return value.some((item) => holdsMoney("", item));
  return isObject(value) && Object.entries(value).some(([name, member]) => holdsMoney(name, member));
}
