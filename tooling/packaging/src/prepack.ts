// Run in a built package's folder before it is packed. Writes what the tarball holds and the repository does not.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Kind, Standard } from "@crossfoot/core";
// By its path, since an install from git does not link this package's dependencies.
import { root } from "../../launcher/workspace.js";
import { schemaFiles } from "./schema-files.js";

for (const name of ["LICENSE", "NOTICE"]) copyFileSync(join(root, name), name);

// The umbrella exports `kinds`, a standard's package exports `standard`, and core has no kinds.
const main = (await import(pathToFileURL(resolve("dist/index.js")).href)) as { kinds?: Kind[]; standard?: Standard };

rmSync("schemas", { recursive: true, force: true });
for (const [name, schema] of schemaFiles(main.standard?.kinds ?? main.kinds ?? [])) {
  mkdirSync("schemas", { recursive: true });
  writeFileSync(join("schemas", name), `${JSON.stringify(schema, null, 2)}\n`);
}
