/** Undefined unless the bytes are valid UTF-8. A byte order mark is kept, since VATE refuses it. */
export function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
