import { createContext, runInContext } from "node:vm";
import { publicPackages } from "@crossfoot/launcher/workspace";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { listEntries } from "../src/entries.js";
import { examples } from "./examples.js";

/** Bundles for the browser, which fails on a `node:` import, and runs with web globals only and no `eval`. */
async function load(code: string) {
  const options = { bundle: true, platform: "browser", globalName: "entry", write: false, logLevel: "silent" } as const;
  const { outputFiles } = await build({ ...options, entryPoints: [code] });
  const web = { TextDecoder, TextEncoder, URL, structuredClone, crypto, atob, btoa, AbortController, setTimeout };
  const page = createContext(web, { codeGeneration: { strings: false, wasm: false } });
  runInContext(outputFiles[0]!.text, page);
  return (script: string) => runInContext(script, page);
}

describe.each(publicPackages().map((one) => [one.manifest.name, listEntries(one)] as const))("%s", (name, entries) => {
  it.each(entries.filter(({ specifier }) => !/\/(node|mcp)(\/|$)/.test(specifier)))(
    "loads $specifier",
    async ({ code }) => {
      const run = await load(code);
      expect(run("Object.keys(entry).length")).toBeGreaterThan(0);
      expect(() => run("new Function('')")).toThrow(/disallowed/);
    },
  );

  if (name === "@crossfoot/core") return;

  it("tells a right record from a wrong one", async () => {
    const run = await load(entries.find(({ specifier }) => specifier === name)!.code);
    const passes = (record: unknown) =>
      run(`(entry.standard ?? entry).kinds.some((kind) => kind.check(${JSON.stringify(record)}).ok)`);
    expect(examples.filter(({ right }) => passes(right))).toHaveLength(name === "crossfoot" ? examples.length : 1);
    expect(examples.filter(({ wrong }) => passes(wrong))).toEqual([]);
  });
});
