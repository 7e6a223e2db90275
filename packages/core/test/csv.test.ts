import fc from "fast-check";
import { expect, it } from "vitest";
import { parseTable } from "../src/read/csv/index.js";
import { decodeText } from "../src/read/text.js";

const read = (text: string | Uint8Array, exact = false) =>
  parseTable(text, "t.csv", (cells) => cells[0] === "a", { exact })?.rows;

it.each([
  ['a,b\n1,"No refunds\n2,"Gave in"', 2],
  ['a,b\r\n0,x\r\n1,"No refunds\r\n2,x\r\n3," Gave in"\r\n', 3],
  ['a,b\n0,"two\nlines"\n1,"open', 4],
])("refuses %j at line %d, where a quote is left open", (text, line) => {
  expect(() => read(text)).toThrow(`t.csv:${line}: a quotation mark opens a cell that is never closed`);
});

it.each([
  ['a,b\n1,a 5" screen', 'a 5" screen'],
  ['a,b\n1, "x, y" \n', "x, y"],
  ['a;b\r\n1;"""Hi"",\r\nshe said"', '"Hi",\nshe said'],
  ["Title\n\na\tb\n\t x\n", "x"],
])("reads %j", (text, cell) => expect(read(text)?.map(({ cells }) => cells[1])).toEqual([cell]));

it("gives back every character of quoted cells when asked to", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'x", ;\n\ré') }).map((text) => `${text}.`);
  const property = fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
    const lines = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(","));
    expect(read(["a,b", ...lines].join("\r\n"), true)?.map(({ cells }) => cells)).toEqual(rows);
  });
  fc.assert(property, { seed: 12 });
});

it.each([
  ["UTF-8", Buffer.from("Café €")],
  ["UTF-8 with a mark", Buffer.from("\ufeffCafé €")],
  ["UTF-16", Buffer.from("\ufeffCafé €", "utf16le")],
  ["UTF-16 without a mark", Buffer.from("Café €", "utf16le").swap16()],
  ["Windows-1252", Buffer.from("Caf\xe9 \x80", "latin1")],
])("decodes %s", (_, bytes) => expect(decodeText(bytes)).toBe("Café €"));
