import { MOST_FILES } from "../limits.js";

export interface Arrival {
  /** From the folder that was given, with that folder's name. */
  path: string;
  file: File;
}

/** What a dropped folder may hold by the thousand, and never as evidence. */
const PASSED_OVER = /^(\.git|node_modules|__MACOSX|\.DS_Store)$/;

export function chosen(files: Iterable<File>): Arrival[] {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(
      ({ path }) =>
        !path
          .split("/")
          .slice(1)
          .some((name) => PASSED_OVER.test(name)),
    );
}

/** Every file of a drop, with those inside its folders. It stops soon after the page's limit. */
export async function dropped({ items }: DataTransfer): Promise<Arrival[]> {
  // The browser empties `items` as soon as the event's handler returns.
  const roots = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: Arrival[] = [];
  for (const { entry, file } of roots) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, found);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

async function walk(folder: FileSystemDirectoryEntry, found: Arrival[]): Promise<void> {
  const reader = folder.createReader();
  while (found.length <= MOST_FILES) {
    // Each call gives the next batch.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const entry of entries.filter(({ name }) => !PASSED_OVER.test(name))) {
      if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry, found);
      else found.push({ path: entry.fullPath.slice(1), file: await fileOf(entry as FileSystemFileEntry) });
    }
  }
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}
