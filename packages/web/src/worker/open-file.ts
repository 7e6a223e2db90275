import { piecesOf } from "@crossfoot/core/read";
import { asUtf8 } from "../files/encoding.js";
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
  for (const piece of piecesOf(bytes)) {
    if (piece.layout === "refused") return { text: "", refusal: `cannot be shown: ${piece.fault.message}` };
    const decoded = asUtf8(piece.bytes);
    undecodable ||= decoded === undefined;
    text += decoded ?? new TextDecoder().decode(piece.bytes);
  }
  if (text.split(/\r\n?|\n/, MOST_LINES + 1).length > MOST_LINES) return { text: "", refusal: TOO_LONG_TO_EDIT };
  if (text.includes("\0")) return { text: "", refusal: "is not text" };
  const mark = [0xef, 0xfe, 0xff].includes(bytes[0] ?? 0) ? "\ufeff" : "";
  return { text, lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n", mark, undecodable };
}
