import { errorMessage } from "@crossfoot/core";
import type { KindId } from "crossfoot";
import { Background } from "./background.js";
import { byId, el, fill } from "./dom.js";
import { offerExamples } from "./examples.js";
import { receive, save } from "./files.js";
import { Session } from "./session.js";

/** The build puts them here, so that the checkers are bundled into the worker alone. */
declare const KINDS: readonly { id: KindId; title: string }[];

const picker = byId("files", HTMLInputElement);
const exampleMenu = byId("examples", HTMLSelectElement);
const kindMenu = byId("kind", HTMLSelectElement);
const saveButton = byId("save", HTMLButtonElement);
const clearButton = byId("clear", HTMLButtonElement);
const reader = new Background();

const session = new Session({
  onProblem: tell,
  onChange() {
    tell("");
    fill(byId("name", HTMLElement), session.name);
    saveButton.disabled = clearButton.disabled = session.editor.empty;
    exampleMenu.value = "";
  },
});

function tell(problem: string): void {
  fill(byId("notice", HTMLElement), problem !== "" && problem);
}

async function open([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    const opened = await reader.run("openFile", file);
    if (opened) session.load(opened.text, file.name, opened.bytes);
  } catch (error) {
    tell(`${file.name} was not opened: ${errorMessage(error)}.`);
  }
}

offerExamples(exampleMenu, byId("starters", HTMLElement), (text, name) => {
  if (document.activeElement !== exampleMenu) session.results.focus();
  session.load(text, name);
  exampleMenu.value = name;
  fill(byId("name", HTMLElement));
});
receive(picker, { onFiles: (files) => void open(files), onText: (text) => session.load(text) });
byId("open", HTMLButtonElement).addEventListener("click", () => picker.click());
kindMenu.append(...KINDS.map(({ id, title }) => el("option", { value: id }, title)));
kindMenu.addEventListener("change", () => session.checkAs((kindMenu.value || undefined) as KindId | undefined));
saveButton.addEventListener("click", () => {
  save(session.editor.text.replaceAll("\n", session.lineEnd), session.name ?? "record.json");
});
clearButton.addEventListener("click", () => {
  session.load("");
  session.editor.focus();
});
