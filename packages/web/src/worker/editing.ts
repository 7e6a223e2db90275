import { splitPieces } from "@crossfoot/core/read";
import { decodeLoosely, decodeUtf8 } from "@crossfoot/core/text";
import { type Finding, fixText, type KindId } from "crossfoot";
import { LONGEST_TEXT, MOST_LINES, TOO_LONG_TO_EDIT } from "../limits.js";

export interface Opened {
  text: string;
  /** The editor holds every line end as LF. */
  lineEnd?: string;
  /** The byte order mark that the file began with. */
  mark?: string;
  /** Why there is no text to show. It completes a sentence that starts with the file's name. */
  refusal?: string;
  /** Set if the bytes are not UTF-8. Changing the text would destroy what could not be decoded. */
  undecodable?: boolean;
}

/** Decodes a file as the checks do, UTF-16 included. */
export async function openFile(file: Blob): Promise<Opened> {
  if (file.size > LONGEST_TEXT) return { text: "", refusal: TOO_LONG_TO_EDIT };
  const bytes = new Uint8Array(await file.arrayBuffer());
  let [text, undecodable] = ["", false];
  for (const piece of splitPieces(bytes)) {
    if (piece.layout === "refused") return { text: "", refusal: `cannot be shown: ${piece.fault.message}` };
    const decoded = decodeUtf8(piece.bytes);
    undecodable ||= decoded === undefined;
    text += decoded ?? decodeLoosely(piece.bytes);
  }
  if (text.split(/\r\n?|\n/, MOST_LINES + 1).length > MOST_LINES) return { text: "", refusal: TOO_LONG_TO_EDIT };
  if (text.includes("\0")) return { text: "", refusal: "is not text" };
  const mark = [0xef, 0xfe, 0xff].includes(bytes[0] ?? 0) ? "\ufeff" : "";
  return { text, lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n", mark, undecodable };
}

interface FixJob {
  text: string;
  path: string;
  as: KindId | undefined;
  finding: Finding | undefined;
}

/** Fixes the one finding, or without it all that can be. */
export async function fix({ text, path, as, finding }: FixJob): Promise<string> {
  const only = ({ rule, line, column }: Finding): boolean =>
    !finding || (rule === finding.rule && line === finding.line && column === finding.column);
  return (await fixText(text, { file: path, as, only })).content;
}

/** Reads as Latin-1 each run of bytes that is not UTF-8, so a file that mixes the two keeps all of its accents. */
export async function convertToUtf8(file: Blob): Promise<Blob> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // One character for each byte, so offsets in the text are offsets in the file.
  const latin = new TextDecoder("windows-1252").decode(bytes);
  const text = latin.replace(/[^\0-~]+/g, (run, at: number) => decodeUtf8(bytes.subarray(at, at + run.length)) ?? run);
  return new Blob([text]);
}
