// `npm start -s -- ARGS`: installs and builds if the sources have changed, then runs the CLI in the caller's folder.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { install, pnpm, root } from "./setup.js";

const executable = join(root, "packages/crossfoot/dist/bin/crossfoot.cjs");
const stampFile = join(root, "node_modules/.crossfoot-built");
const NOT_SOURCES = /^(node_modules|dist|generated|test|schemas|\..*)$/;

function* sourcesIn(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (NOT_SOURCES.test(entry.name)) continue;
    if (entry.isDirectory()) yield* sourcesIn(join(folder, entry.name));
    else yield join(folder, entry.name);
  }
}

function stamp() {
  const hash = createHash("sha256");
  const folders = ["packages", "tooling/codegen", "tooling/tsconfig"];
  for (const path of [join(root, "pnpm-lock.yaml"), ...folders.flatMap((name) => [...sourcesIn(join(root, name))])]) {
    hash.update(`${path} ${statSync(path).mtimeMs}\n`);
  }
  return hash.digest("hex");
}

if (!existsSync(executable) || !existsSync(stampFile) || readFileSync(stampFile, "utf8") !== stamp()) {
  if (process.stderr.isTTY) process.stderr.write("Installing and building; the first time takes about a minute.\n");
  install();
  pnpm(["exec", "turbo", "run", "build", "--filter=./packages/crossfoot"], { quiet: true });
  writeFileSync(stampFile, stamp());
}

process.chdir(process.env.INIT_CWD ?? ".");
createRequire(import.meta.url)(executable);
