import { isArray, isObject, type Remark, show } from "@crossfoot/core";
import { digestOf } from "../check/canonical/digest.js";
import { sameValue } from "../check/canonical/equal.js";
import { admittedConstraints, admittedRequestHash, outcomeOf, shouldExecute } from "../check/decision.js";
import { amountOf, AN_AMOUNT, compareDecimals, type Decimal, formatDecimal, sumDecimals } from "../check/money.js";
import { isProfileHash } from "../check/profile.js";
import { LINKAGE_CODES, type LinkageRelation } from "../check/reason-codes.js";
import { A_TIMESTAMP, elapsed, readRfc3339, type TimeReader } from "../check/time.js";
import { dig, isGiven, mustBe } from "../check/values.js";
import { type Refusal, refuse } from "./refusal.js";

/** A broken relation. The pointer is within the post-execution receipt; `unjudged` means that a field was unusable. */
export type LinkageFault = Remark & { unjudged?: true };

type Relation = (admission: unknown, post: unknown, readTime: TimeReader) => LinkageFault | undefined;

/** Each relation that must hold between an admission receipt and its post-execution receipt. */
export const LINKAGE_RELATIONS: Readonly<Record<LinkageRelation, Relation>> = {
  admission_receipt_id: (admission, post) => citation(post, "admission", "receipt_id", dig(admission, "receipt_id")),
  admission_digest: (admission, post) => citation(post, "admission", "digest", digestOf(admission)),
  admission_decision: (admission, post) => citation(post, "admission", "decision", outcomeOf(admission)),
  admission_executable: executableFault,
  transaction_id: (admission, post) =>
    citation(post, "execution", "transaction_id", dig(admission, "request", "transaction_id")),
  runtime: (admission, post) => citation(post, "execution", "runtime", dig(admission, "subject", "runtime")),
  effective_request_hash: requestHashFault,
  admission_time_window: windowFault,
  effective_constraints: spendingFault,
};

/** Every relation that is broken, each with its `POST_EXEC_…` code. */
export function linkageRefusals(
  admission: unknown,
  post: unknown,
  readTime: TimeReader = readRfc3339,
): (Refusal & { relation: LinkageRelation })[] {
  return (Object.keys(LINKAGE_RELATIONS) as LinkageRelation[]).flatMap((relation) => {
    const fault = LINKAGE_RELATIONS[relation](admission, post, readTime);
    return fault ? [{ ...refuse(LINKAGE_CODES[relation], fault), relation }] : [];
  });
}

/** The reason codes of a pair in which no relation is broken. */
export function linkedReasonCodes(post: unknown): string[] {
  const violations = dig(post, "result", "policy_violations");
  const codes = ["ADMISSION_RECEIPT_LINKED", "EFFECTIVE_REQUEST_HASH_MATCH"];
  return isArray(violations) && violations.length === 0 ? [...codes, "NO_POLICY_VIOLATIONS"] : codes;
}

/** Says how the value at `pointer` differs from what the admission receipt has. */
export function mismatch(pointer: string, expected: unknown, actual: unknown): Remark | undefined {
  if (sameValue(expected, actual)) return undefined;
  const brief = (value: unknown): string => show(dig(value, "value") ?? value ?? null);
  const message = `${pointer.slice(1).replaceAll("/", ".")} is ${brief(actual)}, but the admission receipt's is ${brief(expected)}`;
  return { pointer, message, expected, actual };
}

function citation(post: unknown, block: string, field: string, expected: unknown): LinkageFault | undefined {
  const actual = dig(post, block, field);
  const pointer = `/${block}/${field}`;
  if (actual !== undefined || !isGiven(expected)) return mismatch(pointer, expected, actual);
  return { ...mustBe(pointer, actual, "the admission receipt's"), expected, unjudged: true };
}

function executableFault(admission: unknown): LinkageFault | undefined {
  if (shouldExecute(admission)) return undefined;
  const outcome = outcomeOf(admission);
  const why = outcome === "attenuate" ? "needs a new permit" : `has the outcome ${show(outcome)}`;
  return { pointer: "/admission", message: `the action ran, though its admission ${why}` };
}

function requestHashFault(admission: unknown, post: unknown): LinkageFault | undefined {
  const admitted = admittedRequestHash(admission);
  if (isProfileHash(admitted)) return citation(post, "execution", "effective_request_hash", admitted);
  return { pointer: "/execution", message: "the admission receipt has no valid request hash to cite", unjudged: true };
}

/** A bound of the admission that is no timestamp does not bind: the receipt's shape is checked elsewhere. */
function windowFault(admission: unknown, post: unknown, readTime: TimeReader): LinkageFault | undefined {
  const execution = dig(post, "execution");
  if (!isObject(execution)) return { ...mustBe("/execution", execution, "an object"), unjudged: true };
  const { started_at: start, finished_at: finish } = execution;
  const unread = ["started_at", "finished_at"].find((field) => !readTime(execution[field]));
  if (unread) return { ...mustBe(`/execution/${unread}`, execution[unread], A_TIMESTAMP), unjudged: true };
  const [issued, expiry] = [dig(admission, "issued_at"), dig(admission, "expires_at")];
  const orders = [
    [start, finish, "finished_at", "finished before it started"],
    [issued, start, "started_at", "started before it was admitted"],
    [start, expiry, "started_at", "started after its admission expired"],
    [finish, expiry, "finished_at", "finished after its admission expired"],
  ] as const;
  for (const [earlier, later, field, breach] of orders) {
    const [from, to] = [readTime(earlier), readTime(later)];
    const gap = from && to ? elapsed(from, to) : 0n;
    if (gap !== undefined && gap >= 0n) continue;
    const pointer = `/execution/${field}`;
    const times = `${show(earlier)} and ${show(later)}`;
    if (gap === undefined) return { pointer, message: `${times} must each be ${A_TIMESTAMP}`, unjudged: true };
    return { pointer, message: `the action ${breach}: ${show(earlier)} is after ${show(later)}` };
  }
  return undefined;
}

/** How a post-execution receipt's spending breaks the admitted cap. Where there is no valid cap, nothing does. */
export function spendingFault(admission: unknown, post: unknown): Remark | undefined {
  const money = dig(admittedConstraints(admission), "max_amount");
  const cap = amountOf(money);
  const currency = dig(money, "currency");
  if (!cap || typeof currency !== "string") return undefined;
  const result = dig(post, "result");
  if (!isObject(result)) return mustBe("/result", result, "an object");
  const { side_effects: effects = [] } = result;
  if (!isArray(effects)) return mustBe("/result/side_effects", effects, "an array");

  const spent: Decimal[] = [];
  for (const [index, effect] of effects.entries()) {
    const amount = dig(effect, "amount");
    if (amount === undefined) continue;
    const at = `/result/side_effects/${index}/amount`;
    if (!isObject(amount)) return mustBe(at, amount, "an object with currency and value");
    if (amount.currency !== currency)
      return mustBe(`${at}/currency`, amount.currency, `the admitted ${show(currency)}`);
    const value = amountOf(amount);
    if (!value) return mustBe(`${at}/value`, amount.value, AN_AMOUNT);
    spent.push(value);
  }
  const total = sumDecimals(spent);
  if (compareDecimals(total, cap) <= 0) return undefined;
  const [expected, actual] = [formatDecimal(cap), formatDecimal(total)];
  const message = `the side effects add up to ${show(actual)}, above the admitted ${show(expected)} in ${show(currency)}`;
  return { pointer: "/result/side_effects", message, expected, actual };
}
