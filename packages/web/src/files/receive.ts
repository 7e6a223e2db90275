import { el } from "../dom.js";
import { MOST_FILES } from "../limits.js";

interface Listeners {
  onFiles: (files: Arrival[] | Promise<Arrival[]>) => void;
  /** Text that was pasted while the editor did not have the focus. */
  onText: (text: string) => void;
}

/** Takes whatever is dropped or pasted anywhere on the page. */
export function receive({ onFiles, onText }: Listeners): void {
  const { classList } = document.body;
  let depth = 0;
  const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") === true;
  addEventListener("dragenter", (event) => classList.toggle("dropping", holdsFiles(event) && ++depth > 0));
  addEventListener("dragleave", (event) => classList.toggle("dropping", holdsFiles(event) && --depth > 0));
  addEventListener("dragover", (event) => {
    if (holdsFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    depth = 0;
    classList.remove("dropping");
    if (!event.dataTransfer || !holdsFiles(event)) return;
    event.preventDefault();
    onFiles(listDropped(event.dataTransfer));
  });

  addEventListener("paste", ({ clipboardData, defaultPrevented }) => {
    const text = clipboardData?.getData("text/plain");
    if (clipboardData?.files.length) onFiles(listChosen(clipboardData.files));
    else if (text && !defaultPrevented) onText(text);
  });
}

export function onChoice(picker: HTMLInputElement, onFiles: (files: Arrival[]) => void): void {
  picker.addEventListener("change", () => {
    onFiles(listChosen(picker.files ?? []));
    // Or the same file, saved again, could not be chosen twice.
    picker.value = "";
  });
}

export function download(content: Blob, name: string): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export interface Arrival {
  /** From the folder that was given, with that folder's name. */
  path: string;
  file: File;
}

/** What a dropped folder may hold by the thousand, and never as evidence. */
const PASSED_OVER = /^(\.git|node_modules|__MACOSX|\.DS_Store)$/;

function listChosen(files: Iterable<File>): Arrival[] {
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
async function listDropped({ items }: DataTransfer): Promise<Arrival[]> {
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
      else found.push({ path: entry.fullPath.slice(1), file: await readEntry(entry as FileSystemFileEntry) });
    }
  }
}

function readEntry(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}
