// The standards are three quarters of `check`'s code, and most runs need one of them. So each gets a bundle of its
// own, and other bundles hold stand-ins for their kinds and rules.
import { basename } from "node:path";
import type { Kind, Standard } from "@crossfoot/core";
import type { Plugin } from "esbuild";

/** A stand-in has an id, and takes the real thing as its prototype when it is first asked for more. */
const STAND_IN = `
  function standIn(own, load) {
    const get = (_, key, self) => Object.setPrototypeOf(self, load())[key];
    return Object.setPrototypeOf(own, new Proxy({}, { get }));
  }`;

/** A record that lacks a required key of each of the kind's shapes fits none, which is known without loading them. */
function kindSource({ id, shape, olderVersions = [], builder }: Kind, index: number): string {
  const required = [shape, ...olderVersions.map((older) => older.shape)].map(({ schema }) => schema.required ?? []);
  return `kind(${JSON.stringify({ id, builder: builder ? undefined : null })}, ${JSON.stringify(required)}, ${index})`;
}

function standInSource({ id, kinds, rules }: Standard): string {
  return `${STAND_IN}
    let loaded;
    const real = () => (loaded ??= require("./standard-${id}.cjs").standard);
    function kind(own, required, index) {
      own["~checkIfFits"] = (value, options) => {
        if (!required.some((keys) => keys.every((key) => value?.[key] !== undefined))) return undefined;
        return (own["~checkIfFits"] = real().kinds[index]["~checkIfFits"])(value, options);
      };
      return standIn(own, () => real().kinds[index]);
    }
    const ids = ${JSON.stringify(rules.map((rule) => rule.id))};
    export const standard = {
      kinds: [${kinds.map(kindSource).join(", ")}],
      rules: ids.map((id, index) => standIn({ id }, () => real().rules[index])),
    };`;
}

/** Adds the bundles that the stand-ins load to `entries`. */
export function lazyStandards(entries: Record<string, string>): Plugin {
  return {
    name: "lazy-standards",
    setup(bundler) {
      bundler.onResolve({ filter: /^@crossfoot\// }, ({ path, importer }) =>
        basename(importer) === "standards.ts" && !path.startsWith("@crossfoot/core")
          ? { path, namespace: "stand-in" }
          : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "stand-in" }, async ({ path }) => {
        const { standard } = (await import(path)) as { standard: Standard };
        entries[`standard-${standard.id}`] = `standard:${path}`;
        return { contents: standInSource(standard) };
      });
    },
  };
}

/** Resolves the entries that `lazyStandards` adds. Each exports its standard alone, so that the rest is shaken out. */
export const standardEntries: Plugin = {
  name: "standard-entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^standard:/ }, ({ path }) => ({
      path: path.slice("standard:".length),
      namespace: "standard",
    }));
    bundler.onLoad({ filter: /./, namespace: "standard" }, ({ path }) => ({
      contents: `export { standard } from "${path}";`,
      resolveDir: ".",
    }));
  },
};
