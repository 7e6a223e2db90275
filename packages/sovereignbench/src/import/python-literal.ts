const STRING = String.raw`'[^'\\]*(?:\\[^][^'\\]*)*'?|"[^"\\]*(?:\\[^][^"\\]*)*"?`;
/** NumPy prints a list without commas, and an inner one as `array([…], dtype=object)`. */
const NUMPY = String.raw`\}\s+(?=\{)|\barray\(|,\s{1,80}dtype=\w+\)`;
const TOKEN = new RegExp(String.raw`${STRING}|${NUMPY}|\b(?:True|False|None)\b|[()]`, "g");
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([^]))/g;

const WORDS: Readonly<Record<string, string>> = { True: "true", False: "false", None: "null", "(": "[", ")": "]" };
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** A value that was saved as a string, in JSON or as Python prints it. `undefined` if it is neither. */
export function parseSaved(text: string): unknown {
  for (const candidate of [() => text, () => text.replace(TOKEN, asJson)]) {
    try {
      return JSON.parse(candidate());
    } catch {
      continue;
    }
  }
  return undefined;
}

function asJson(token: string): string {
  if (/^['"]/.test(token)) return JSON.stringify(token.slice(1, -1).replace(ESCAPE, unescaped));
  return token.startsWith("}") ? "}," : (WORDS[token] ?? "");
}

function unescaped(_: string, byte?: string, short?: string, long?: string, letter = ""): string {
  const hex = byte ?? short ?? long;
  return hex === undefined ? (ESCAPED[letter] ?? letter) : String.fromCodePoint(parseInt(hex, 16));
}
