// Bundles the CLI as CommonJS, which Node starts sooner than ES modules: one file that picks the command, one for each
// command, so that none compiles another's code, and one for worker threads. Other people's packages stay outside, but
// for those in `INLINED`.
import { chmodSync, copyFileSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { loadAllCommands } from "../dist/cli/groups.js";
import { lazyStandards, standardEntries } from "./lazy-standards.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };

/** Small packages that many commands load. Finding one in node_modules takes a tenth of a short run. */
const INLINED = ["@exodus/bytes", "@marcbachmann/cel-js", "big.js", "d3-dsv", "p-limit"];
/** Large packages that a command imports, although most of its runs call nothing in them. */
const LOADED_WHEN_USED = /^(@noble\/|jose\/|re2js$)/;

/** The source of each further bundle, by its name, such as `leak-measure`. The plugin fills it. */
const laterEntries: Record<string, string> = {};

/** Gives each `import()` of these files a bundle of its own. With `require`, Node need not start its ES module loader. */
const siblings: Plugin = {
  name: "siblings",
  setup(bundler) {
    bundler.onLoad({ filter: /src.(cli.(groups|\w+.index|general.check)|tool-rules)\.ts$/ }, ({ path }) => {
      const contents = readFileSync(path, "utf8").replace(/\bimport\("(.+?)"\)/g, (_, imported: string) => {
        const source = imported.startsWith(".") ? join(dirname(path), imported) : imported;
        const name = `${basename(dirname(source))}-${basename(source, ".js")}`.replace("general-", "");
        laterEntries[name] = source;
        return `Promise.resolve(require("./${name}.cjs"))`;
      });
      return { contents, loader: "ts" };
    });
    bundler.onLoad({ filter: /worker-file\.ts$/ }, () => ({
      contents: 'export const findWorkerFile = () => __dirname + "/worker.cjs";',
    }));
  },
};

/** Stands in for a package with a getter for each of its exports. */
const lazyPackages: Plugin = {
  name: "lazy-packages",
  setup(bundler) {
    bundler.onResolve({ filter: LOADED_WHEN_USED }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "lazy" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const names = Object.keys((await import(path)) as object);
      const getters = names.map((name) => `get ${name}() { return (loaded ??= require("${path}")).${name}; }`);
      return { contents: `let loaded; module.exports = { ${getters.join()} };` };
    });
  },
};

Object.assign(globalThis, { CROSSFOOT_VERSION: manifest.version });
const summaries = Object.fromEntries((await loadAllCommands()).map(({ name, command }) => [name, command.summary]));

const outside = Object.keys(manifest.dependencies).filter((name) => !name.startsWith("@crossfoot/"));
const plugins = [siblings, lazyPackages];
const options = {
  outdir: "dist/bin",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  define: { CROSSFOOT_VERSION: JSON.stringify(manifest.version), CROSSFOOT_SUMMARIES: JSON.stringify(summaries) },
  plugins,
  external: ["*.cjs", ...outside.filter((name) => !INLINED.includes(name))],
  logLevel: "warning",
} satisfies BuildOptions;

rmSync(options.outdir, { recursive: true, force: true });
await build({ ...options, entryPoints: { crossfoot: "src/cli/launch.ts", main: "src/cli/main.ts" } });
// Short names start sooner. The other commands keep theirs, for the stack traces of bug reports.
const forCheck = { ...options, minifyIdentifiers: true };
const standards: Record<string, string> = {};
await build({
  ...forCheck,
  entryPoints: { check: "src/cli/general/check.ts", worker: "src/node/worker.ts" },
  plugins: [...plugins, lazyStandards(standards, ["id"])],
});
// These need all four standards, and hold them. The others load a standard when they need it.
const { verify, mcp, rules, explain, ...others } = laterEntries;
delete others.check;
await Promise.all([
  build({ ...forCheck, entryPoints: standards, plugins: [standardEntries] }),
  build({ ...options, entryPoints: { verify, mcp, rules, explain } }),
  build({
    ...options,
    entryPoints: others,
    plugins: [...plugins, lazyStandards({}, ["id", "severity", "basis", "citation"])],
  }),
]);

// p-limit brings its queue along.
const queue = join(realpathSync("node_modules/p-limit"), "../yocto-queue");
for (const folder of [...INLINED.map((name) => `node_modules/${name}`), queue]) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
  copyFileSync(join(folder, file), `dist/bin/${basename(folder)}.${file}`);
}
chmodSync("dist/bin/crossfoot.cjs", 0o755);
