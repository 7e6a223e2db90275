// Data frames save a list in a cell as Python prints it. That is rewritten as JSON here, and left to the JSON parser.
import { parseExactJson } from "@crossfoot/core/json";

const STRING = String.raw`'[^'\\]*(?:\\[^][^'\\]*)*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?`;
/** NumPy prints a list without commas, and an inner one as `array([…], dtype=object)`. */
const NUMPY = String.raw`\}\s+(?=\{)|\barray\(|,\s{1,80}dtype=\w+\)`;
const TOKEN = new RegExp(String.raw`${STRING}|${NUMPY}|\b(?:True|False|None)\b|[()]`, "g");
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([^]))/g;

const WORDS: Readonly<Record<string, string>> = { True: "true", False: "false", None: "null", "(": "[", ")": "]" };
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** A value that was saved as a string, in JSON or as Python prints it. `undefined` if it is neither. */
export function parseLiteral(text: string): unknown {
  // An error is slow to throw, so Python's quotes do not go to the parser first.
  const json = /^[\s[({]*'/.test(text) ? undefined : parseExactJson(text);
  return json === undefined ? parseExactJson(text.replace(TOKEN, toJsonToken)) : json;
}

function toJsonToken(token: string): string {
  if (/^['"]/.test(token)) return JSON.stringify(token.slice(1, -1).replace(ESCAPE, readEscape));
  return token.startsWith("}") ? "}," : (WORDS[token] ?? "");
}

function readEscape(_: string, byte?: string, short?: string, long?: string, letter = ""): string {
  const hex = byte ?? short ?? long;
  return hex === undefined ? (ESCAPED[letter] ?? letter) : String.fromCodePoint(parseInt(hex, 16));
}
