// `npm run tarballs -- DIR`: packs the public packages into DIR and prints their paths.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pnpm, userBuild } from "./setup.js";
import { alone, stamped } from "./stamp.js";
import { filters, publicPackages } from "./workspace.js";

/** @type {(message: string) => never} */
function refuse(message) {
  process.stderr.write(`${message}\n`);
  process.exit(2);
}

const [given, ...others] = process.argv.slice(2);
if (!given || given.startsWith("-") || others.length > 0) refuse("Usage: npm run tarballs -- DIR");

const destination = resolve(process.env.INIT_CWD ?? ".", given);
try {
  mkdirSync(destination, { recursive: true });
} catch (error) {
  refuse(`${destination} cannot be used as a folder: ${/** @type {Error} */ (error).message}`);
}

const packages = publicPackages();
await alone(async () => {
  await stamped(userBuild);
  pnpm([...filters(packages), "pack", "--pack-destination", destination], { quiet: true });
});
for (const { name, version } of packages.map(({ manifest }) => manifest)) {
  console.log(join(destination, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`));
}
