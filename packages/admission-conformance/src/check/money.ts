import { isObject, type Remark } from "@crossfoot/core";
import Big from "big.js";
import { getSpelling } from "@crossfoot/core/json";
import { isIntegerToken } from "./canonical/stringify.js";
import { mustBe } from "./values.js";

/** A non-negative decimal, exactly. */
export type Decimal = Big;

const PLAIN_DECIMAL = /^(0|[1-9]\d*)(\.\d+)?$/;

export const AN_AMOUNT = 'a non-negative number or a plain decimal string, such as "25.00"';

function isCurrency(value: unknown): value is string {
  return typeof value === "string" && /^[A-Z]{3}$/.test(value);
}

/** Whether `value` may stand as the `value` of a `{ currency, value }`. */
function isAmount(value: unknown): value is string | number {
  return typeof value === "string" ? PLAIN_DECIMAL.test(value) : typeof value === "number" && value >= 0;
}

/** All that keeps the value at `pointer` from being a `{ currency, value }`. */
export function moneyFaults(money: unknown, pointer: string): Remark[] {
  if (!isObject(money)) return [mustBe(pointer, money, "an object with currency and value")];
  const faults: Remark[] = [];
  if (!isCurrency(money.currency)) faults.push(mustBe(`${pointer}/currency`, money.currency, "three capitals"));
  if (!isAmount(money.value)) faults.push(mustBe(`${pointer}/value`, money.value, AN_AMOUNT));
  return faults;
}

/** The exact value of a `{ currency, value }`; undefined if it is malformed. The currency is not looked at. */
export function readMoneyValue(money: unknown): Decimal | undefined {
  if (!isObject(money) || !isAmount(money.value)) return undefined;
  const { value } = money;
  if (typeof value === "string") return new Big(value);
  const token = getSpelling(value, money, "value");
  if (/^\d+$/.test(token)) return new Big(token);
  return Number.isFinite(value) ? new Big(String(value)) : undefined;
}

/** Canonical JSON rounds a fraction to a double, so the amount that is hashed would not be the one that was written. */
export function roundingFault(money: unknown, pointer: string): Remark | undefined {
  if (!isObject(money) || typeof money.value !== "number" || !Number.isFinite(money.value)) return undefined;
  const token = getSpelling(money.value, money, "value");
  if (isIntegerToken(token) || new Big(token).eq(String(money.value))) return undefined;
  const message = `the amount would be rounded to ${money.value}; write it in quotes, as a plain decimal`;
  return { pointer: `${pointer}/value`, message };
}

export function parseDecimal(text: string): Decimal {
  return new Big(text);
}

/** Short terms are added first, so that one very long term does not make every addition slow. */
export function sumDecimals(terms: readonly Decimal[]): Decimal {
  const width = ({ c: digits, e: exponent }: Decimal): number => digits.length + Math.abs(exponent);
  return [...terms].sort((a, b) => width(a) - width(b)).reduce((sum, term) => sum.plus(term), new Big("0"));
}

export function formatDecimal(amount: Decimal): string {
  return amount.toFixed();
}
