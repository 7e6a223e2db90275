import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { publicPackages, readManifest, root, umbrellaFolder } from "@crossfoot/launcher/workspace";
import { beforeAll, describe, expect, it } from "vitest";
import { listEntries } from "../../src/entries.js";
import { schemaFiles } from "../../src/schema-files.js";
import { importAll, itGivesTheUmbrella, runReadme, listSpecifiers, typeCheck } from "./expectations.js";
import { folder, freshClone, projectWith, succeed } from "./user.js";

const CORE = "@crossfoot/core";
const packages = publicPackages().map((one) => ({ ...one, name: one.manifest.name }));
const tarballs = new Map<string, string>();
let clone: string;

beforeAll(async () => {
  clone = await freshClone();
  const printed = await succeed(join(clone, "docs"), ["npm", "run", "-s", "tarballs", "--", "../../my tarballs"]);
  const paths = printed.trim().split("\n");
  packages.forEach(({ name }, index) => tarballs.set(name, paths[index]!));
});

it("packs the public packages and no other, relative to the caller, and leaves the clone clean", async () => {
  const names = [...tarballs.values()].map((path) => basename(path));
  expect(readdirSync(join(clone, "../my tarballs")).sort()).toEqual(names.sort());
  expect(await succeed(clone, ["git", "status", "--porcelain"])).toBe("");
});

it.each(packages)("$name passes publint and are-the-types-wrong", async ({ name }) => {
  const tool = (command: string) => join(import.meta.dirname, "../../node_modules/.bin", command);
  await succeed(clone, [tool("publint"), "run", tarballs.get(name)!, "--strict"]);
  await succeed(clone, [tool("attw"), tarballs.get(name)!, "--profile", "esm-only", "--no-definitely-typed"]);
});

function expectPapers(installed: string): void {
  for (const name of ["LICENSE", "NOTICE"]) {
    expect(readFileSync(join(installed, name), "utf8")).toBe(readFileSync(join(root, name), "utf8"));
  }
  expect(readManifest(installed)).toMatchObject({ license: "Apache-2.0", engines: { node: ">=20.19" } });
}

describe.each(packages.filter((one) => one.folder !== umbrellaFolder))("$name, with core alone", (one) => {
  const wanted = [...new Set([CORE, one.name])];
  let project: string;
  let installed: string;
  beforeAll(async () => {
    project = await projectWith(
      basename(one.folder),
      wanted.map((name) => tarballs.get(name)!),
    );
    installed = join(project, "node_modules", one.name);
  });

  it("brings no other standard and nothing that only the CLI needs", () => {
    const has = (name: string) => existsSync(join(project, "node_modules", name));
    expect(
      packages
        .map(({ name }) => name)
        .filter(has)
        .sort(),
    ).toEqual(wanted.toSorted());
    const libraries = packages.filter((one) => one.folder !== umbrellaFolder);
    const ofCli = Object.keys(readManifest(umbrellaFolder).dependencies!).filter(
      (name) => !libraries.some(({ manifest }) => manifest.name === name || manifest.dependencies?.[name]),
    );
    expect(ofCli).not.toEqual([]);
    expect(ofCli.filter(has)).toEqual([]);
  });

  it("has its licence and its schemas", async () => {
    expectPapers(installed);
    const { standard } = await import(listEntries(one)[0]!.code);
    const schemas = one.name === CORE ? [] : readdirSync(join(installed, "schemas"));
    expect(schemas.sort()).toEqual([...schemaFiles(standard?.kinds ?? []).keys()].sort());
  });

  it("loads every entry", async () => {
    for (const names of await importAll(project, listSpecifiers(one))) expect(names).not.toEqual([]);
  });

  it("has types that need nothing of Node's", () => typeCheck(project, [one.name]));

  it("runs its README's example", () => runReadme(project, installed));
});

describe("all together", () => {
  let project: string;
  beforeAll(async () => {
    project = await projectWith("all", [...tarballs.values()]);
  });

  itGivesTheUmbrella(() => project);

  it("has its licence, and runs its README's example", async () => {
    expectPapers(join(project, "node_modules/crossfoot"));
    await runReadme(project, join(project, "node_modules/crossfoot"));
  });
});

describe("with pnpm, by the recipe in the docs", () => {
  let project: string;
  beforeAll(async () => {
    const [, recipe] = /^### With pnpm\n[^]*?^```sh\n([^]*?)^```/m.exec(
      readFileSync(join(root, "docs/install.md"), "utf8"),
    )!;
    const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const setUp = `pnpm() { npx --yes ${packageManager} "$@"; }\nDIR="../my tarballs"`;
    project = folder("pnpm", { "package.json": '{ "private": true, "type": "module" }' });
    await succeed(project, ["sh", "-ec", `${setUp}\n${recipe}`]);
  });

  itGivesTheUmbrella(() => project);
});
