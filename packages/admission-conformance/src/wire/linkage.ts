// VATE's relations between an admission receipt and its post-execution receipt. Either may be malformed.
import { isArray, isObject, type Remark, show } from "@crossfoot/core";
import { digestOf } from "../check/canonical/digest.js";
import { sameValue } from "../check/canonical/equal.js";
import {
  admittedConstraints,
  admittedRequestHash,
  readOutcome,
  shouldExecute,
  type UncheckedAdmission,
  type UncheckedExecution,
} from "../check/decision.js";
import { readMoneyValue, AN_AMOUNT, type Decimal, formatDecimal, sumDecimals } from "../check/money.js";
import { isProfileHash } from "../check/profile.js";
import { LINKAGE_CODES, type LinkageRelation } from "../check/reason-codes.js";
import { A_TIMESTAMP, elapsed, readRfc3339, type TimeReader } from "../check/time.js";
import { describePointer, isGiven, listItems, mustBe } from "../check/values.js";
import { type Refusal, refuse } from "./refusal.js";

/** A broken relation. The pointer is within the post-execution receipt; `unjudged` means that a field was unusable. */
export type LinkageFault = Remark & { unjudged?: true };

type Relation = (
  admission: UncheckedAdmission,
  post: UncheckedExecution,
  readTime: TimeReader,
) => LinkageFault | undefined;

export const LINKAGE_RELATIONS: Readonly<Record<LinkageRelation, Relation>> = {
  admission_receipt_id: (admission, post) =>
    checkCitation("/admission/receipt_id", post.admission?.receipt_id, admission.receipt_id),
  admission_digest: (admission, post) =>
    checkCitation("/admission/digest", post.admission?.digest, digestOf(admission)),
  admission_decision: (admission, post) =>
    checkCitation("/admission/decision", post.admission?.decision, readOutcome(admission)),
  admission_executable: checkExecutable,
  transaction_id: ({ request }, { execution }) =>
    checkCitation("/execution/transaction_id", execution?.transaction_id, request?.transaction_id),
  runtime: ({ subject }, { execution }) => checkCitation("/execution/runtime", execution?.runtime, subject?.runtime),
  effective_request_hash: checkRequestHash,
  admission_time_window: checkWindow,
  effective_constraints: checkSpending,
};

/** Every relation that is broken, each with its `POST_EXEC_…` code. */
export function findBrokenRelations(
  admission: UncheckedAdmission,
  post: UncheckedExecution,
  readTime: TimeReader = readRfc3339,
  relations = LINKAGE_RELATIONS,
): Refusal[] {
  return (Object.keys(relations) as LinkageRelation[]).flatMap((relation) => {
    const fault = relations[relation](admission, post, readTime);
    return fault ? refuse(LINKAGE_CODES[relation], fault) : [];
  });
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

function checkExecutable(admission: UncheckedAdmission): LinkageFault | undefined {
  if (shouldExecute(admission)) return undefined;
  const outcome = readOutcome(admission);
  const why = outcome === "attenuate" ? "needs a new permit" : `has the outcome ${show(outcome)}`;
  return { pointer: "/admission", message: `the action ran, though its admission ${why}` };
}

function checkRequestHash(admission: UncheckedAdmission, { execution }: UncheckedExecution): LinkageFault | undefined {
  const admitted = admittedRequestHash(admission);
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
  const [start, finish] = [execution.started_at, execution.finished_at];
  const [started, finished, expiry] = [readTime(start), readTime(finish), readTime(admission.expires_at)];
  const unread = started ? "finished_at" : "started_at";
  if (!started || !finished)
    return { ...mustBe(`/execution/${unread}`, execution[unread], A_TIMESTAMP), unjudged: true };
  const orders = [
    [started, finished, start, finish, "finished_at", "finished before it started"],
    [
      readTime(admission.issued_at),
      started,
      admission.issued_at,
      start,
      "started_at",
      "started before it was admitted",
    ],
    [started, expiry, start, admission.expires_at, "started_at", "started after its admission expired"],
    [finished, expiry, finish, admission.expires_at, "finished_at", "finished after its admission expired"],
  ] as const;
  for (const [from, to, earlier, later, field, breach] of orders) {
    const gap = from && to ? elapsed(from, to) : 0n;
    if (gap !== undefined && gap >= 0n) continue;
    const pointer = `/execution/${field}`;
    if (gap === undefined)
      return { pointer, message: `${show(earlier)} and ${show(later)} must each be ${A_TIMESTAMP}`, unjudged: true };
    return { pointer, message: `the action ${breach}: ${show(earlier)} is after ${show(later)}` };
  }
  return undefined;
}

/** How a post-execution receipt's spending breaks the admitted cap. Where there is no valid cap, nothing does. */
function checkSpending(admission: UncheckedAdmission, { result }: UncheckedExecution): Remark | undefined {
  const money = admittedConstraints(admission).max_amount;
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
