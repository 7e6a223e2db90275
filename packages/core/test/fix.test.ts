import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { fixFile, refuseToOverwrite } from "../src/node/index.js";
import { fixText } from "../src/read/index.js";
import { tally } from "./toy.js";

const options = { kinds: [tally] };
const line = (total: string) => `{"tally_id":"é😀",  "parts":[1.0,2E0],"total" : ${total}}`;

it.each([
  ["JSON", (total: string) => Buffer.from(`${line(total)}\n`)],
  ["an array with a mark", (total: string) => Buffer.from(`\ufeff[\r\n\t${line(total)},${line(total)}]`)],
  ["YAML", (total: string) => Buffer.from(`# note\r\ntally_id: 'é'\r\nparts: [1, 2]\r\ntotal: ${total} # sum\r\n`)],
  [
    "UTF-16BE lines",
    (total: string) => Buffer.from(`\ufeff${`${line(total)}\r\n\r\n`.repeat(9000)}`, "utf16le").swap16(),
  ],
  ["joined files", (total: string) => Buffer.from(`\ufeff${line(total)}\n\ufeff${line(total)}`)],
  [
    "lines around broken bytes",
    (total: string) =>
      Buffer.concat([Buffer.from(`${line(total)}\n`), Buffer.from([0xe9, 10]), Buffer.from(line(total))]),
  ],
])("changes nothing but the figure in %s", async (_, make) => {
  const folder = scratchFolder({ a: make("40.50") });
  expect(await fixFile(join(folder, "a"), options)).toBeGreaterThan(0);
  expect(readFileSync(join(folder, "a")).equals(make("3"))).toBe(true);
  expect(readdirSync(folder)).toEqual(["a"]);
});

it("keeps the mode and a symbolic link, and leaves a right file untouched", async () => {
  const folder = scratchFolder({ a: line("4") });
  const [file, link] = [join(folder, "a"), join(folder, "link")];
  chmodSync(file, 0o660);
  symlinkSync(file, link);
  expect(await fixFile(link, options)).toBe(1);
  const { mode, ino } = statSync(file);
  expect([mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([0o660, true]);
  expect(await fixFile(file, options)).toBe(0);
  expect(statSync(file).ino).toBe(ino);
  expect(() => refuseToOverwrite(link, [file])).toThrow("would replace the input");
});

it.each([
  ["a duplicate key", '{"tally_id":"a","parts":[1],"parts":[2],"total":1}'],
  ["an anchor", "tally_id: a\ntotal: &n 4\nparts: [1, *n]\n"],
  ["an alias", "tally_id: a\nparts: [1, &n 4]\ntotal: *n\n"],
])("leaves alone a figure that %s makes unsure", async (_, text) => {
  expect(await fixText(text, options)).toEqual({ content: text, fixed: [] });
});

it("fixes a text and keeps its byte order mark", async () => {
  expect((await fixText(`\ufeff${line("4")}`, options)).content).toBe(`\ufeff${line("3")}`);
});

it("mends only the findings that are picked", async () => {
  const { content } = await fixText(`${line("4")}\n${line("5")}\n`, { ...options, only: (one) => one.line === 2 });
  expect(content).toBe(`${line("4")}\n${line("3")}\n`);
});
