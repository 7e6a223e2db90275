// Folders are sent as zips. They are unpacked in memory, and nothing is written.
import { errorMessage, InputError, isInputError } from "@crossfoot/core";
import type { SentFile } from "@crossfoot/core/verify";
import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";

/** For all zips together. */
const MOST_BYTES = 256 * 2 ** 20;
const MOST_ENTRIES = 20_000;

/** Folders that tools fill by the thousand, and never with evidence. */
export const NEVER_EVIDENCE = [".git", "node_modules", "__MACOSX"];

/** Strict, so that no other tool unpacks other files than those that were verified. */
const READING = {
  strictness: "strict",
  filenameValidation: "balanced",
  normalizeFilename: (name: string) => name.replaceAll("\\", "/").replace(/^(\.\/)+/, ""),
  checkCrc32: true,
  useWebWorkers: false,
} as const;

/** What the zips may still unpack to. */
interface Room {
  bytes: number;
  entries: number;
}

/**
 * Puts the files of each zip in its place, as in `sent.zip/run/report.json`. A zip that was only met in a folder or in
 * another zip stays closed. Throws an `InputError` if one cannot be read, or they hold over 256 MiB or 20,000 files.
 */
export async function unpackZips(files: readonly SentFile[]): Promise<SentFile[]> {
  const room: Room = { bytes: MOST_BYTES, entries: MOST_ENTRIES };
  const unpacked: SentFile[][] = [];
  for (const file of files) {
    try {
      unpacked.push(file.named !== false && /\.zip$/i.test(file.path) ? await unpack(file, room) : [file]);
    } catch (error) {
      if (isInputError(error)) throw error;
      const hint = "Ask the sender for a whole zip, with no password.";
      throw new InputError(`cannot read ${file.path} as a zip: ${errorMessage(error)}`, { hint });
    }
  }
  return unpacked.flat();
}

async function unpack(zip: SentFile, room: Room): Promise<SentFile[]> {
  const { Uint8ArrayReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const wanted: FileEntry[] = [];
  const passedOver = new Set<string>();
  for await (const entry of new ZipReader(new Uint8ArrayReader(zip.bytes), READING).getEntriesGenerator()) {
    const names = entry.filename.split("/");
    const depth = names.findIndex((name) => NEVER_EVIDENCE.includes(name));
    if (depth >= 0) passedOver.add(names.slice(0, depth + 1).join("/"));
    else if (!entry.directory && names.at(-1) !== "") {
      wanted.push(entry);
      // The reader stops at an entry that outgrows the size which it declares.
      room.bytes -= entry.uncompressedSize;
    }
    if (--room.entries < 0 || room.bytes < 0) {
      const hint = "Unpack it, and verify the folder.";
      throw new InputError(`${zip.path} holds more than 256 MiB or 20,000 files`, { reason: "too-large", hint });
    }
  }
  const place = (name: string, bytes: Uint8Array): SentFile => ({ path: `${zip.path}/${name}`, bytes, named: false });
  // A folder that is not entered is given as an empty file, so the verdict lists it as not checked.
  const files = [...passedOver].map((folder) => place(folder, new Uint8Array()));
  for (const entry of wanted) files.push(place(entry.filename, new Uint8Array(await entry.arrayBuffer())));
  return files;
}
