import { el } from "./dom.js";

interface Listeners {
  onFiles: (files: File[]) => void;
  /** Text that was pasted while the editor did not have the focus. */
  onText: (text: string) => void;
}

/** Takes files from the picker, and whatever is dropped or pasted anywhere on the page. */
export function receive(picker: HTMLInputElement, { onFiles, onText }: Listeners): void {
  picker.addEventListener("change", () => {
    onFiles([...(picker.files ?? [])]);
    // Or the same file, saved again, could not be chosen twice.
    picker.value = "";
  });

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
    if (!holdsFiles(event)) return;
    event.preventDefault();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });

  addEventListener("paste", ({ clipboardData, defaultPrevented }) => {
    const text = clipboardData?.getData("text/plain");
    if (clipboardData?.files.length) onFiles([...clipboardData.files]);
    else if (text && !defaultPrevented) onText(text);
  });
}

export function chooseFile(onFile: (file: File) => void): void {
  const picker = el("input", { type: "file" });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) onFile(picker.files[0]);
  });
  picker.click();
}

/** Hands the text to the browser as a download, in UTF-8. */
export function save(text: string, name: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
