import type { Finding } from "@crossfoot/core";
import type { KindId } from "crossfoot";
import { Background } from "./background.js";
import { button, byId, type Child, el, fill } from "./dom.js";
import { Editor } from "./editor/editor.js";
import type { HeldFile } from "./files/held-file.js";
import { TOO_LONG_TO_EDIT } from "./limits.js";

/** The build puts them here, so that the checkers are bundled into the worker alone. */
declare const KINDS: readonly { id: KindId; title: string }[];

interface Listeners {
  /** The text or the kind of the file changed. `whole` if nothing of its earlier text is left. */
  onChange: (file: HeldFile, whole: boolean) => void;
  onChoose: (path: string) => void;
  onConvert: (file: HeldFile) => void;
  onPasteOver: (file: HeldFile, text: string) => boolean;
  onSave: (file: HeldFile) => void;
  onProblem: (message: string) => void;
}

/** The half of the page that shows one file, to read and to edit. */
export class SourcePane {
  readonly editor: Editor;
  file: HeldFile | undefined;
  private wanted: HeldFile | undefined;
  private readonly reader = new Background();
  private readonly fileMenu = byId("shown", HTMLSelectElement);
  private readonly kindMenu = byId("kind", HTMLSelectElement);
  private readonly undoButton = byId("undo", HTMLButtonElement);
  private readonly saveButton = byId("save", HTMLButtonElement);

  constructor(private readonly listeners: Listeners) {
    this.editor = new Editor(byId("editor", HTMLElement), {
      onChange: (whole) => this.changed(whole),
      onPasteOver: (text) => this.file !== undefined && listeners.onPasteOver(this.file, text),
      onTooLarge: () => listeners.onProblem(`That text ${TOO_LONG_TO_EDIT}. Drop it as a file instead.`),
    });
    this.kindMenu.append(...KINDS.map(({ id, title }) => el("option", { value: id }, title)));
    this.kindMenu.addEventListener("change", () => {
      if (this.file) this.file.as = (this.kindMenu.value || undefined) as KindId | undefined;
      this.changed(false);
    });
    this.fileMenu.addEventListener("change", () => listeners.onChoose(this.fileMenu.value));
    this.undoButton.addEventListener("click", () => this.editor.undo());
    this.saveButton.addEventListener("click", () => this.file && listeners.onSave(this.file));
    addEventListener("keydown", (event) => this.undoFromAnywhere(event));
  }

  /** False if another file was asked for meanwhile. */
  async open(file: HeldFile): Promise<boolean> {
    this.wanted = file;
    if (file === this.file) return true;
    if (!file.state) {
      const read = file.content.size > 0 ? await this.reader.run("openFile", file.content) : { text: "" };
      if (!read) return false;
      const { text, ...opened } = read;
      file.startEditing(this.editor.createState(text, opened.undecodable), opened);
    }
    if (this.wanted !== file || !file.state) return false;
    this.file = file;
    this.editor.show(file.state);
    this.editor.mark([]);
    byId("editor", HTMLElement).hidden = file.opened.refusal !== undefined;
    fill(byId("file-note", HTMLElement), this.explainFile(file));
    return true;
  }

  /** Brings the controls up to date. */
  list(files: readonly HeldFile[]): void {
    const { file } = this;
    const empty = !file || file.content.size === 0;
    fill(
      this.fileMenu,
      files.map(({ path }) => el("option", { value: path }, path)),
    );
    this.fileMenu.value = file?.path ?? "";
    this.fileMenu.hidden = empty && files.length === 1;
    this.kindMenu.value = file?.as ?? "";
    this.undoButton.disabled = !this.editor.canUndo;
    this.saveButton.disabled = empty;
  }

  mark(findings: readonly Finding[]): void {
    this.editor.mark(findings.filter(({ file }) => file === this.file?.path));
  }

  private changed(whole: boolean): void {
    if (!this.file) return;
    this.file.state = this.editor.state;
    this.listeners.onChange(this.file, whole);
  }

  private explainFile(file: HeldFile): Child {
    const { refusal, undecodable } = file.opened;
    if (refusal !== undefined) return el("p", {}, `${file.path} ${refusal}.`);
    const convert = button({}, () => this.listeners.onConvert(file), "Convert from Latin-1");
    return undecodable && [el("p", {}, "This file is not UTF-8. To edit it without losing its accents:"), convert];
  }

  /** A fix is made with a button, so the editor seldom has the focus when the reader wants it undone. */
  private undoFromAnywhere(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.editor.redo();
    else this.editor.undo();
  }
}
