// What rules can call beside CEL's own functions. One that cannot answer throws, which leaves the call unproven.
import { RE2JS } from "re2js";
import { isArray, isObject } from "../check/json.js";
import { describeValue } from "../conversation/calls.js";
import { cacheByWord } from "./cache.js";

const MOST_PATTERNS = 1000;
const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?\s*$/i;
const DRIVE = /^[a-z]:[\\/]/i;

/** Stands in for a missing argument. It fails only where it is used, so it cannot hide another item that matches. */
const MISSING = Symbol("missing");

/** RE2, as CEL specifies. JavaScript's own expressions can take exponential time. */
export const compilePattern = cacheByWord((source) => RE2JS.compile(source), MOST_PATTERNS);

/** Whether `path` is `folder` or lies in it, once `.` and `..` are resolved. It cannot see links. */
export function isUnder(path: string, folder: string): boolean {
  const onWindows = DRIVE.test(folder);
  const outer = splitPath(folder, onWindows);
  const [wanted, found] = [outer.join("/"), splitPath(path, onWindows).slice(0, outer.length).join("/")];
  if (found === wanted) return true;
  if (foldSpelling(found) !== foldSpelling(wanted)) return false;
  throw new Error(`${describeValue(path)} spells the folder in another way, so it may or may not lie in it`);
}

/** macOS ignores case and Unicode's forms, and MCP's own filesystem server ignores the forms everywhere. */
function foldSpelling(text: string): string {
  return text.normalize("NFD").toLowerCase().toUpperCase().normalize("NFD");
}

function splitPath(path: string, onWindows: boolean): string[] {
  // Where a relative path, a ~ or a URL leads is the server's choice.
  if (!(onWindows ? DRIVE.test(path) : path.startsWith("/"))) {
    throw new Error(`${describeValue(path)} is not an absolute path`);
  }
  // Windows drops the dots and spaces that end a name, and some servers turn backslashes into slashes.
  if ((onWindows ? /\0|([^.\\/]\.|\.\.\.| )([\\/]|$)/ : /[\0\\]|\.\.\s+$/).test(path)) {
    throw new Error(`${describeValue(path)} can be read as more than one path`);
  }
  const names: string[] = [];
  for (const name of (onWindows ? path.replace(/[a-z]+/g, (letters) => letters.toUpperCase()) : path).split(/[\\/]/)) {
    if (name === "..") names.splice(Math.max(names.length - 1, Number(onWindows)));
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

/** A number, or text that spells one. "NaN" is refused, since it is neither above nor below any limit. */
export function toNumber(value: unknown): number {
  if (typeof value === "number" || typeof value === "bigint") return Number(value);
  if (typeof value === "string" && DECIMAL.test(value)) return Number(value);
  requirePresent(value);
  throw new Error(`${describeValue(value)} is not a number`);
}

/** As `toNumber`, but an integer keeps all its digits. */
export function toExactNumber(value: unknown): number | bigint {
  const isInteger = typeof value === "bigint" || (typeof value === "string" && /^-?\d{1,100}$/.test(value));
  return isInteger ? BigInt(value) : toNumber(value);
}

/** CEL calls "40" and 40 unequal, but most tools take one for the other, so neither answer would be safe. */
export function equalsText(text: string, value: number | bigint | boolean): false {
  const isDecimal = typeof value === "number" && DECIMAL.test(text);
  const isSpelt = isDecimal ? Number(text) === value : text.trim().toLowerCase() === String(value);
  if (isSpelt)
    throw new Error(`the text ${describeValue(text)} is compared with ${String(value)}; use string() on both`);
  return false;
}

/** As `equalsText`, for a value that CEL did not find among `items`. */
export function includesText(items: readonly unknown[], value: unknown): boolean {
  const isScalar = (one: unknown): one is number | bigint | boolean =>
    typeof one === "number" || typeof one === "bigint" || typeof one === "boolean";
  if (typeof value === "string") return items.some((item) => isScalar(item) && equalsText(value, item));
  return isScalar(value) && items.some((item) => typeof item === "string" && equalsText(item, value));
}

/** Rounded to 15 digits, so that 0.1 and 0.2 do not pass a limit of 0.3. */
export function sum(values: readonly unknown[]): number {
  const total = values.reduce((all: number, value) => all + toNumber(value), 0);
  return (total | 0) === total ? total : Number(total.toPrecision(15));
}

/** Equal for values that models write for the same argument, such as 4471 and "4471". */
export function toText(value: unknown): string {
  if (isArray(value)) return JSON.stringify(value.map(toText));
  if (!isObject(value)) return String(value);
  requirePresent(value);
  const keys = Object.keys(value).toSorted();
  return JSON.stringify(keys.map((key) => [key, toText(value[key])]));
}

/**
 * The values at a path such as `order.total`. An array on the way stands for each of its items, but has a `length`.
 * One at the end stands for itself if its `toText` is among `wholeArrays`.
 */
export function selectValues(args: unknown, path: string, wholeArrays: readonly string[]): unknown[] {
  const select = (value: unknown, rest: string): unknown[] => {
    if (isArray(value)) {
      if (rest === "" && wholeArrays.length > 0 && wholeArrays.includes(toText(value))) return [value];
      const itemsHaveIt = value.some((item) => isObject(item) && Object.hasOwn(item, "length"));
      return rest === "length" && !itemsHaveIt ? [value.length] : value.flatMap((item) => select(item, rest));
    }
    if (rest === "") return [value];
    const [key = "", ...deeper] = isObject(value) && Object.hasOwn(value, rest) ? [rest] : rest.split(".");
    return isObject(value) && Object.hasOwn(value, key) ? select(value[key], deeper.join(".")) : [{ [MISSING]: path }];
  };
  return select(args, path);
}

function requirePresent(value: unknown): void {
  if (isObject(value) && MISSING in value) throw new Error(`args.${String(value[MISSING])} is missing`);
}
