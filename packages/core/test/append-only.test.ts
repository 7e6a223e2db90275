import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { appendLines, readAppendOnly } from "../src/node/run/append-only.js";

async function append(
  before: string,
  lines: Iterable<string | Uint8Array>,
  path = join(scratchFolder({ a: before }), "a"),
) {
  appendLines(path, await readAppendOnly(path, () => undefined), lines);
  return readFileSync(path, "utf8");
}

it("adds text and bytes in their order, after a last line that lacks its end", async () => {
  expect(await append("{}", ["[1]", Buffer.from("[2]\n[3]\n"), "[4]"])).toBe("{}\n[1]\n[2]\n[3]\n[4]\n");
});

it("drops a line that was cut short, even inside a string with a brace", async () => {
  expect(await append('{}\n{"a":["}\\"}', ["[1]"])).toBe("{}\n[1]\n");
});

it("adds nothing if the lines fail to come", async () => {
  const path = join(scratchFolder({ a: "{}\n" }), "a");
  function* failing() {
    yield Buffer.from("[1]\n");
    throw new Error("no more");
  }
  await expect(append("", failing(), path)).rejects.toThrow("no more");
  expect(readFileSync(path, "utf8")).toBe("{}\n");
});
