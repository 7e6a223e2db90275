// Bundles the CLI as CommonJS, which Node starts sooner than ES modules: one file that picks the command, one for each
// folder of commands, one for worker threads. Other people's packages stay outside, as dependencies.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, type BuildOptions, type Plugin } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };
const groups = readdirSync("src/cli").filter((name) => existsSync(`src/cli/${name}/index.ts`));

const GROUP_IMPORT = /import\("\.\/(\w+)\/index\.js"\)/g;

const siblings: Plugin = {
  name: "siblings",
  setup(bundler) {
    // A group is loaded with require, which spares starting the ES module loader.
    bundler.onLoad({ filter: /cli[\\/]groups\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(GROUP_IMPORT, 'Promise.resolve(require("./$1.cjs"))'),
      loader: "ts",
    }));
    bundler.onLoad({ filter: /worker-file\.ts$/ }, () => ({
      contents: 'export const workerFile = __dirname + "/worker.cjs";',
    }));
  },
};

/** esbuild leaves other characters in regular expressions and tagged templates, and ASCII is quicker to read. */
function asAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const common = {
  outdir: "dist/bin",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [siblings],
  external: ["*.cjs", ...Object.keys(manifest.dependencies).filter((name) => !name.startsWith("@crossfoot/"))],
  logLevel: "warning",
} satisfies BuildOptions;

const { outputFiles } = await build({
  ...common,
  entryPoints: {
    main: "src/cli/main.ts",
    ...Object.fromEntries(groups.map((name) => [name, `src/cli/${name}/index.ts`])),
  },
  define: { CROSSFOOT_VERSION: JSON.stringify(manifest.version) },
  write: false,
});
const hash = createHash("sha256");
mkdirSync(common.outdir, { recursive: true });
for (const { path, text } of outputFiles) {
  // Cached code cannot use import(), so src/cli/launch.ts lends it its own.
  writeFileSync(path, asAscii(text.replace(/(?<![\w$."'`])import\(/g, "importModule(")));
  hash.update(text);
}

await build({
  ...common,
  entryPoints: { crossfoot: "src/cli/launch.ts", worker: "src/node/worker.ts" },
  define: { CROSSFOOT_BUILD: JSON.stringify(hash.digest("hex")) },
});
chmodSync("dist/bin/crossfoot.cjs", 0o755);
