import { byId } from "./dom.js";
import { offerExamples } from "./examples.js";
import { HeldFile } from "./files/held-file.js";
import { hold } from "./files/intake.js";
import { type Arrival, onChoice, receive } from "./files/receive.js";
import { Session } from "./session.js";

const session = new Session();
const take = (arrivals: Arrival[] | Promise<Arrival[]>, origin: "file" | "trusted" = "file"): void =>
  session.add(Promise.resolve(arrivals).then((files) => hold(files, origin)));

receive({ onFiles: take, onText: (text) => session.paste(text) });
for (const [opener, id] of [
  ["open-files", "file-picker"],
  ["open-folder", "folder-picker"],
] as const) {
  const picker = byId(id, HTMLInputElement);
  onChoice(picker, take);
  byId(opener, HTMLButtonElement).addEventListener("click", () => picker.click());
}
onChoice(byId("key-picker", HTMLInputElement), (keys) => take(keys, "trusted"));
offerExamples(byId("starters", HTMLElement), (text, name) => {
  session.add([new HeldFile(name, new Blob([text]), "example")]);
});
byId("clear", HTMLButtonElement).addEventListener("click", () => session.clear());
addEventListener("beforeunload", (event) => {
  if (session.unsaved) event.preventDefault();
});
session.clear();
