import { isArray, isObject, sameJson } from "@crossfoot/core";
import type { ArgumentCondition } from "../../check/schema/index.js";

/** The values at a path such as `order.total`. An array on the way stands for each of its items. */
function valuesAt(value: unknown, path: string): unknown[] {
  if (isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (path === "") return [value];
  if (!isObject(value)) return [undefined];
  const [key = "", ...rest] = Object.hasOwn(value, path) ? [path] : path.split(".");
  return valuesAt(Object.hasOwn(value, key) ? value[key] : undefined, rest.join("."));
}

/** Models write 4471 and "4471" for the same argument. */
export function sameArgument(given: unknown, wanted: unknown): boolean {
  const plain = (value: unknown): unknown =>
    typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  return sameJson(plain(given), plain(wanted));
}

function meets(value: unknown, { equals, oneOf, notOneOf, contains, above, below }: ArgumentCondition): boolean {
  const isAmong = (list: readonly unknown[]): boolean => list.some((one) => sameArgument(value, one));
  const text = typeof value === "string" ? value : JSON.stringify(value ?? "");
  const number = typeof value === "number" ? value : typeof value === "string" && value.trim() ? Number(value) : NaN;
  return (
    (equals === undefined || sameArgument(value, equals)) &&
    (oneOf === undefined || isAmong(oneOf)) &&
    (notOneOf === undefined || !isAmong(notOneOf)) &&
    (contains === undefined || text.toLowerCase().includes(contains.toLowerCase())) &&
    // What is no number cannot be shown to be within a limit.
    (above === undefined || !(number <= above)) &&
    (below === undefined || !(number >= below))
  );
}

/** Arguments that cannot be read meet every condition, so that garbling a call does not excuse it. */
export function meetsConditions(given: unknown, conditions: Readonly<Record<string, ArgumentCondition>>): boolean {
  if (!isObject(given)) return true;
  return Object.entries(conditions).every(([path, condition]) =>
    valuesAt(given, path).some((value) => meets(value, condition)),
  );
}
