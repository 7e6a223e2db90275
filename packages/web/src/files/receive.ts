import { el } from "../dom.js";
import { type Arrival, chosen, dropped } from "./folders.js";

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
    onFiles(dropped(event.dataTransfer));
  });

  addEventListener("paste", ({ clipboardData, defaultPrevented }) => {
    const text = clipboardData?.getData("text/plain");
    if (clipboardData?.files.length) onFiles(chosen(clipboardData.files));
    else if (text && !defaultPrevented) onText(text);
  });
}

export function onChoice(picker: HTMLInputElement, onFiles: (files: Arrival[]) => void): void {
  picker.addEventListener("change", () => {
    onFiles(chosen(picker.files ?? []));
    // Or the same file, saved again, could not be chosen twice.
    picker.value = "";
  });
}

export function download(content: Blob, name: string): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
