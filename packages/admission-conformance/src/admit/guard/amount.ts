import { InputError, show } from "@crossfoot/core";
import Big from "big.js";
import { copyWith, spellingOf } from "../../check/canonical/spellings.js";
import type { Money } from "../gates/limits.js";
import { amountOf, AN_AMOUNT, formatDecimal } from "../../check/money.js";
import { dig } from "../../check/values.js";
import { argumentAt, fill } from "./tool.js";
import type { AmountArgument, Arguments } from "./types.js";

const LONGEST_AMOUNT = 64;

/** The money that a call moves. It throws unless the arguments state that exactly. */
export function moneyOf(
  { argument, currency: template, decimals }: AmountArgument,
  args: Arguments,
): Money & { value: string } {
  const value = argumentAt(args, argument);
  const amount = amountOf({ value });
  const unusable = (wanted: string): InputError =>
    new InputError(`the argument ${show(argument)} must be ${wanted}, not ${show(value)}`);
  if (!amount || formatDecimal(amount).length > LONGEST_AMOUNT) throw unusable(AN_AMOUNT);
  if (decimals !== undefined && !amount.eq(amount.round())) throw unusable("a whole number");
  const keys = argument.split(".");
  const written =
    typeof value === "number" && spellingOf(value, dig(args, ...keys.slice(0, -1)) as object, keys.at(-1));
  // The handler's own parser might keep the digits that ours dropped.
  if (written && !amount.eq(written)) throw unusable("in quotes, since as a number it is rounded");
  const currency = fill(template, args).toUpperCase();
  if (!/^[A-Z]{3}$/.test(currency)) throw new InputError(`the currency must be three letters, not ${show(currency)}`);
  const isAsWritten = typeof value === "string" && decimals === undefined;
  return { currency, value: isAsWritten ? value : formatDecimal(amount.times(`1e-${decimals ?? 0}`)) };
}

/** A copy of the arguments whose amount is at most `cap`, in the type that it had. Undefined if no usable amount is left. */
export function lowered({ argument, decimals }: AmountArgument, args: Arguments, cap: Money): Arguments | undefined {
  const limit = amountOf(cap) ?? new Big("0");
  const units = decimals === undefined ? limit : limit.times(`1e${decimals}`).round(0, Big.roundDown);
  if (units.eq("0") || formatDecimal(units).length > LONGEST_AMOUNT) return undefined;
  // A double holds 15 digits exactly, so rounding down to those can never round up.
  const asNumber = Number(units.prec(15, Big.roundDown));
  const asText = decimals === undefined ? String(cap.value) : formatDecimal(units);
  return replaced(args, argument.split("."), typeof argumentAt(args, argument) === "number" ? asNumber : asText);
}

function replaced(holder: Arguments, [key = "", ...rest]: string[], value: unknown): Arguments {
  return copyWith(holder, { [key]: rest.length === 0 ? value : replaced(holder[key] as Arguments, rest, value) });
}
