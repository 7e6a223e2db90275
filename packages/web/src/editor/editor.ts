import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { Finding, Place } from "@crossfoot/core";
import { classHighlighter } from "@lezer/highlight";
import { LONGEST_TEXT, MOST_LINES } from "../limits.js";
import { hangingIndent } from "./hanging-indent.js";
import { diagnosticsOf, rangeOf, smallestChange } from "./ranges.js";
import { theme } from "./theme.js";

interface Listeners {
  /** `whole` if nothing of the earlier text is left. */
  onChange: (whole: boolean) => void;
  /** A change was refused, and the text is as it was. */
  onTooLarge: () => void;
}

/** The editor, in the page's terms. Tab is left alone, so that it moves on as everywhere else. */
export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, { onChange, onTooLarge }: Listeners) {
    const extensions = [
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
      placeholder("Paste a record here, or drop a file: JSON, JSON Lines or YAML."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Record", tabindex: "0" }),
      // The page reads files itself, as bytes; the editor would take them for UTF-8.
      EditorView.domEventHandlers({
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
        paste: ({ clipboardData }) => Boolean(clipboardData?.files.length),
      }),
      EditorState.transactionFilter.of((change) => {
        if (change.newDoc.length <= LONGEST_TEXT && change.newDoc.lines <= MOST_LINES) return change;
        onTooLarge();
        return [];
      }),
      EditorView.updateListener.of(({ changes, startState }) => {
        let whole = false;
        changes.iterChangedRanges((from, to) => (whole ||= to - from === startState.doc.length));
        if (!changes.empty) onChange(whole);
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get empty(): boolean {
    return this.view.state.doc.length === 0;
  }

  /** Replaces the text, as one step to undo. False if it was too large. */
  load(text: string): boolean {
    const { state } = this.view;
    const changes = { from: 0, to: state.doc.length, insert: text };
    const change = state.update({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of("full") });
    if (!change.docChanged && text !== "") return false;
    this.view.dispatch(change);
    this.view.dispatch(setDiagnostics(this.view.state, []), { scrollIntoView: true });
    return true;
  }

  /** Changes the text to one that is much like it, and keeps the reader's place. */
  amend(text: string): void {
    this.view.dispatch({ changes: smallestChange(this.text, text), annotations: isolateHistory.of("full") });
  }

  mark(findings: readonly Finding[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, diagnosticsOf(findings, this.view.state.doc)));
  }

  /** Scrolls the editor alone: the page stays where it is. */
  reveal(place: Place): void {
    const { view } = this;
    view.requestMeasure({
      read: () => view.lineBlockAt(rangeOf(place, view.state.doc).from).top - view.scrollDOM.clientHeight / 3,
      write: (top) => (view.scrollDOM.scrollTop = top),
    });
  }

  select(place: Place): void {
    const { from, to } = rangeOf(place, this.view.state.doc);
    this.view.focus();
    this.view.dom.scrollIntoView({ block: "nearest" });
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
  }

  focus(): void {
    this.view.focus();
  }
}
