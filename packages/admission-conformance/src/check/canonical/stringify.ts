import { isIntegerToken, spellingOf } from "./spellings.js";
import { layoutOf, quote } from "./texts.js";

/**
 * VATE's `json-sorted-no-whitespace`, which is Python's sorted, compact `json.dumps` and not RFC 8785. A number that
 * did not come from `parseExactJson` is taken as `JSON.stringify` spells it; undefined members are left out.
 *
 * @example
 * canonicalJson({ b: "é", a: 0.00001 }); // {"a":1e-05,"b":"\u00e9"}
 */
export function canonicalJson(value: unknown): string {
  return write(value, "");
}

/** The text of a VATE report file: canonical JSON with two spaces of indent and a final newline. */
export function indentedJson(value: unknown): string {
  return `${write(value, "\n")}\n`;
}

/** `margin` is the line break and indent of the value's own level, or empty for the compact form. */
function write(value: unknown, margin: string, holder?: object, at?: string | number): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean" || value === null) return String(value);
  if (typeof value === "number") return writeNumber(value, spellingOf(value, holder, at));
  if (typeof value !== "object") throw new TypeError(`JSON has no value of type ${typeof value}`);
  const inner = margin && `${margin}  `;
  let members = "";
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      members += (members && ",") + inner + write(value[index], inner, value, index);
    }
    return `[${members}${members && margin}]`;
  }
  for (const { key, name, nextName } of layoutOf(value).members) {
    const member = (value as Record<string, unknown>)[key];
    if (member === undefined) continue;
    const start = margin ? `${members && ","}${inner}${name} ` : members ? nextName : name;
    members += start + write(member, inner, value, key);
  }
  return `{${members}${members && margin}}`;
}

function writeNumber(value: number, token: string): string {
  if (isIntegerToken(token)) return token === "-0" ? "0" : token;
  if (!Number.isFinite(value)) throw new TypeError(`JSON has no number ${token}`);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
