import { InputError } from "@crossfoot/core";

const NOT_TEXT: readonly (readonly [start: string, what: string])[] = [
  ["PK\u0003\u0004", "a workbook or a zip archive; save the sheet as CSV"],
  ["\u00d0\u00cf\u0011\u00e0", "an Excel workbook; save the sheet as CSV"],
  ["\u001f\u008b", "compressed with gzip; unpack it first"],
  ["\u00ff\u00fe\u0000\u0000", "UTF-32; save it as UTF-8"],
  ["\u0000\u0000\u00fe\u00ff", "UTF-32; save it as UTF-8"],
];

function utf16Of(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : undefined;
}

/** The text of a file that a spreadsheet saved: UTF-8, UTF-16, or else Windows-1252. */
export function decodeSpreadsheet(bytes: Uint8Array, name: string): string {
  const head = String.fromCharCode(...bytes.subarray(0, 4));
  const foreign = NOT_TEXT.find(([start]) => head.startsWith(start));
  if (foreign) throw new InputError(`${name} is ${foreign[1]}`);
  const utf16 = utf16Of(bytes);
  try {
    return new TextDecoder(utf16 ?? "utf-8", { fatal: utf16 === undefined }).decode(bytes);
  } catch {
    // Without `stream`, some releases of Node decode this as Latin-1 and lose the curly quotes.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}
