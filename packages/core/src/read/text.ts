import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { encodingOf } from "./encoding.js";

/** The text of a whole file in UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}
