import readChangesets from "@changesets/read";
import { root } from "@crossfoot/launcher/workspace";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { umbrellaShortfalls } from "../src/release-levels.js";

it("the pending changesets give the umbrella as much as any package that it re-exports", async () => {
  expect(umbrellaShortfalls(await readChangesets(root))).toEqual([]);
});

it.each([
  ["major", undefined, 1],
  ["major", "minor", 1],
  ["major", "major", 0],
  ["minor", "patch", 1],
  ["patch", undefined, 0],
])("a standard's %s release with the umbrella's %s has %i shortfalls", async (standard, umbrella, count) => {
  const changeset = (name: string, level: string) => `---\n"${name}": ${level}\n---\n\nA change.\n`;
  const folder = scratchFolder({
    ".changeset/one.md": changeset("@crossfoot/fidelity", standard),
    ...(umbrella && { ".changeset/two.md": changeset("crossfoot", umbrella) }),
  });
  expect(umbrellaShortfalls(await readChangesets(folder))).toHaveLength(count);
});
