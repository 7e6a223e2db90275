// Runs the real `changeset version` on a copy of the manifests.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { publicPackages, readManifest, root } from "@crossfoot/launcher/workspace";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { raiseUmbrella } from "../src/release-levels.js";

const packages = publicPackages();
const names = packages.map(({ manifest }) => manifest.name);
const standards = names.filter((name) => name !== "crossfoot" && name !== "@crossfoot/core");

/** The new versions, when every package stood at `version`. */
async function release(version: string, name: string, bump: string) {
  const copied = [".changeset/config.json", "pnpm-workspace.yaml", "package.json"];
  const cwd = scratchFolder({
    ...Object.fromEntries(copied.map((path) => [path, readFileSync(join(root, path))])),
    ...Object.fromEntries(
      packages.map(({ folder, manifest }) => [
        join(relative(root, folder), "package.json"),
        JSON.stringify({ ...manifest, version, devDependencies: undefined }),
      ]),
    ),
    ".changeset/one.md": `---\n"${name}": ${bump}\n---\n\nA change.\n`,
  });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"), "junction");
  await raiseUmbrella(cwd);
  execFileSync(process.execPath, [join(root, "node_modules/@changesets/cli/bin.js"), "version"], {
    cwd,
    stdio: "pipe",
  });
  const after = packages.map(({ folder }) => readManifest(join(cwd, relative(root, folder))));
  return Object.fromEntries(after.filter((one) => one.version !== version).map((one) => [one.name, one.version]));
}

it.each(standards)("a patch of %s releases it and the umbrella, whose CLI inlines it", async (name) => {
  expect(await release("1.2.3", name, "patch")).toEqual({ [name]: "1.2.4", crossfoot: "1.2.4" });
});

it("a breaking change to one standard is one to the umbrella, and leaves core and the other standards alone", async () => {
  expect(await release("1.2.3", standards[0]!, "major")).toEqual({ [standards[0]!]: "2.0.0", crossfoot: "2.0.0" });
  expect(await release("1.2.3", standards[0]!, "minor")).toEqual({ [standards[0]!]: "1.3.0", crossfoot: "1.3.0" });
});

it("core takes the standards along only when it leaves their range", async () => {
  expect(await release("0.3.0", "@crossfoot/core", "patch")).toEqual({
    "@crossfoot/core": "0.3.1",
    crossfoot: "0.3.1",
  });
  expect(Object.keys(await release("0.3.0", "@crossfoot/core", "minor"))).toEqual(names);
});

it("a release of the umbrella releases nothing else", async () => {
  expect(await release("1.2.3", "crossfoot", "minor")).toEqual({ crossfoot: "1.3.0" });
});
