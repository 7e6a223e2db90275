// The first step of `npm run release:version`.
import { root } from "@crossfoot/launcher/workspace";
import { raiseUmbrella } from "./release-levels.js";

await raiseUmbrella(root);
