import { realpathSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { apiReport, programOf } from "../src/api/report.js";

const INDEX = 'export { add, Tally, type Clerk } from "./add.js";';
const ADD = `
import type { Options } from "./options.js";
/** Adds. */
export declare function add(parts: number[], options?: Options): number;
export declare class Tally { private count; total(): number; }
export declare class Clerk {}
export declare const internal: string;`;
const OPTIONS = 'type Mode = "up" | "down";\nexport interface Options { mode: Mode }\nexport {};';

function reportAfter(from = "", to = ""): string {
  const sources = { "dist/index.d.ts": INDEX, "dist/add.d.ts": ADD, "dist/options.d.ts": OPTIONS };
  const changed = Object.entries(sources).map(([name, text]) => [name, text.replace(from, to)]);
  expect(Object.values(sources).join()).toContain(from);
  const folder = realpathSync(scratchFolder(Object.fromEntries(changed)));
  const entries = [{ specifier: "toy", code: "", types: join(folder, "dist/index.d.ts") }];
  return apiReport(programOf(entries), folder, entries);
}

it.each([
  ["a parameter", "parts: number[]", "parts: bigint[]"],
  ["a type that is reached but not exported", '"up" | "down"', '"up"'],
  ["a new export", "{ add,", "{ internal, add,"],
  ["a lost export", "{ add,", "{"],
  ["a new name", "{ add,", "{ add as sum,"],
  ["a class that becomes a type", " Tally,", " type Tally,"],
])("changes with %s", (_, from, to) => {
  expect(reportAfter(from, to)).not.toBe(reportAfter());
});

it.each([
  ["a comment", "Adds.", "Sums."],
  ["an internal", "internal: string", "internal: number"],
  ["a private member", "private count", "private parts"],
  ["the order of exports", "add, Tally", "Tally, add"],
])("stays the same with %s", (_, from, to) => {
  expect(reportAfter(from, to)).toBe(reportAfter());
});
