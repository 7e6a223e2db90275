// Runs the packages' own build scripts with esbuild in the place of tsc. That leaves out the types, which the CLI does
// not need, and with them most of the time and of the downloads.
import { exec } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { publicPackages, root } from "./workspace.js";

/** @import { Package } from "./workspace.js" */

const TOOLS = join(import.meta.dirname, "node_modules");

/** @param {string} folder */
async function transpile(folder) {
  const { build } = await import("esbuild");
  const entryPoints = readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts") && !name.endsWith(".d.ts"))
    .map((name) => join("src", name));
  await build({
    absWorkingDir: folder,
    entryPoints,
    outbase: "src",
    outdir: "dist",
    format: "esm",
    logLevel: "silent",
  });
}

/** @param {Package} one */
async function runBuildScript({ folder, manifest }) {
  const env = { ...process.env, PATH: `${join(TOOLS, ".bin")}${delimiter}${process.env.PATH}` };
  for (const step of String(manifest.scripts.build).split(" && ")) {
    await (step === "tsc" ? transpile(folder) : promisify(exec)(step, { cwd: folder, env }));
  }
}

export async function quickBuild() {
  // Build scripts import esbuild as a development dependency, and those are not installed.
  const link = join(root, "node_modules/esbuild");
  if (!existsSync(link)) symlinkSync(join(TOOLS, "esbuild"), link, "junction");

  let waiting = publicPackages();
  while (waiting.length > 0) {
    const unbuilt = waiting.map(({ manifest }) => manifest.name);
    const ready = waiting.filter(({ manifest }) => !unbuilt.some((name) => manifest.dependencies?.[name]));
    if (ready.length === 0) throw new Error(`${unbuilt.join(", ")} depend on each other`);
    const builds = ready.map(runBuildScript);
    // No build may still be writing when a failure is reported.
    await Promise.allSettled(builds);
    await Promise.all(builds);
    waiting = waiting.filter((one) => !ready.includes(one));
  }
}
