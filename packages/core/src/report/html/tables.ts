import { type Content, html, type Markup, type Tone } from "./markup.js";

export interface Column {
  head: string;
  /** `number` is aligned right and kept on one line. `long` may break anywhere, as a hash or a user's text must. */
  holds?: "number" | "long";
}

export interface KeyFigure {
  label: Content;
  value: Content;
  note?: Content;
  tone?: Tone | undefined;
}

const MOST_COLUMNS_ON_A_PHONE = 3;

/** A table that fits a phone: with more than three columns, each row becomes a short list there. */
export function dataTable(columns: readonly (string | Column)[], rows: readonly (readonly Content[])[]): Markup {
  const all = columns.map((column): Column => (typeof column === "string" ? { head: column } : column));
  const stacks = all.length > MOST_COLUMNS_ON_A_PHONE;
  const styleColumn = ({ holds }: Column): Content => holds && html` class="${holds}"`;
  const cell = (column: Column, content: Content): Markup =>
    stacks
      ? html`<td${styleColumn(column)} data-head="${column.head}"><div>${content}</div></td>`
      : html`<td${styleColumn(column)}>${content}</td>`;
  const head = all.map(
    (column) => html`<th scope="col"${column.holds === "number" && styleColumn(column)}>${column.head}</th>`,
  );
  const body = rows.map((row) => html`<tr>${all.map((column, index) => cell(column, row[index]))}</tr>\n`);
  return html`<div class="scroll"><table${stacks && html` class="stacks"`}><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table></div>`;
}

/** Names and values, such as what was measured, or the meanings of a table's columns. */
export function facts(rows: readonly (readonly [name: Content, value: Content] | false | undefined)[]): Markup {
  return html`<dl class="facts">${rows.map((row) => row && html`<div><dt>${row[0]}</dt><dd>${row[1]}</dd></div>`)}</dl>`;
}

/** The two to four figures that matter most, each large and in a box. */
export function keyFigures(figures: readonly (KeyFigure | false | undefined)[]): Markup {
  const box = ({ label, value, note, tone }: KeyFigure): Markup =>
    html`<div><dt>${label}</dt><dd class="${tone}">${value}<small>${note}</small></dd></div>`;
  return html`<dl class="figures">${figures.map((figure) => figure && box(figure))}</dl>`;
}
