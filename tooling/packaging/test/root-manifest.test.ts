import { realpathSync } from "node:fs";
import { join } from "node:path";
import { readManifest, root, umbrellaFolder } from "@crossfoot/launcher/workspace";
import { expect, it } from "vitest";
import { rootManifest } from "../src/root-manifest.js";

it("the root's package.json is in step with the public packages", () => {
  expect(readManifest(root), "run `npm run sync`").toEqual(rootManifest());
});

it("the root has only ranges that npm can install", () => {
  const { dependencies, devDependencies } = readManifest(root);
  expect(Object.values({ ...dependencies, ...devDependencies }).filter((range) => range.includes(":"))).toEqual([]);
});

it("within the workspace, the name that the root shares means the umbrella", () => {
  expect(realpathSync(join(import.meta.dirname, "../node_modules/crossfoot"))).toBe(umbrellaFolder);
});
