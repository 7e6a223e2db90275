import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { itGivesTheUmbrella } from "./expectations.js";
import { freshClone, projectWith } from "./user.js";

let project: string;
beforeAll(async () => {
  project = await projectWith("from-git", ["--allow-git=root", `git+file://${await freshClone()}`]);
});

itGivesTheUmbrella(() => project);

it("brings the licence and none of our tools", () => {
  const files = readdirSync(join(project, "node_modules/crossfoot")).sort();
  expect(files.filter((name) => name !== "README.md")).toEqual(["LICENSE", "NOTICE", "package.json", "packages"]);
  expect(readdirSync(join(project, "node_modules"))).not.toContain("typescript");
});
