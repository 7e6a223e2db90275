export const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const ASCII = /^[ -~]*$/;
const ESCAPE = /\\u([\da-f]{4})|\\([nrt"\\/])|((?:%[\da-f]{2})+)|&#(x?)([\da-f]{1,6});|&(amp|lt|gt|quot|apos);/gi;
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

/** Text without what re-formatting changes: case, accents, compatibility forms and the script of digits. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toUpperCase().toLowerCase().replace(/\p{M}/gu, "").replaceAll("ς", "σ");
  // With the accents gone, composing joins only the letters of Korean syllables.
  return bare.normalize("NFC").replace(/[^\P{Nd}\d]/gu, asciiDigit);
}

/** Unicode keeps each script's digits together, from zero up. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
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

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
