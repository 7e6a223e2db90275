// `npm run pnpm -- ARGS`: installs, then runs pnpm with ARGS.
import { install, pnpm } from "./setup.js";

install();
pnpm(process.argv.slice(2));
