import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

const underline = (tone: string): Record<string, string> => ({
  backgroundImage: "none",
  backgroundColor: `var(--${tone}-wash)`,
  textDecoration: `underline wavy var(--${tone}) 1px`,
  textUnderlineOffset: "3px",
});

/** In the page's colours, which follow the system's light or dark. */
export const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px", zIndex: "1" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--ink)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { backgroundColor: "var(--card)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { paddingLeft: "0.75rem" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.5em 0.4em" },
  ".cm-lint-marker": { content: "normal", width: "0.6em", height: "0.6em" },
  ".cm-lint-marker-error": { content: "normal", backgroundColor: "var(--bad)", borderRadius: "50%" },
  ".cm-lint-marker-warning": { content: "normal", backgroundColor: "var(--warn)", transform: "rotate(45deg)" },
  ".cm-lintRange-error": underline("bad"),
  ".cm-lintRange-warning": underline("warn"),
  ".cm-tooltip, .cm-panels": { backgroundColor: "var(--card)", color: "var(--ink)", borderColor: "var(--edge)" },
  ".cm-tooltip": { maxWidth: "min(32rem, 90vw)", fontFamily: "var(--sans)" },
  ".cm-matchingBracket, &.cm-focused .cm-matchingBracket": { backgroundColor: "var(--line)" },
  ".tok-propertyName": { color: "var(--ink)" },
  ".tok-string": { color: "var(--string)" },
  ".tok-number": { color: "var(--accent)" },
  ".tok-bool, .tok-keyword": { color: "var(--literal)" },
  ".tok-punctuation": { color: "var(--muted)" },
});

const DEEPEST = 10;

function indentWrappedLines({ viewport, state: { doc } }: EditorView): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const depth = Math.min(DEEPEST, text.search(/[^ ]|$/));
    const style = `margin-left: ${depth}ch; text-indent: -${depth}ch`;
    if (depth > 0) ranges.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(ranges);
}

/** Keeps the rest of a wrapped line under its start, so that nesting still shows on a narrow screen. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indentWrappedLines(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = indentWrappedLines(view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
