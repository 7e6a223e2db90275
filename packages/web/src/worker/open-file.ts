import { piecesOf } from "@crossfoot/core/read";
import { LONGEST_TEXT, TOO_LARGE } from "../limits.js";
import { bytesOf } from "./reading.js";

export interface Opened {
  text: string;
  /** Checked in place of the text until that is edited, so that bytes which are not UTF-8 are named as such. */
  bytes: Uint8Array;
}

/** Decodes a file as the CLI does, UTF-16 included. Throws, with the cause, if it is not text that the page can hold. */
export async function openFile(file: File): Promise<Opened> {
  const refusal = (cause: string): Error => new Error(`${file.name} was not opened: ${cause}`);
  if (file.size > LONGEST_TEXT) throw refusal(`it ${TOO_LARGE}`);
  const bytes = await bytesOf(file);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  for (const piece of piecesOf(bytes, file.name)) {
    if (piece.layout === "refused") throw refusal(piece.fault.message);
    text += decoder.decode(piece.bytes);
  }
  if (text === "") throw refusal("it is empty");
  return { text, bytes };
}
