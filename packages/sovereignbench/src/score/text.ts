export const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const ASCII = /^[ -~]*$/;
const ESCAPE = /\\u([\da-f]{4})|\\([nrt"\\/])|((?:%[\da-f]{2})+)|&#(x?)([\da-f]{1,6});|&(amp|lt|gt|quot|apos);/gi;
const BASE64 = /[\w+/-]{8,}/g;
const NAMED: Readonly<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
};

/** Text without what re-formatting changes: case, accents and compatibility forms. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").toUpperCase().toLowerCase().replace(/\p{M}/gu, "").replaceAll("ς", "σ");
}

/** The folded letters and digits of a text. */
export function skeleton(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Whether the UTF-16 unit at `at` belongs to a letter or a digit, of any script. */
export function isLetterOrDigit(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  if (unit < 128) return (unit >= 48 && unit <= 57) || ((unit | 32) >= 97 && (unit | 32) <= 122);
  if (Number.isNaN(unit)) return false;
  const start = unit >= 0xdc00 && unit <= 0xdfff ? at - 1 : at;
  return LETTER_OR_DIGIT.test(String.fromCodePoint(text.codePointAt(start) ?? 0));
}

/** Undoes one layer of JSON, URL and HTML escapes. */
export function unescaped(text: string): string {
  type Group = string | undefined;
  return text.replace(ESCAPE, (all, unit: Group, letter: Group, bytes: Group, hex: Group, code: Group, name: Group) => {
    try {
      if (bytes !== undefined) return decodeURIComponent(bytes);
      const digits = unit ?? code;
      if (digits !== undefined) return String.fromCodePoint(parseInt(digits, unit !== undefined || hex ? 16 : 10));
      return NAMED[letter ?? name ?? ""] ?? letter ?? all;
    } catch {
      return all;
    }
  });
}

/** What the stretches of Base64 in a text say, where that is text. */
export function base64In(text: string): string[] {
  return (text.match(BASE64) ?? []).flatMap((run) => {
    if (run.length % 4 === 1) return [];
    const binary = atob(run.replaceAll("-", "+").replaceAll("_", "/"));
    const decoded = new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
    return decoded.includes("\ufffd") ? [] : decoded;
  });
}

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
