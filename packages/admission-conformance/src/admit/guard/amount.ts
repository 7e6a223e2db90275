// The money in a call's arguments: reading it exactly, and lowering it without changing its form.
import { InputError, optionError, show } from "@crossfoot/core";
import Big from "big.js";
import { copyWith, getSpelling } from "@crossfoot/core/json";
import { readMoneyValue, AN_AMOUNT, formatDecimal } from "../../check/money.js";
import { dig } from "../../check/values.js";
import { countDecimals } from "../budgets.js";
import type { Money } from "../gates/limits.js";
import { type Amount, type AmountArgument, type Arguments, fillTemplate, readArgument, type Tool } from "./tool.js";

const LONGEST_AMOUNT = 64;

/** ISO 4217's minor units, for the currencies that do not have two. */
const MINOR_UNITS = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

/** The money that a call moves. It throws unless the arguments state that exactly. */
export function readAmount(description: Exclude<Tool["amount"], "none">, args: Arguments): Amount {
  if (typeof description === "function") {
    const { currency, value } = description(args);
    return { currency: readCurrency(currency), value: formatAmount(value, readDecimal(value, "the amount")) };
  }
  const { argument } = description;
  const [value, name] = [readArgument(args, argument), `the argument ${show(argument)}`];
  const amount = readDecimal(value, name);
  const keys = argument.split(".");
  const written =
    typeof value === "number" && getSpelling(value, dig(args, ...keys.slice(0, -1)) as object, keys.at(-1));
  // The handler's own parser might keep the digits that ours dropped.
  if (written && !amount.eq(written))
    throw new InputError(`${name} must be in quotes, since as a number it is rounded`);
  const currency = readCurrency(fillTemplate(description.currency, args));
  const decimals = findDecimals(description, currency);
  if (decimals === undefined) return { currency, value: formatAmount(value, amount) };
  if (!amount.eq(amount.round())) throw new InputError(`${name} must be a whole number, not ${show(value)}`);
  return { currency, value: formatDecimal(amount.times(`1e-${decimals}`)) };
}

/**
 * A copy of the arguments whose amount is at most `cap`, with the type and the decimals that it had. Undefined if no
 * usable amount is left.
 */
export function lowerAmount(description: AmountArgument, args: Arguments, cap: Money): Arguments | undefined {
  const { argument, minimum = 0 } = description;
  const asked = readArgument(args, argument) as string | number;
  const places = countDecimals(typeof asked === "string" ? asked : formatDecimal(new Big(asked)));
  const limit = (readMoneyValue(cap) ?? new Big(0)).times(`1e${findDecimals(description, cap.currency) ?? 0}`);
  // A double holds 15 digits exactly, so rounding down to those can never round up.
  const units = (typeof asked === "number" ? limit.prec(15, Big.roundDown) : limit).round(
    description.decimals === undefined ? places : 0,
    Big.roundDown,
  );
  if (units.eq(0) || units.lt(minimum)) return undefined;
  return replaceAt(args, argument.split("."), typeof asked === "number" ? Number(units) : units.toFixed(places));
}

/** Throws unless `paid` is an amount within what was reserved. */
export function checkPaid(paid: string, { amount: reserved }: { amount?: Amount }): void {
  if (!reserved) throw optionError("this call moves no money, so it has no amount");
  if (readDecimal(paid, "what was paid").lte(reserved.value)) return;
  const message = `${paid} is more than the ${reserved.value} ${reserved.currency} that was admitted`;
  throw optionError(message);
}

function readDecimal(value: unknown, name: string): Big {
  const amount = readMoneyValue({ value });
  if (amount && formatDecimal(amount).length <= LONGEST_AMOUNT) return amount;
  throw new InputError(`${name} must be ${AN_AMOUNT}, not ${show(value)}`);
}

function readCurrency(text: string): string {
  if (/^[a-z]{3}$/i.test(text)) return text.toUpperCase();
  throw new InputError(`the currency must be three letters, not ${show(text)}`);
}

/** A string stays as it was written. */
function formatAmount(written: unknown, amount: Big): string {
  return typeof written === "string" ? written : formatDecimal(amount);
}

/** One number cannot be right for every currency that a call may name: 500 yen would count as 5. */
function findDecimals({ decimals, currency: template }: AmountArgument, currency: string): number | undefined {
  if (decimals === undefined || (template === currency && decimals !== "currency")) return decimals;
  const own = Number(Object.entries(MINOR_UNITS).find(([, codes]) => codes.includes(currency))?.[0] ?? 2);
  if (decimals === "currency" || decimals === own) return own;
  throw new InputError(`this tool counts ${decimals} decimals, but ${currency} has ${own}`);
}

function replaceAt(holder: Arguments, [key = "", ...rest]: string[], value: unknown): Arguments {
  return copyWith(holder, { [key]: rest.length === 0 ? value : replaceAt(holder[key] as Arguments, rest, value) });
}
