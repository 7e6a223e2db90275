import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {boolean} [private]
 * @property {Record<string, string>} [bin]
 * @property {Record<string, string | { types: string, default: string }>} exports
 * @property {string[]} files
 * @property {Record<string, string>} scripts
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [devDependencies]
 * @property {string} [packageManager]
 *
 * @typedef {{ folder: string, manifest: Manifest }} Package
 */

export const root = resolve(import.meta.dirname, "../..");
export const umbrellaFolder = join(root, "packages/crossfoot");

/** @type {(folder: string) => Manifest} */
export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** @returns {Package[]} */
export function publicPackages() {
  return readdirSync(join(root, "packages"))
    .map((name) => join(root, "packages", name))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private);
}

/**
 * The arguments that make pnpm or turbo work on these packages. By folder, as the root shares the umbrella's name.
 * @type {(packages: Package[]) => string[]}
 */
export const filters = (packages) =>
  packages.map(({ folder }) => `--filter=.${folder.slice(root.length).replaceAll("\\", "/")}`);
