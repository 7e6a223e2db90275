import type { EditorState, Text } from "@codemirror/state";
import { isJsonLines, isYaml } from "@crossfoot/core";
import type { KindId } from "crossfoot";
import type { Opened } from "../worker/editing.js";
import type { Sent } from "../worker/files.js";

const LOOKED_AT = 64 * 1024;

/** One file on the page. Until its text is changed, it is verified and saved byte for byte as it came. */
export class HeldFile {
  /** What the reader chose under "Check as". */
  as: KindId | undefined;
  /** Set once it has been in the editor. It holds the file's own history of changes. */
  state: EditorState | undefined;
  /** How its bytes were read for the editor. */
  opened: Omit<Opened, "text"> = {};
  /** Set when all of its text was replaced, so that the old name no longer fits. */
  rewritten: boolean;
  private first: Text | undefined;
  private saved: Text | undefined;

  constructor(
    private readonly name: string,
    private readonly original: Blob,
    readonly origin: "file" | "example" | "paste" | "trusted",
  ) {
    this.rewritten = origin === "paste" && original.size === 0;
  }

  get path(): string {
    if (!this.rewritten || !this.edited || !this.state) return this.name;
    return namePasted(this.state.sliceDoc(0, LOOKED_AT));
  }

  /** False again once every change is undone. */
  get edited(): boolean {
    return this.state !== undefined && this.first?.eq(this.state.doc) === false;
  }

  /** Whether the page has the only copy of this text. */
  get unsaved(): boolean {
    if (this.state && this.saved) return !this.saved.eq(this.state.doc);
    return this.edited || (this.origin === "paste" && this.original.size > 0);
  }

  get content(): Blob {
    if (!this.state || !this.edited) return this.original;
    const { mark = "", lineEnd = "\n" } = this.rewritten ? {} : this.opened;
    return new Blob([mark, this.state.doc.sliceString(0, undefined, lineEnd)]);
  }

  get sent(): Sent {
    return { path: this.path, content: this.content, as: this.as, trusted: this.origin === "trusted" };
  }

  startEditing(state: EditorState, opened: Omit<Opened, "text">): void {
    [this.state, this.first, this.opened] = [state, state.doc, opened];
  }

  markSaved(): void {
    this.saved = this.state?.doc;
  }
}

/** A name whose extension fits the text. */
export function namePasted(text: string): string {
  const head = text.slice(0, LOOKED_AT);
  if (isJsonLines(head, text.length < LOOKED_AT)) return "pasted.jsonl";
  return isYaml(head, "") ? "pasted.yaml" : "pasted.json";
}
