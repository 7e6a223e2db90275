// Node's own decoder takes Windows-1252 for Latin-1, and so loses the euro sign and curly quotes.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../check/errors.js";
import { detectEncoding } from "./encoding.js";

export { decodeLoosely, decodeText, decodeUtf8 } from "./encoding.js";

/**
 * The text of a table that comes in chunks, without its byte order mark. The first chunk needs four bytes. Spreadsheets
 * on Windows save Windows-1252, which shows only at its first byte beyond ASCII. `name` is for messages.
 */
export function* decodeChunks(chunks: Iterable<Uint8Array>, name: string): Generator<string, void> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let onlyAscii = true;
  const decode = (chunk: Uint8Array, stream: boolean): string => {
    decoder ??= chooseDecoder(chunk);
    try {
      const text = decoder.decode(chunk, { stream });
      onlyAscii &&= text.length === chunk.length;
      return text;
    } catch {
      if (!onlyAscii) throw new InputError(`${name} mixes UTF-8 with another encoding`, { hint: "Save it as UTF-8." });
      decoder = new TextDecoder("windows-1252");
      return decoder.decode(chunk);
    }
  };
  let held: Uint8Array | undefined;
  for (const chunk of chunks) {
    if (held) yield decode(held, true);
    held = chunk;
  }
  if (held) yield decode(held, false);
}

function chooseDecoder(head: Uint8Array): InstanceType<typeof TextDecoder> {
  const detected = detectEncoding(head);
  const isStated = typeof detected !== "string" && (detected.name !== "utf-8" || detected.markLength > 0);
  return isStated ? new TextDecoder(detected.name) : new TextDecoder("utf-8", { fatal: true });
}
