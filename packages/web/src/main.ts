import { countOf, errorMessage } from "@crossfoot/core";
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

async function take(files: File[]): Promise<void> {
  const sorted = await reader.run("sortFiles", { files, text: session.editor.text });
  if (!sorted) return;
  const [file, ...unopened] = sorted.others;
  tell("");
  if (Object.keys(sorted.evidence).length > 0) session.attach(sorted.evidence);
  if (!file) {
    if (session.editor.empty && sorted.evidence.records)
      tell("Those are raw records. Now add the leak report that they belong to.");
    return;
  }
  const opened = await reader.run("openFile", file);
  if (!opened) return;
  session.load(opened.text, file.name, opened.bytes);
  if (unopened.length > 0)
    tell(`The page checks one file at a time, so it left ${countOf(unopened.length, "other")} unopened.`);
}

offerExamples(exampleMenu, byId("starters", HTMLElement), (text, name) => {
  if (document.activeElement !== exampleMenu) session.results.focus();
  session.restart(text, name);
  exampleMenu.value = name;
  fill(byId("name", HTMLElement));
});
receive(picker, {
  onFiles: (files) => void take(files).catch((error: unknown) => tell(`${errorMessage(error)}.`)),
  onText: (text) => session.load(text),
});
byId("open", HTMLButtonElement).addEventListener("click", () => picker.click());
kindMenu.append(...KINDS.map(({ id, title }) => el("option", { value: id }, title)));
kindMenu.addEventListener("change", () => session.checkAs((kindMenu.value || undefined) as KindId | undefined));
saveButton.addEventListener("click", () => {
  save(session.editor.text.replaceAll("\n", session.lineEnd), session.name ?? "record.json");
});
clearButton.addEventListener("click", () => {
  session.restart("");
  session.editor.focus();
});
