// Holds an execution against its admission: VATE's relations, which take malformed receipts too, and what Crossfoot adds.
import {
  type Finding,
  findingOf,
  isArray,
  isObject,
  type JsonObject,
  type Remark,
  sameJson,
  show,
} from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { type Digest, digestOf } from "../check/canonical/digest.js";
import { sameValue } from "../check/canonical/equal.js";
import {
  readAdmittedConstraints,
  readAdmittedResource,
  readAdmittedHash,
  readOutcome,
  shouldExecute,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../check/decision.js";
import { postExecutionReceiptKind } from "../check/kinds/messages.js";
import {
  AN_AMOUNT,
  type Decimal,
  formatDecimal,
  readMoneyValue,
  findRoundingFault,
  sumDecimals,
} from "../check/money.js";
import { isProfileHash, OPERATION_PROFILE } from "../check/profile.js";
import { LINKAGE_CODES, type LinkageRelation, lookUpViolationCode } from "../check/reason-codes.js";
import { brokenLink } from "../check/rules/jobs.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";
import { A_TIMESTAMP, measureElapsed, type Instant, readRfc3339, type TimeReader } from "../check/time.js";
import { describePointer, isGiven, isText, listItems, mustBe } from "../check/values.js";
import { type Refusal, refuse } from "./refusal.js";
import { covers } from "./resources.js";

/** A broken relation. The pointer is within the post-execution receipt; `unjudged` means that a field was unusable. */
export type LinkageFault = Remark & { unjudged?: true };

type Relation = (
  admission: UncheckedAdmission,
  post: UncheckedExecution,
  readTime: TimeReader,
  digest?: Digest,
) => LinkageFault | undefined;

export const LINKAGE_RELATIONS: Readonly<Record<LinkageRelation, Relation>> = {
  admission_receipt_id: (admission, post) =>
    checkCitation("/admission/receipt_id", post.admission?.receipt_id, admission.receipt_id),
  admission_digest: (admission, post, _, digest = digestOf(admission)) =>
    checkCitation("/admission/digest", post.admission?.digest, digest),
  admission_decision: (admission, post) =>
    checkCitation("/admission/decision", post.admission?.decision, readOutcome(admission)),
  admission_executable: (admission) =>
    shouldExecute(admission) ? undefined : describeUnadmitted(readOutcome(admission)),
  transaction_id: ({ request }, { execution }) =>
    checkCitation("/execution/transaction_id", execution?.transaction_id, request?.transaction_id),
  runtime: ({ subject }, { execution }) => checkCitation("/execution/runtime", execution?.runtime, subject?.runtime),
  effective_request_hash: checkRequestHash,
  admission_time_window: checkWindow,
  effective_constraints: checkSpending,
};

const RELATIONS = Object.entries(LINKAGE_RELATIONS) as [LinkageRelation, Relation][];

/** Every relation that is broken, each with its `POST_EXEC_…` code. `digest` spares hashing the admission again. */
export function findBrokenRelations(
  admission: UncheckedAdmission,
  post: UncheckedExecution,
  readTime: TimeReader,
  digest?: Digest,
): Refusal[] {
  const broken: Refusal[] = [];
  for (const [name, relation] of RELATIONS) {
    const fault = relation(admission, post, readTime, digest);
    if (fault) broken.push(refuse(LINKAGE_CODES[name], fault));
  }
  return broken;
}

/** The reason codes of a pair in which no relation is broken. */
export function listLinkedCodes({ result }: UncheckedExecution): string[] {
  const codes = ["ADMISSION_RECEIPT_LINKED", "EFFECTIVE_REQUEST_HASH_MATCH"];
  return sameValue(result?.policy_violations, []) ? [...codes, "NO_POLICY_VIOLATIONS"] : codes;
}

/** Says how the value at `pointer` differs from what the admission receipt has. */
export function describeMismatch(pointer: string, expected: unknown, actual: unknown): Remark {
  const abridge = (value: unknown): string => show((isObject(value) ? value.value : undefined) ?? value ?? null);
  const message = `${describePointer(pointer)} is ${abridge(actual)}, but the admission receipt's is ${abridge(expected)}`;
  return { pointer, message, expected, actual };
}

function checkCitation(pointer: string, actual: unknown, expected: unknown): LinkageFault | undefined {
  if (actual === undefined && isGiven(expected))
    return { ...mustBe(pointer, actual, "the admission receipt's"), expected, unjudged: true };
  return sameValue(expected, actual) ? undefined : describeMismatch(pointer, expected, actual);
}

function describeUnadmitted(outcome: string): Remark {
  const why = outcome === "attenuate" ? "needs a new permit" : `has the outcome ${show(outcome)}`;
  return { pointer: "/admission", message: `the action ran, though its admission ${why}` };
}

function checkRequestHash(admission: UncheckedAdmission, { execution }: UncheckedExecution): LinkageFault | undefined {
  const admitted = readAdmittedHash(admission);
  if (isProfileHash(admitted))
    return checkCitation("/execution/effective_request_hash", execution?.effective_request_hash, admitted);
  return { pointer: "/execution", message: "the admission receipt has no valid request hash to cite", unjudged: true };
}

/** A bound of the admission that is no timestamp does not bind: the receipt's shape is checked elsewhere. */
function checkWindow(
  admission: UncheckedAdmission,
  { execution }: UncheckedExecution,
  readTime: TimeReader,
): LinkageFault | undefined {
  if (!isObject(execution)) return { ...mustBe("/execution", execution, "an object"), unjudged: true };
  const read = (text: unknown): { text: unknown; instant: Instant | undefined } => ({ text, instant: readTime(text) });
  const [started, finished] = [read(execution.started_at), read(execution.finished_at)];
  const unread = started.instant ? "finished_at" : "started_at";
  if (!started.instant || !finished.instant)
    return { ...mustBe(`/execution/${unread}`, execution[unread], A_TIMESTAMP), unjudged: true };
  const [issue, expiry] = [read(admission.issued_at), read(admission.expires_at)];
  const orders = [
    { earlier: started, later: finished, field: "finished_at", breach: "finished before it started" },
    { earlier: issue, later: started, field: "started_at", breach: "started before it was admitted" },
    { earlier: started, later: expiry, field: "started_at", breach: "started after its admission expired" },
    { earlier: finished, later: expiry, field: "finished_at", breach: "finished after its admission expired" },
  ];
  for (const { earlier, later, field, breach } of orders) {
    const gap = earlier.instant && later.instant ? measureElapsed(earlier.instant, later.instant) : 0;
    if (gap !== undefined && gap >= 0) continue;
    const [pointer, first, second] = [`/execution/${field}`, show(earlier.text), show(later.text)];
    return gap === undefined
      ? { pointer, message: `${first} and ${second} must each be ${A_TIMESTAMP}`, unjudged: true }
      : { pointer, message: `the action ${breach}: ${first} is after ${second}` };
  }
  return undefined;
}

/** How a post-execution receipt's spending breaks the admitted cap. Where there is no valid cap, nothing does. */
function checkSpending(admission: UncheckedAdmission, { result }: UncheckedExecution): Remark | undefined {
  const money = readAdmittedConstraints(admission).max_amount;
  const [cap, currency] = [readMoneyValue(money), money?.currency];
  if (!cap || typeof currency !== "string") return undefined;
  if (!isObject(result)) return mustBe("/result", result, "an object");
  const { side_effects: effects = [] } = result;
  if (!isArray(effects)) return mustBe("/result/side_effects", effects, "an array");

  const spent: Decimal[] = [];
  for (const [index, effect] of listItems<{ amount: unknown }>(effects).entries()) {
    const [amount, at] = [effect?.amount, `/result/side_effects/${index}/amount`];
    if (amount === undefined) continue;
    if (!isObject(amount)) return mustBe(at, amount, "an object with currency and value");
    if (amount.currency !== currency)
      return mustBe(`${at}/currency`, amount.currency, `the admitted ${show(currency)}`);
    const value = readMoneyValue(amount);
    if (!value) return mustBe(`${at}/value`, amount.value, AN_AMOUNT);
    spent.push(value);
  }
  const total = sumDecimals(spent);
  if (total.lte(cap)) return undefined;
  const [expected, actual] = [formatDecimal(cap), formatDecimal(total)];
  const message = `the side effects add up to ${show(actual)}, above the admitted ${show(expected)} in ${show(currency)}`;
  return { pointer: "/result/side_effects", message, expected, actual };
}

// Crossfoot's own link, of receipts that fit their schemas.

export interface Link {
  ok: boolean;
  /** VATE's `POST_EXEC_…` codes, or those of a sound link. */
  reasonCodes: string[];
  /** Pointers are within the post-execution receipt. */
  findings: Finding[];
}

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
  return checkExecution(admission, post, digestOf(admission).value);
}

/** `linkReceipts`, for a caller that has already taken the admission's `digest`. */
export function checkExecution(admission: AdmissionReceipt, post: PostExecutionReceipt, digest: string): Link {
  if (!shouldExecute(admission)) return linkUnadmitted(readOutcome(admission));
  const refusals = findDepartures(admission, post, digest);
  const ok = refusals.length === 0;
  return {
    ok,
    reasonCodes: ok ? listLinkedCodes(post) : [...new Set(refusals.map(({ reason }) => reason))],
    findings: refusals.map(toFinding),
  };
}

/** An action that was not admitted has no terms to keep, so the admission's `outcome` says all. */
export function linkUnadmitted(outcome: string): Link {
  const reason = LINKAGE_CODES.admission_executable;
  return { ok: false, reasonCodes: [reason], findings: [toFinding(refuse(reason, describeUnadmitted(outcome)))] };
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

function findDepartures(admission: AdmissionReceipt, post: PostExecutionReceipt, digest: string): Refusal[] {
  const { execution, result } = post;
  const judged = isSlowCall(admission, post)
    ? { ...post, execution: { ...execution, finished_at: execution.started_at } }
    : post;
  const refusals = [
    ...findBrokenRelations(admission, judged, readRfc3339, { alg: "sha-256", value: digest }),
    checkActionBinding(admission, post),
    checkIssuer(admission, post),
    checkDate(post),
    ...result.side_effects.map((effect, index) => checkSideEffect(admission, effect, `/result/side_effects/${index}`)),
  ].filter((refusal) => refusal !== undefined);
  // A deployment may have tokens of its own, and a violation is one whatever it is called.
  const reported = result.policy_violations.map((token, index) =>
    refuse(
      lookUpViolationCode(token) ?? MISMATCH,
      `the receipt reports ${show(token)}`,
      `/result/policy_violations/${index}`,
    ),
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
  return refuse(MISMATCH, message, "/issuer/id");
}

function checkDate({ issued_at: issued, execution }: PostExecutionReceipt): Refusal | undefined {
  if (compareInstants(issued, execution.started_at) >= 0) return undefined;
  const message = `it is dated ${show(issued)}, before the action started at ${show(execution.started_at)}`;
  return refuse(MISMATCH, message, "/issued_at");
}

/** A side effect must be the admitted action, by an admitted tool, on the admitted resource. */
function checkSideEffect(admission: AdmissionReceipt, effect: JsonObject, at: string): Refusal | undefined {
  const exceed = (key: string, message: string): Refusal =>
    refuse(LINKAGE_CODES.effective_constraints, message, `${at}${key && `/${key}`}`);
  const [{ action }, resource] = [admission.request, readAdmittedResource(admission)];
  const { max_amount: cap, tool_allowlist: tools } = readAdmittedConstraints(admission);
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
  const rounded = findRoundingFault(effect.amount, "");
  if (rounded) return exceed("amount/value", rounded.message);
  const stray = Object.keys(effect).find((key) => key !== "amount" && holdsMoney(key, effect[key]));
  if (stray === undefined) return undefined;
  const rule = "which counts against the limit only as amount: { currency, value }";
  return exceed("", `${show(stray)} seems to hold money, ${rule}`);
}

function holdsMoney(key: string, value: unknown): boolean {
  if (NAMES_MONEY.test(key)) return true;
  if (Array.isArray(value)) return value.some((item) => holdsMoney("", item));
  return isObject(value) && Object.entries(value).some(([name, member]) => holdsMoney(name, member));
}
