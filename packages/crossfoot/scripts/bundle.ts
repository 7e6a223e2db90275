// Bundles the CLI as CommonJS, which Node starts sooner than ES modules: one file that picks the command, one for each
// import of src/cli/groups.ts, and one for worker threads. Other people's packages stay outside, but for big.js.
import { chmodSync, copyFileSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type BuildOptions, type Plugin } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };

/** Every `check` loads big.js, and finding it in node_modules would take a tenth of the run. */
const isInlined = (name: string): boolean => name.startsWith("@crossfoot/") || name === "big.js";

/** The source of each further bundle, by its name. The plugins fill it. */
const laterEntries: Record<string, string> = {};

const siblings: Plugin = {
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/\w+\/[\w-]+\.js$/ }, ({ path, importer, kind, resolveDir }) => {
      if (kind !== "dynamic-import" || basename(importer) !== "groups.ts") return undefined;
      const name = path.endsWith("/index.js") ? basename(dirname(path)) : basename(path, ".js");
      laterEntries[name] = join(resolveDir, path);
      return { path: name, namespace: "sibling" };
    });
    // With require, Node need not start its ES module loader.
    bundler.onLoad({ filter: /./, namespace: "sibling" }, ({ path }) => ({
      contents: `const bundle = require("./${path}.cjs"); export const { commands } = bundle; export default bundle.default;`,
    }));
    bundler.onLoad({ filter: /worker-file\.ts$/ }, () => ({
      contents: 'export const workerFile = __dirname + "/worker.cjs";',
    }));
  },
};

/** Gives a package's generated file a bundle of its own. */
async function setAside(path: string): Promise<{ entry: string; names: string[] }> {
  const entry = `${basename(join(path, "../../.."))}-${basename(path, ".js")}`;
  laterEntries[entry] = path;
  return { entry, names: Object.keys((await import(pathToFileURL(path).href)) as object) };
}

/**
 * The generated checks of shape are half of `check`'s code, and one run needs few of them. So each package's go into a
 * bundle of their own, and a shape here is an empty object that takes the real one as its prototype on first use.
 */
const lazyShapes: Plugin = {
  name: "lazy-shapes",
  setup(bundler) {
    bundler.onLoad({ filter: /dist[\\/]generated[\\/]shapes\.js$/ }, async ({ path }) => {
      const { entry, names } = await setAside(path);
      const contents = `
        function lazy(name) {
          const get = (_, key, shape) => Object.setPrototypeOf(shape, require("./${entry}.cjs")[name])[key];
          return Object.create(new Proxy({}, { get }));
        }
        ${names.map((name) => `export const ${name} = /* @__PURE__ */ lazy("${name}");`).join("\n")}`;
      return { contents };
    });
    bundler.onLoad({ filter: /dist[\\/]generated[\\/]builders\.js$/ }, async ({ path }) => {
      const { entry, names } = await setAside(path);
      const lazy = (name: string): string => `export const ${name} = () => require("./${entry}.cjs").${name}();`;
      return { contents: names.map(lazy).join("\n") };
    });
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
const check = { entryPoints: { check: "src/cli/general/check.ts" }, minifyIdentifiers: true };
await build({ ...options, ...check, plugins: [siblings, lazyShapes] });
delete laterEntries.check;
await build({ ...options, entryPoints: { ...laterEntries, worker: "src/node/worker.ts" } });
copyFileSync("node_modules/big.js/LICENCE.md", "dist/bin/big.js.LICENCE.md");
chmodSync("dist/bin/crossfoot.cjs", 0o755);
