import { pointerTo, type JsonObject, type Remark } from "@crossfoot/core";
import { sameMember } from "../../check/canonical/equal.js";
import { isIntegerToken, spellingOf } from "../../check/canonical/spellings.js";
import { dig } from "../../check/values.js";
import { descriptorFaults } from "../compare/references.js";

/** As on the older line, but `true` is not `1`. */
export function sameTypedMember(a: object, b: object, key: string): boolean {
  return sameMember(a, b, key) && booleansAgree((a as JsonObject)[key], (b as JsonObject)[key]);
}

function booleansAgree(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || a === null) return (typeof a === "boolean") === (typeof b === "boolean");
  return Object.entries(a).every(([key, member]) => booleansAgree(member, (b as JsonObject)[key]));
}

/** Other keys in a descriptor are annotations. */
export function sameDescriptor(a: unknown, b: unknown): boolean {
  return [a, b].every((one) => descriptorFaults(one, "").length === 0) && dig(a, "value") === dig(b, "value");
}

/** A number with more digits than a double holds would be compared and hashed as another number. */
export function roundedNumberFault(holder: unknown): Remark | undefined {
  if (typeof holder !== "object" || holder === null) return undefined;
  for (const [key, value] of Object.entries(holder)) {
    const fault =
      typeof value === "number" ? rounding(value, spellingOf(value, holder, key)) : roundedNumberFault(value);
    if (fault) return { ...fault, pointer: pointerTo("", key) + fault.pointer };
  }
  return undefined;
}

function rounding(value: number, token: string): Remark | undefined {
  if (isIntegerToken(token) || significantDigits(token) === significantDigits(String(value))) return undefined;
  return { pointer: "", message: `this number would be rounded to ${value}; write it as a decimal string` };
}

function significantDigits(token: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(token.replace(/e.*|\./gi, ""))?.[0] ?? "";
}
