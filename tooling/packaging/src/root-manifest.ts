import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Manifest, publicPackages, readManifest, root, umbrellaFolder } from "@crossfoot/launcher/workspace";
import { parse } from "yaml";

const UMBRELLA = "packages/crossfoot/";

type Ranges = Record<string, string>;

/**
 * The root's package.json as it should be. An install from git gets the root, so it must offer what the umbrella does,
 * depend on all that the public packages do, and use no range that only pnpm understands.
 */
export function rootManifest(): Manifest {
  const { catalog } = parse(readFileSync(join(root, "pnpm-workspace.yaml"), "utf8")) as { catalog: Ranges };
  const current = readManifest(root);
  const { version, bin, exports, files } = readManifest(umbrellaFolder);
  const dependencies = publicPackages()
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([, range]) => !range.startsWith("workspace:"));
  const plain = (entries: [string, string][]): Ranges =>
    Object.fromEntries(
      entries
        .map(([name, range]): [string, string] => [name, catalog[name] ?? range])
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  const shipped = files.map((file) => file.replace(/^!?/, `$&${UMBRELLA}`));
  return {
    ...current,
    version,
    ...fromRoot({ main: "./dist/index.js", types: "./dist/index.d.ts", bin }),
    exports: { ...fromRoot(exports), "./package.json": "./package.json" },
    files: [...shipped, "packages/node_modules", "NOTICE"],
    dependencies: plain(dependencies),
    devDependencies: plain(Object.entries(current.devDependencies ?? {})),
  };
}

/** The umbrella's paths as the root sees them. */
function fromRoot<T>(fields: T): T {
  const move = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace("./", `./${UMBRELLA}`) : value;
  return JSON.parse(JSON.stringify(fields, move)) as T;
}

// `npm run sync`
if (process.argv[1] === import.meta.filename) {
  writeFileSync(join(root, "package.json"), `${JSON.stringify(rootManifest(), null, 2)}\n`);
}
