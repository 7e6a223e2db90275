// Installs, builds the public packages, then runs pnpm with the arguments.
import { fullBuild, pnpm } from "./setup.js";
import { alone, stamped } from "./stamp.js";

process.stderr.write("Installing and building…\n");
await alone(() => stamped(fullBuild));
pnpm(process.argv.slice(2));
