import { button, type Child, el } from "./dom.js";

/** Asks a question, and gives the key of the answer, or `undefined` for Cancel. The first answer has the focus. */
export function ask<Key extends string>(
  question: string,
  detail: Child,
  answers: Readonly<Partial<Record<Key, string>>>,
): Promise<Key | undefined> {
  const dialog = el("dialog", { class: "card", "aria-labelledby": "question" });
  const buttons = Object.entries<string | undefined>({ ...answers, "": "Cancel" }).map(([key, label]) =>
    button({}, () => dialog.close(key), label),
  );
  dialog.append(el("h2", { id: "question" }, question), el("p", {}, detail), el("div", { class: "buttons" }, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve((dialog.returnValue || undefined) as Key | undefined);
    });
  });
}
