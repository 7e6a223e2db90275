// The standards are three quarters of `check`'s code, and most runs need one of them. So each gets a bundle of its
// own, and other bundles hold stand-ins for their kinds and rules.
import { basename } from "node:path";
import type { Kind, RuleInfo, Standard } from "@crossfoot/core";
import type { Plugin } from "esbuild";

/** A stand-in has an id, and takes the real thing as its prototype when it is first asked for more. */
const STAND_IN = `
  function standIn(own, load) {
    const get = (_, key, self) => Object.setPrototypeOf(self, load())[key];
    return Object.setPrototypeOf(own, new Proxy({}, { get }));
  }`;

/** A record that lacks a kind's `~key` does not fit it, which is known without loading the kind. */
function kindSource({ id, "~key": key }: Kind, index: number): string {
  const own = JSON.stringify({ id, "~key": key });
  return `standIn(${own}, () => real().kinds[${index}])`;
}

function writeFields(rule: RuleInfo, fields: readonly (keyof RuleInfo)[]): string {
  return `{ ${fields.map((field) => `${field}: ${JSON.stringify(rule[field])}`).join(", ")} }`;
}

function standInSource({ id, title, kinds, rules }: Standard, fields: readonly (keyof RuleInfo)[]): string {
  return `${STAND_IN}
    let loaded;
    const real = () => (loaded ??= require("./standard-${id}.cjs").standard);
    const rules = [${rules.map((rule) => writeFields(rule, fields)).join(", ")}];
    export const standard = {
      ...${JSON.stringify({ id, title })},
      kinds: [${kinds.map(kindSource).join(", ")}],
      rules: rules.map((own, index) => standIn(own, () => real().rules[index])),
    };`;
}

/** Adds the bundles that the stand-ins load to `entries`. A rule's `fields` are known without loading it. */
export function lazyStandards(entries: Record<string, string>, fields: readonly (keyof RuleInfo)[]): Plugin {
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
        return { contents: standInSource(standard, fields) };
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
