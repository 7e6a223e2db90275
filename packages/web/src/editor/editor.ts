import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Finding, Place } from "@crossfoot/core";
import { classHighlighter } from "@lezer/highlight";
import { LONGEST_TEXT, MOST_LINES } from "../limits.js";
import { toDiagnostics, toRange, toSelection, findSmallestChange } from "./ranges.js";
import { hangingIndent, theme } from "./theme.js";

interface Listeners {
  /** `whole` if nothing of the earlier text is left. */
  onChange: (whole: boolean) => void;
  /** Text is about to be pasted over everything. Return true to take it instead of the editor. */
  onPasteOver: (text: string) => boolean;
  /** A change was refused, and the text is as it was. */
  onTooLarge: () => void;
}

/** The editor, in the page's terms. Tab is left alone, so that it moves on as everywhere else. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, { onChange, onPasteOver, onTooLarge }: Listeners) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      highlightSpecialChars(),
      history(),
      jsonLanguage,
      syntaxHighlighting(classHighlighter),
      bracketMatching(),
      indentOnInput(),
      theme,
      EditorView.lineWrapping,
      hangingIndent,
      placeholder("Or paste a record here: JSON, JSON Lines or YAML."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Record", tabindex: "0" }),
      // The page reads files itself, as bytes; the editor would take them for UTF-8.
      EditorView.domEventHandlers({
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
        paste({ clipboardData }, { state: { doc, selection } }) {
          if (clipboardData?.files.length) return true;
          const text = clipboardData?.getData("text/plain") ?? "";
          return text !== "" && selection.main.to - selection.main.from === doc.length && onPasteOver(text);
        },
      }),
      EditorState.transactionFilter.of((change) => {
        if (change.newDoc.length <= LONGEST_TEXT && change.newDoc.lines <= MOST_LINES) return change;
        onTooLarge();
        return [];
      }),
      EditorView.updateListener.of(({ changes, startState }) => {
        let whole = false;
        changes.iterChangedRanges((from, to) => (whole ||= to > from && to - from === startState.doc.length));
        if (!changes.empty) onChange(whole);
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** The text with its history of changes. */
  get state(): EditorState {
    return this.view.state;
  }

  get canUndo(): boolean {
    return undoDepth(this.view.state) > 0;
  }

  createState(text: string, readOnly = false): EditorState {
    return EditorState.create({ doc: text, extensions: [this.extensions, EditorState.readOnly.of(readOnly)] });
  }

  show(state: EditorState): void {
    this.view.setState(state);
    this.view.scrollDOM.scrollTop = 0;
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Changes the text to one that is much like it, and keeps the reader's place. */
  amend(text: string): void {
    this.view.dispatch({ changes: findSmallestChange(this.text, text), annotations: isolateHistory.of("full") });
  }

  mark(findings: readonly Finding[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, toDiagnostics(findings, this.view.state.doc)));
  }

  /** Scrolls the editor alone: the page stays where it is. */
  reveal(place: Place): void {
    const { view } = this;
    view.requestMeasure({
      read: () => view.lineBlockAt(toRange(place, view.state.doc).from).top - view.scrollDOM.clientHeight / 3,
      write: (top) => (view.scrollDOM.scrollTop = top),
    });
  }

  select(place: Place): void {
    const { from, to } = toSelection(place, this.view.state.doc);
    this.view.focus();
    this.view.dom.scrollIntoView({ block: "nearest" });
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
  }
}
