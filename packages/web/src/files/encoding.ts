const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Reads as Latin-1 each run of bytes that is not UTF-8, so a file that mixes the two keeps all of its accents. */
export async function convertedToUtf8(file: Blob): Promise<Blob> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // One character for each byte, so offsets in the text are offsets in the file.
  const latin = new TextDecoder("windows-1252").decode(bytes);
  const text = latin.replace(/[^\0-~]+/g, (run, at: number) => asUtf8(bytes.subarray(at, at + run.length)) ?? run);
  return new Blob([text]);
}

export function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}
