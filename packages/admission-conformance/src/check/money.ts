import { isObject, type Remark } from "@crossfoot/core";
import Big from "big.js";
import { getSpelling } from "@crossfoot/core/json";
import { moneyShape } from "../generated/shapes.js";
import { isIntegerToken } from "./canonical/stringify.js";
import { readShape } from "./values.js";

/** A non-negative decimal, exactly. */
export type Decimal = Big;

const PLAIN_DECIMAL = /^(0|[1-9]\d*)(\.\d+)?$/;

export const AN_AMOUNT = 'a non-negative number or a plain decimal string, such as "25.00"';

/** All that keeps the value at `pointer` from being a `{ currency, value }`. */
export function findMoneyFaults(money: unknown, pointer: string): Remark[] {
  return readShape(moneyShape, money, pointer).faults ?? [];
}

/** The exact value of a `{ currency, value }`; undefined if it is malformed. The currency is not looked at. */
export function readMoneyValue(money: unknown): Decimal | undefined {
  if (!isObject(money)) return undefined;
  const { value } = money;
  if (typeof value === "string") return PLAIN_DECIMAL.test(value) ? new Big(value) : undefined;
  if (typeof value !== "number" || value < 0) return undefined;
  const token = getSpelling(value, money, "value");
  if (/^\d+$/.test(token)) return new Big(token);
  return Number.isFinite(value) ? new Big(String(value)) : undefined;
}

/** Whether `holder[key]` is a fraction that was written with more digits than a double holds. */
export function isRounded(holder: object, key: string): boolean {
  const value: unknown = Reflect.get(holder, key);
  if (typeof value !== "number" || !Number.isFinite(value)) return false;
  const token = getSpelling(value, holder, key);
  return !isIntegerToken(token) && !new Big(token).eq(String(value));
}

/** Canonical JSON rounds a fraction to a double, so the amount that is hashed would not be the one that was written. */
export function findRoundingFault(money: unknown, pointer: string): Remark | undefined {
  if (!isObject(money) || !isRounded(money, "value")) return undefined;
  const message = `the amount would be rounded to ${String(money.value)}; write it in quotes, as a plain decimal`;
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
