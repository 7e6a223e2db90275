// Lists each value that a package exports although no doc shows it and no other package imports it. knip cannot, as it
// takes all that an entry exports for used. Build first.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publicPackages, root, umbrellaFolder } from "@crossfoot/launcher/workspace";
import { listEntries } from "./entries.js";

/** A record's schema and its kind are public as such. */
const ALWAYS_PUBLIC = /(Schema|Kind)$/;
const CODE_IN_MARKDOWN = /```[^]*?```|`[^`]+`/g;

function readFolder(folder: string, ending: RegExp): string {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => ending.test(name));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

/** What `source` takes from a package: by name, now or later, or through a namespace. */
function findImports(source: string, name: string): string[] {
  const named = String.raw`\{[^{}]*\}(?= (?:from|= await import\() ?"${name}["/])`;
  const later = String.raw`import\("${name}[^"]*"\)\.then\(\(\{[^{}]*\}`;
  const namespaces = Array.from(
    source.matchAll(new RegExp(String.raw`import \* as (\w+) from "${name}`, "g")),
    ([, one]) => one,
  );
  const members = String.raw`\b(?:${[...namespaces, "crossfoot"].join("|")})\.\w+`;
  return source.match(new RegExp(`${named}|${later}|${members}`, "g")) ?? [];
}

const folders = publicPackages().map(({ folder }) => folder);
const readmes = [root, ...folders].map((folder) => readFileSync(join(folder, "README.md"), "utf8"));
const docs = [...readmes, readFolder(join(root, "docs"), /\.md$/)].join("\n");
const shown = [...(docs.match(CODE_IN_MARKDOWN) ?? []), readFolder(join(root, "examples"), /\.m?[jt]s$/)];

for (const one of publicPackages().filter(({ folder }) => folder !== umbrellaFolder)) {
  const others = [...folders, join(root, "packages/web")].filter((folder) => folder !== one.folder);
  const importers = [...others.map((folder) => join(folder, "src")), join(root, "packages/web/scripts")];
  const source = importers.map((folder) => readFolder(folder, /\.ts$/)).join("\n");
  const wanted = new Set([...shown, ...findImports(source, one.manifest.name)].join(" ").match(/\w+/g));
  for (const { specifier, code } of listEntries(one)) {
    const exported = Object.keys((await import(pathToFileURL(code).href)) as object);
    const unused = exported.filter((name) => !wanted.has(name) && !ALWAYS_PUBLIC.test(name));
    if (unused.length === 0) continue;
    console.error(`${specifier} exports what no doc shows and no package imports: ${unused.join(", ")}`);
    process.exitCode = 1;
  }
}
