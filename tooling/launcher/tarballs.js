// `npm run tarballs -- DIR`: packs the public packages into DIR and prints their paths.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { alone, build, pnpm, refuse } from "./setup.js";
import { filters, publicPackages } from "./workspace.js";

const USAGE = "npm run tarballs -- DIR";

const [given, ...others] = process.argv.slice(2);
if (!given || given.startsWith("-") || others.length > 0) refuse("name one folder", USAGE);

const destination = resolve(process.env.INIT_CWD ?? ".", given);
try {
  mkdirSync(destination, { recursive: true });
} catch (error) {
  refuse(`${destination} cannot be used as a folder: ${/** @type {Error} */ (error).message}`, USAGE);
}

const packages = publicPackages();
await alone(() => {
  build("user");
  pnpm([...filters(packages), "pack", "--pack-destination", destination], { quiet: true });
});
for (const { name, version } of packages.map(({ manifest }) => manifest)) {
  console.log(join(destination, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`));
}
