#!/usr/bin/env node
// Runs the bundles with V8's compiled code kept from an earlier run, as compiling costs more than checking a small
// file. The cache lives in the package's own node_modules/.cache; where that cannot be written, a start is just slower.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** A hash of the bundles, from the bundler: V8 itself compares only a source's length. */
declare const CROSSFOOT_BUILD: string;

type Bundle = (module: object, require: (id: string) => unknown, folder: string, importModule: unknown) => void;

const stamp = Buffer.from(`${CROSSFOOT_BUILD} ${process.version} ${process.arch}\n`);

function readCache(path: string): Buffer | undefined {
  try {
    const stored = readFileSync(path);
    return stored.subarray(0, stamp.length).equals(stamp) ? stored.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, Buffer.concat([stamp, script.createCachedData()]));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // A read-only install works without.
  }
}

const loaded = new Map<string, unknown>();

function requireModule(id: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- this file is bundled as CommonJS
  if (!id.startsWith("./")) return require(id);
  if (!loaded.has(id)) loaded.set(id, load(id));
  return loaded.get(id);
}

function load(name: string): unknown {
  // Only code that ran is cached, so each command has a cache of its own.
  const [first = "", second = ""] = process.argv.slice(2);
  const command = name === `./${first}.cjs` ? second : first;
  const filename = join(__dirname, name);
  const cacheFile = join(__dirname, "../../node_modules/.cache/crossfoot", `${name}-${command.replace(/\W/g, "")}`);
  const cachedData = readCache(cacheFile);
  const source = `(function (module, require, __dirname, importModule) {${readFileSync(filename, "latin1")}\n})`;
  const script = new Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.on("exit", (status) => {
      if (status < 2 && !process.argv.includes("--help")) writeCache(cacheFile, script);
    });
  }
  const module = { exports: {} };
  (script.runInThisContext() as Bundle)(module, requireModule, __dirname, (id: string) => import(id));
  return module.exports;
}

load("./main.cjs");
