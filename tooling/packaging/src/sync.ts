// `npm run sync`: brings the root's package.json into step with the public packages.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "@crossfoot/launcher/workspace";
import { rootManifest } from "./root-manifest.js";

writeFileSync(join(root, "package.json"), `${JSON.stringify(rootManifest(), null, 2)}\n`);
