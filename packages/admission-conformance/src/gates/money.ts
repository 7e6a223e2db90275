import { isObject, type Remark } from "@crossfoot/core";
import { isIntegerToken, spellingOf } from "../canonical/spellings.js";
import { mustBe } from "./values.js";

/** A non-negative decimal, exactly: the digits before the point, and those after it without trailing zeros. */
export interface Decimal {
  readonly whole: string;
  readonly fraction: string;
}

const PLAIN_DECIMAL = /^(0|[1-9]\d*)(?:\.(\d+))?$/;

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
export function amountOf(money: unknown): Decimal | undefined {
  if (!isObject(money) || !isAmount(money.value)) return undefined;
  const { value } = money;
  if (typeof value === "string") return readDecimal(value);
  const token = spellingOf(value, money, "value");
  return readDecimal(/^\d+$/.test(token) ? token : withoutExponent(value));
}

/** Canonical JSON rounds a fraction to a double, so the amount that is hashed would not be the one that was written. */
export function roundingFault(money: unknown, pointer: string): Remark | undefined {
  if (!isObject(money) || typeof money.value !== "number") return undefined;
  const token = spellingOf(money.value, money, "value");
  const digitsOf = (text: string): string => trimZeros(text.replace(/e.*|[-.]/gi, "")).replace(/^0+/, "");
  if (isIntegerToken(token) || digitsOf(token) === digitsOf(String(money.value))) return undefined;
  const message = `the amount would be rounded to ${money.value}; write it in quotes, as a plain decimal`;
  return { pointer: `${pointer}/value`, message };
}

/** Negative, zero or positive as `a` is below, at or above `b`. */
export function compareDecimals(a: Decimal, b: Decimal): number {
  return a.whole.length - b.whole.length || order(a.whole, b.whole) || order(a.fraction, b.fraction);
}

/** Adds column by column, so that the cost is that of the digits given, however long one of the terms is. */
export function sumDecimals(terms: readonly Decimal[]): Decimal {
  const scale = terms.reduce((most, term) => Math.max(most, term.fraction.length), 0);
  const width = terms.reduce((most, term) => Math.max(most, term.whole.length), 0) + String(terms.length).length;
  const columns = new Uint32Array(width + scale);
  for (const { whole, fraction } of terms) {
    const digits = whole + fraction;
    for (let index = 0, at = width - whole.length; index < digits.length; index++, at++) {
      columns[at] = (columns[at] ?? 0) + digits.charCodeAt(index) - 48;
    }
  }
  for (let at = columns.length - 1, carry = 0; at >= 0; at--) {
    const total = (columns[at] ?? 0) + carry;
    columns[at] = total % 10;
    carry = Math.floor(total / 10);
  }
  const digits = columns.join("");
  return { whole: digits.slice(0, width).replace(/^0+(?=\d)/, ""), fraction: trimZeros(digits.slice(width)) };
}

export function formatDecimal({ whole, fraction }: Decimal): string {
  return fraction ? `${whole}.${fraction}` : whole;
}

function readDecimal(text: string): Decimal | undefined {
  const match = PLAIN_DECIMAL.exec(text);
  return match?.[1] ? { whole: match[1], fraction: trimZeros(match[2] ?? "") } : undefined;
}

function withoutExponent(value: number): string {
  const [mantissa = "", exponent] = String(value).split("e");
  if (exponent === undefined) return mantissa;
  const digits = mantissa.replace(".", "");
  const power = Number(exponent);
  return power < 0 ? `0.${"0".repeat(-power - 1)}${digits}` : digits.padEnd(power + 1, "0");
}

function trimZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end);
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
