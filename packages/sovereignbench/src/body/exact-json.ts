/** A JSON number that a double would round, such as a card number. It keeps its digits. */
export class LongNumber {
  constructor(readonly digits: string) {}

  toJSON(): number {
    return Number(this.digits);
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG = /^-?\d{16,}$/;
/** While a text is parsed or written, a long number is a string that starts with this noncharacter. */
const MARK = "\ufdd0";

/** A JSON object, array or string with its long numbers kept, or else `undefined`. */
export function parseExactly(text: string): unknown {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  try {
    if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
    const marked = text.replace(STRING_OR_NUMBER, (token) => (LONG.test(token) ? `"${MARK}${token}"` : token));
    return JSON.parse(marked, (_, value: unknown) =>
      typeof value === "string" && value.startsWith(MARK) && LONG.test(value.slice(1))
        ? new LongNumber(value.slice(1))
        : value,
    );
  } catch {
    return undefined;
  }
}

export function writeExactly(root: unknown): string {
  const marked = JSON.stringify(root, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key];
    return original instanceof LongNumber ? MARK + original.digits : value;
  });
  return marked.replace(/"\ufdd0(-?\d+)"/g, "$1");
}
