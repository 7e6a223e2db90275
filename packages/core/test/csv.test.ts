import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readTable, type TableContent } from "../src/read/csv.js";
import { decodeChunks, decodeText } from "../src/read/text.js";

const read = (text: string | Uint8Array, exact = false) => [...table(text, exact).rows];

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
])("reads %j", (text, cell) => expect(read(text).map(({ cells }) => cells[1])).toEqual([cell]));

it("takes an inch mark in a row that has a cell of two lines", () => {
  expect(read('a,b\n5" screen,"x\ny"\n')).toEqual([{ line: 2, cells: ['5" screen', "x\ny"] }]);
});

it.each(['""', 'x""'])("refuses a row past the limit that is all %s", (unit) => {
  expect(() => read(`a,b\n1,"${unit.repeat(5e6)}`)).toThrow("t.csv:2: this row is longer than 8 MiB");
});

it("gives back every character of quoted cells when asked to", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'x", ;\n\ré') }).map((text) => `${text}.`);
  const property = fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
    const lines = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(","));
    expect(read(["a,b", ...lines].join("\r\n"), true).map(({ cells }) => cells)).toEqual(rows);
  });
  fc.assert(property, { seed: 12 });
});

it("gives the cells that csv-parse gives, and fails where it finds a quote left open", () => {
  const layout = { record_delimiter: ["\r\n", "\n", "\r"], relax_quotes: true, relax_column_count: true };
  const cell = fc.constantFrom("", "x", " é ", '""', '"x"', '"x,""y"', '"x\r\ny"', '"x" y', 'x "y"');
  const row = fc.tuple(fc.array(cell), fc.constantFrom("\n", "\r\n", "\r")).map(([cells, end]) => cells.join() + end);
  const property = fc.property(fc.array(row), fc.constantFrom("", "x", '"x"', 'x,"open'), (rows, end) => {
    const text = `a,b\n${rows.join("")}${end}`;
    let expected: string[][];
    try {
      expected = parse(text, layout).filter((cells) => cells.join("").trim() !== "");
    } catch {
      expect(() => read(text, true)).toThrow("never closed");
      return;
    }
    expect(read(text, true).map(({ cells }) => cells)).toEqual(expected.slice(1));
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});

it.each([
  ["UTF-8", Buffer.from("Café €")],
  ["UTF-8 with a mark", Buffer.from("\ufeffCafé €")],
  ["UTF-16", Buffer.from("\ufeffCafé €", "utf16le")],
  ["UTF-16 without a mark", Buffer.from("Café €", "utf16le").swap16()],
  ["Windows-1252", Buffer.from("Caf\xe9 \x80", "latin1")],
])("decodes %s", (name, bytes) => {
  expect([...decodeChunks([bytes], "t.csv")]).toEqual(["Café €"]);
  expect(decodeText(bytes)).toBe(name === "Windows-1252" ? "Caf\ufffd \ufffd" : "Café €");
});

const table = (content: TableContent, exact = false) =>
  readTable(content, "t.csv", ([first]) => first === "a", { exact })!;
const numbers = (text: string, max?: number) => {
  const { rows, parseNumber } = table(text);
  return Array.from(rows, ({ cells }) => parseNumber(cells[1]!, max));
};

it.each([
  ["a,b\nx,1.010\nx,n/a", [1.01, undefined]],
  ["a;b\nx;1.010\nx;0.9", [1.01, 0.9]],
  ["a;b\nx;1,010\nx;0,9", [1.01, 0.9]],
  ["a;b\nx;0.125\nx;1234,567\nx;1e3", [0.125, 1234.567, 1000]],
])("reads the numbers of %j", (text, expected) => expect(numbers(text)).toEqual(expected));

it.each(["a;b\nx;1.010\nx;0,9", "a;b\n0,9;1.010", "a;b\nx;1.010", 'a,b\n"0,9",1.010', 'a,b\nx,"1,010"'])(
  "refuses the number that may be thousands in %j",
  (text) => expect(() => numbers(text)).toThrow(/"1[.,]010" is ambiguous.*: write 1010, or 1[.,]0100 if you mean 1.01/),
);

it("takes 1.000 for one where a thousand cannot be meant", () => expect(numbers("a;b\n0,9;1.000", 1)).toEqual([1]));

it("refuses 1.010 when a decimal comma turns up much later", () => {
  expect(() => numbers(`a\tb\nx\t1.010\n${`${"x".repeat(999)}\t1\n`.repeat(600)}x\t0,9`)).toThrow(
    '"1.010" is ambiguous',
  );
});

it.each(["\n", "\r\n", "\r"])("reads rows that span chunks and lines, with %j", (end) => {
  const cells = Array.from({ length: 900 }, (_, at) => [String(at), `é "${at}"${end}`.repeat(90)]);
  const bytes = Buffer.from(
    `a,b${end}${cells.map(([id, text]) => `${id},"${text!.replaceAll('"', '""')}"`).join(end)}`,
  );
  const chunks = Array.from({ length: bytes.length / 4099 + 1 }, (_, at) => bytes.subarray(at * 4099, (at + 1) * 4099));
  expect([...table(chunks, true).rows]).toEqual(cells.map((row, at) => ({ line: 2 + at * 91, cells: row })));
});

it("reads no further than the rows that are asked for", () => {
  function* endless() {
    for (yield Buffer.from("a,b\n"); ;) yield Buffer.from(`1,${"x".repeat(999)}\n`);
  }
  const [first] = table(endless()).rows;
  expect(first?.line).toBe(2);
});

it("finds Windows-1252 after a chunk of ASCII, and refuses it after UTF-8", () => {
  const late = Buffer.from("\xe9,\x80\n", "latin1");
  expect([...table([Buffer.from("a,b\n"), late]).rows][0]?.cells).toEqual(["é", "€"]);
  expect(() => table([Buffer.from("a,é\n"), late])).toThrow("t.csv mixes UTF-8 with another encoding");
});

it.each([
  ['Title\na, b\n1, "x, y"\n2,  z\n3,w', ["x, y", " z", "w"]],
  ["a,b\n1, x", [" x"]],
])("keeps every character of %j, but for a space that the header has too", (text, cells) => {
  expect(read(text, true).map((row) => row.cells[1])).toEqual(cells);
});
