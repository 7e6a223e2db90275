import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Package, publicPackages, readManifest, root, umbrellaFolder } from "@crossfoot/launcher/workspace";
import { kinds } from "crossfoot";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { listEntries } from "../../src/entries.js";
import { schemaFiles } from "../../src/schema-files.js";
import { examples } from "../examples.js";
import { run, succeed } from "./user.js";

export const listSpecifiers = (one: Package) => listEntries(one).map(({ specifier }) => specifier);
const isForNode = (specifier: string) => /\/(node|mcp)(\/|$)/.test(specifier);

/** Each entry of core and of the standards, beside the name that the umbrella gives it. */
async function listUmbrellaSubpaths(): Promise<{ specifier: string; names: string[] }[]> {
  const siblings = publicPackages().filter(({ folder }) => folder !== umbrellaFolder);
  const subpaths = [];
  for (const one of siblings) {
    const entries = listEntries(one);
    const prefix = (await import(entries[0]!.code)).standard?.id ?? "core";
    for (const { specifier, code } of entries) {
      const names = Object.keys(await import(code));
      subpaths.push({ specifier: specifier.replace(one.manifest.name, `crossfoot/${prefix}`), names });
    }
  }
  return subpaths;
}

async function runModule(project: string, source: string): Promise<string> {
  writeFileSync(join(project, "main.js"), source);
  return succeed(project, ["node", "--disallow-code-generation-from-strings", "main.js"]);
}

/** The names that each module exports. */
export async function importAll(project: string, specifiers: string[]): Promise<string[][]> {
  const names = specifiers.map((specifier) => `Object.keys(await import("${specifier}"))`);
  return JSON.parse(await runModule(project, `console.log(JSON.stringify([${names.join()}]));`));
}

/** With `skipLibCheck` off, and without Node's types unless one of the entries is for Node. */
export async function typeCheck(project: string, specifiers: string[], source = ""): Promise<void> {
  const imports = specifiers.map((specifier, index) => `export * as entry${index} from "${specifier}";\n`);
  const node = specifiers.some(isForNode) && { types: ["node"], typeRoots: [join(root, "node_modules/@types")] };
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", lib: ["es2023"], types: [], ...node };
  writeFileSync(join(project, "types.ts"), imports.join("") + source);
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["types.ts"] }));
  await succeed(project, ["node", join(root, "node_modules/typescript/bin/tsc"), "--noEmit", "--skipDefaultLibCheck"]);
}

export async function runReadme(project: string, installed: string): Promise<void> {
  const blocks = [...readFileSync(join(installed, "README.md"), "utf8").matchAll(/^```js\n([\s\S]*?)^```/gm)];
  expect(blocks.length).toBeGreaterThan(0);
  for (const [, example] of blocks) await runModule(project, example!);
}

const NARROWING = `
import { check } from "crossfoot";
const result = check({});
if (result.ok && result.kind === "leak-report") {
  result.value.results.rate.toFixed();
  // @ts-expect-error: this would pass if the types had decayed to any
  result.value.results.rate.toUpperCase();
}`;

/** What the umbrella promises, however it was installed. */
export function itGivesTheUmbrella(project: () => string): void {
  const crossfoot = (...args: string[]) => run(project(), ["node_modules/.bin/crossfoot", ...args]);
  const umbrella = { folder: umbrellaFolder, manifest: readManifest(umbrellaFolder) };

  it("gives the executable", async () => {
    expect((await crossfoot("--version")).stdout).toContain(umbrella.manifest.version);
    for (const { name } of examples) {
      const statuses = ["right", "wrong"].map((file) =>
        crossfoot("check", join(root, "examples", name, `${file}.json`)),
      );
      expect(await Promise.all(statuses)).toMatchObject([{ status: 0 }, { status: 1 }]);
      // Each group of commands is a bundle of its own.
      expect(await crossfoot(name, "--help")).toMatchObject({ status: 0, stderr: "" });
    }
  });

  it("writes an example whose steps run as printed", async () => {
    writeFileSync(join(project(), "index.js"), "");
    const printed = await succeed(project(), ["npx", "--no", "--", "crossfoot", "init", "leak"]);
    const steps = printed.split("\n").filter((line) => line.startsWith("  "));
    expect(await succeed(project(), ["sh", "-ec", steps.join("\n")])).toMatch(/^Verified/m);
  });

  it("checks on threads, and reads globs and YAML", async () => {
    const { right } = examples.find(({ name }) => name === "aap")!;
    writeFileSync(join(project(), "many.jsonl"), `${JSON.stringify(right)}\n`.repeat(60_000));
    writeFileSync(join(project(), "one.yaml"), `# a comment\n${JSON.stringify(right)}`);
    const { stdout } = await crossfoot(..."check many.jsonl one*.yaml --ignore old --jobs 2 --format json".split(" "));
    expect(JSON.parse(stdout).summary).toMatchObject({ records: 60_001, errors: 0 });
  });

  it("gives the import, every subpath and the schemas", async () => {
    const subpaths = await listUmbrellaSubpaths();
    const found = await importAll(
      project(),
      subpaths.map(({ specifier }) => specifier),
    );
    expect(found.map((names) => names.sort())).toEqual(subpaths.map(({ names }) => names.sort()));
    expect((await importAll(project(), listSpecifiers(umbrella)))[0]).toContain("check");
    const files = schemaFiles(kinds);
    const script = `console.log(JSON.stringify([${[...files.keys()].map((name) => `require("crossfoot/schemas/${name}")`)}]))`;
    expect(JSON.parse(await succeed(project(), ["node", "--input-type=commonjs", "-e", script]))).toEqual([
      ...files.values(),
    ]);
  });

  it("bundles one standard at the cost of that standard's own package", async () => {
    const measure = async (contents: string, resolveDir: string) => {
      const options = { stdin: { contents, resolveDir }, bundle: true, minify: true, format: "esm" } as const;
      return (await build({ ...options, write: false })).outputFiles[0]!.contents.length;
    };
    const alone = await measure('export * as fidelity from "@crossfoot/fidelity"', umbrellaFolder);
    const through = await measure('import { fidelity } from "crossfoot"; console.log(fidelity)', project());
    expect(through / alone).toBeLessThan(1.02);
  });

  it("gives the types", async () => {
    await typeCheck(project(), [], NARROWING);
    await typeCheck(project(), [
      ...listSpecifiers(umbrella),
      ...(await listUmbrellaSubpaths()).map((one) => one.specifier),
    ]);
  });
}
