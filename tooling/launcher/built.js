// Installs, builds the public packages, then runs pnpm with the arguments.
import { alone, build, pnpm } from "./setup.js";

process.stderr.write("Installing and building…\n");
await alone(() => build("contributor"));
pnpm(process.argv.slice(2));
