import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { borrowPieces } from "../src/node/index.js";

const lineOf = (length: number, index: number) => `${JSON.stringify({ index, text: "é".repeat(length) })}\n`;
const short = Array.from({ length: 3000 }, (_, index) => lineOf(index % 200, index)).join("");

it.each([
  ["short lines", short + short],
  ["lines longer than a chunk", short + lineOf(90_000, 1) + lineOf(400_000, 2) + short],
  ["one document", `[\n${short.replaceAll("\n", ",\n")}{}\n]`],
])("borrowed pieces of %s add up to the file", (_, text) => {
  const path = join(scratchFolder({ file: text }), "file");
  const parts = Array.from(borrowPieces(path), ({ bytes }) => Buffer.from(bytes).toString());
  expect(parts.join("") === text).toBe(true);
});
