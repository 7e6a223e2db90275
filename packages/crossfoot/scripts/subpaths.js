// Gives the umbrella every entry of core and of the standards: `crossfoot/aap/node` is `@crossfoot/aap-verification/node`.
// They are read from the manifests at each build, and the "./*" export serves them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, posix } from "node:path";

const FOLDER = "dist/subpaths";
const NAMESPACE = /^export \* as (\w+) from "(@crossfoot\/[\w-]+)";$/gm;

const namespaces = [...readFileSync("src/index.ts", "utf8").matchAll(NAMESPACE)].map((match) => match.slice(1));

rmSync(FOLDER, { recursive: true, force: true });
for (const [prefix, name] of [["core", "@crossfoot/core"], ...namespaces]) {
  const { exports } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  for (const subpath of Object.keys(exports).filter((key) => !key.endsWith(".json"))) {
    const path = posix.join(FOLDER, prefix, subpath);
    mkdirSync(dirname(path), { recursive: true });
    for (const extension of [".js", ".d.ts"]) {
      writeFileSync(path + extension, `export * from "${posix.join(name, subpath)}";\n`);
    }
  }
}
