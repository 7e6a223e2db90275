import { getSpelling } from "@crossfoot/core/json";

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
  if (typeof value === "number") return writeNumber(value, getSpelling(value, holder, at));
  if (typeof value !== "object") throw new TypeError(`JSON has no value of type ${typeof value}`);
  const inner = margin && `${margin}  `;
  let members = "";
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      members += (members && ",") + inner + write(value[index], inner, value, index);
    }
    return `[${members}${members && margin}]`;
  }
  for (const { key, name, nextName } of findLayout(value).members) {
    const member = (value as Record<string, unknown>)[key];
    if (member === undefined) continue;
    const start = margin ? `${members && ","}${inner}${name} ` : members ? nextName : name;
    members += start + write(member, inner, value, key);
  }
  return `{${members}${members && margin}}`;
}

export function isIntegerToken(token: string): boolean {
  return /^-?\d+$/.test(token);
}

function writeNumber(value: number, token: string): string {
  if (isIntegerToken(token)) return token === "-0" ? "0" : token;
  if (!Number.isFinite(value)) throw new TypeError(`JSON has no number ${token}`);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const BEYOND_ASCII = /[\x7f-\uffff]/g;
const HIGH_UNIT = /[\ud800-\uffff]/;
const NEEDS_ESCAPE = /[^ !#-[\]-~]/;
const MOST_LAYOUTS = 512;
const LONGEST_LAYOUT = 1000;
const MOST_ALIKE = 8;

/** An object's keys as it lists them, and then sorted, each beside its JSON as the first member and as a later one. */
interface Layout {
  keys: readonly string[];
  members: readonly { key: string; name: string; nextName: string }[];
}

/** By first key. Records of a kind repeat their keys, and sorting and quoting those is most of the work. */
const layouts = new Map<string | undefined, Layout[]>();
let layoutCount = 0;

/** Orders texts by code point, as Python does. JavaScript's own order puts emoji before U+E000 to U+FFFF. */
export function sortByCodePoint(texts: string[]): string[] {
  return HIGH_UNIT.test(texts.join("")) ? texts.sort(compareCodePoints) : texts.sort();
}

function compareCodePoints(a: string, b: string): number {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const difference = (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** A JSON string in ASCII. */
function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(BEYOND_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function findLayout(object: object): Layout {
  const keys = Object.keys(object);
  for (const known of layouts.get(keys[0]) ?? []) {
    let same = 0;
    while (same < keys.length && known.keys[same] === keys[same]) same++;
    if (same === keys.length && same === known.keys.length) return known;
  }
  const members = sortByCodePoint([...keys]).map((key) => {
    // Joined, so that each is one flat string and not a chain of parts to be walked at every use.
    return { key, name: [quote(key), ":"].join(""), nextName: [",", quote(key), ":"].join("") };
  });
  const layout = { keys, members };
  if (keys.join().length > LONGEST_LAYOUT) return layout;
  if (++layoutCount % MOST_LAYOUTS === 0) layouts.clear();
  layouts.set(keys[0], [layout, ...(layouts.get(keys[0]) ?? []).slice(0, MOST_ALIKE - 1)]);
  return layout;
}
