import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "./lock.js";
import { publicPackages, readManifest, root, umbrellaFolder } from "./workspace.js";

const STAMP = join(root, "node_modules/.crossfoot-built");
const INPUTS = ["src", "scripts", "package.json", "tsconfig.json", "base.json"];

export const executable = join(umbrellaFolder, String(readManifest(umbrellaFolder).bin?.crossfoot));

/**
 * @param {string} path
 * @returns {string[]}
 */
function changeTimes(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [`${path} ${stats?.mtimeMs}`];
  return readdirSync(path).flatMap((name) => (name === "generated" ? [] : changeTimes(join(path, name))));
}

/** Changes whenever something that the CLI is built from does. */
export function sourcesStamp() {
  const tools = ["tooling/codegen", "tooling/tsconfig"].map((name) => join(root, name));
  const folders = [...publicPackages().map(({ folder }) => folder), ...tools];
  const paths = [
    join(root, "pnpm-lock.yaml"),
    join(root, "examples"),
    ...folders.flatMap((at) => INPUTS.map((name) => join(at, name))),
  ];
  return createHash("sha256").update(paths.flatMap(changeTimes).join("\n")).digest("hex");
}

export function isBuilt() {
  try {
    return readFileSync(STAMP, "utf8") === sourcesStamp() && existsSync(executable);
  } catch {
    return false;
  }
}

/**
 * Runs `job` while no other launcher installs or builds in this checkout.
 * @param {() => void | Promise<void>} job
 */
export const alone = (job) => withLock(join(root, ".launcher/lock"), job);

/**
 * Runs `build` and notes what it was built from. Until it ends, nothing counts as built.
 * @param {() => void | Promise<void>} build
 */
export async function stamped(build) {
  const stamp = sourcesStamp();
  rmSync(STAMP, { force: true });
  await build();
  writeFileSync(STAMP, stamp);
}
