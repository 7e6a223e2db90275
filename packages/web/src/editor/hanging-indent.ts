import type { Range } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";

const DEEPEST = 10;

function indents({ viewport, state: { doc } }: EditorView): DecorationSet {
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
    decorations: indents(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = indents(view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
