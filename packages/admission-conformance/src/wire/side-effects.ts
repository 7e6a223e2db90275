import { isArray, isObject, type Remark, show } from "@crossfoot/core";
import { admittedConstraints } from "../check/decision.js";
import { amountOf, AN_AMOUNT, compareDecimals, type Decimal, formatDecimal, sumDecimals } from "../check/money.js";
import { dig, mustBe } from "../check/values.js";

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
