import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { refuseToReplace, withOutputFolder, writeOutput } from "../src/node/index.js";

const wouldOverwrite = expect.objectContaining({ reason: "would-overwrite" });

it("replaces a file with something else only by force", () => {
  const folder = scratchFolder({ "out.txt": "old" });
  const path = join(folder, "out.txt");
  expect(() => writeOutput(path, "new")).toThrow(wouldOverwrite);
  expect(() => refuseToReplace([undefined, path])).toThrow(wouldOverwrite);
  writeOutput(path, ["ol", "d"]);
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["old", ["out.txt"]]);
  refuseToReplace([path], { force: true });
  writeOutput(path, "new", { force: true });
  expect(readFileSync(path, "utf8")).toBe("new");
});

it("takes an empty file, as mktemp leaves one", () => {
  const path = join(scratchFolder({ "out.txt": "" }), "out.txt");
  refuseToReplace([path]);
  writeOutput(path, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});

it("keeps a second run out of a folder, and leaves no lock behind", async () => {
  const folder = join(scratchFolder(), "run");
  await withOutputFolder(folder, async () => {
    await expect(withOutputFolder(folder, async () => "second")).rejects.toMatchObject({ reason: "conflict" });
  });
  expect(readdirSync(folder)).toEqual([]);
});
