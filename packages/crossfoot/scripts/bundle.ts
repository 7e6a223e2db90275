// Bundles the CLI as CommonJS, which Node starts sooner than ES modules: one file that picks the command, one for each
// later import of groups.ts and check.ts, and one for worker threads. Other people's packages stay
// outside, but for those in `LICENCES`.
import { chmodSync, copyFileSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { groups } from "../src/cli/groups.js";
import { lazyStandards, standardEntries } from "./lazy-standards.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };

/** Small packages that nearly every command loads. Finding one in node_modules takes a tenth of a short run. */
const LICENCES: Record<string, string> = {
  "@exodus/bytes": "LICENSE",
  "@marcbachmann/cel-js": "LICENSE",
  "big.js": "LICENCE.md",
  "csv-parse": "LICENSE",
  "d3-dsv": "LICENSE",
  "lossless-json": "LICENSE.md",
};
const isInlined = (name: string): boolean => name.startsWith("@crossfoot/") || name in LICENCES;

/** The source of each further bundle, by its name. The plugins fill it. */
const laterEntries: Record<string, string> = {};

const siblings: Plugin = {
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\/\w+\/[\w-]+\.js$/ }, ({ path, importer, kind, resolveDir }) => {
      if (kind !== "dynamic-import" || !["groups.ts", "check.ts"].includes(basename(importer))) return undefined;
      const name = path.endsWith("/index.js") ? basename(dirname(path)) : basename(path, ".js");
      laterEntries[name] = join(resolveDir, path);
      return { path: name, namespace: "sibling" };
    });
    // With require, Node need not start its ES module loader.
    bundler.onLoad({ filter: /./, namespace: "sibling" }, ({ path }) => ({
      contents: `const bundle = require("./${path}.cjs"); export const { commands, readProfile } = bundle; export default bundle.default;`,
    }));
    bundler.onLoad({ filter: /worker-file\.ts$/ }, () => ({
      contents: 'export const workerFile = __dirname + "/worker.cjs";',
    }));
  },
};

const options = {
  outdir: "dist/bin",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  define: { CROSSFOOT_VERSION: JSON.stringify(manifest.version) },
  plugins: [siblings],
  external: ["*.cjs", ...Object.keys(manifest.dependencies).filter((name) => !isInlined(name))],
  logLevel: "warning",
} satisfies BuildOptions;

rmSync(options.outdir, { recursive: true, force: true });
await build({ ...options, entryPoints: { crossfoot: "src/cli/launch.ts", main: "src/cli/main.ts" } });
// Short names start sooner. The other commands keep theirs, for the stack traces of bug reports.
// Few checks meet a rule on tool calls, and all would have to compile its engine.
const forCheck = { ...options, minifyIdentifiers: true, external: [...options.external, "@marcbachmann/cel-js"] };
const standards: Record<string, string> = {};
await build({
  ...forCheck,
  entryPoints: { check: "src/cli/general/check.ts", worker: "src/node/worker.ts" },
  plugins: [siblings, lazyStandards(standards, ["id"])],
});
// A standard's own commands have no use for the other three. The rest need all four, and hold them.
const entriesWhere = (test: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(Object.entries(laterEntries).filter(([name]) => name !== "check" && test(name)));
const isGroup = (name: string): boolean => Object.hasOwn(groups, name);
await Promise.all([
  build({ ...forCheck, entryPoints: standards, plugins: [standardEntries] }),
  build({
    ...options,
    entryPoints: entriesWhere(isGroup),
    plugins: [siblings, lazyStandards({}, ["id", "severity", "basis", "citation"])],
  }),
  build({ ...options, entryPoints: entriesWhere((name) => !isGroup(name)) }),
]);
for (const [name, file] of Object.entries(LICENCES)) {
  copyFileSync(`node_modules/${name}/${file}`, `dist/bin/${name.replace("@", "").replace("/", "-")}.${file}`);
}
chmodSync("dist/bin/crossfoot.cjs", 0o755);
