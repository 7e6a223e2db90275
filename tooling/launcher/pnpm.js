// `npm run pnpm -- ARGS`: installs, then runs pnpm with ARGS.
import { alone, install, pnpm } from "./setup.js";

/** These must work while the lock file is behind the manifests, which our own install refuses. */
const INSTALLING = ["install", "i", "add", "remove", "update"];

const args = process.argv.slice(2);
if (args[0] === "exec" || !args.some((word) => INSTALLING.includes(word))) await alone(install);
pnpm(args);
