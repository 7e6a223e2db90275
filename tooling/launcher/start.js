// `npm start -s -- ARGS`: installs and builds if the sources have changed, then runs the CLI in the caller's folder.
import { createRequire } from "node:module";
import { alone, build, executable, isBuilt } from "./setup.js";

if (!isBuilt()) {
  if (process.stderr.isTTY) process.stderr.write("Installing and building…\n");
  await alone(() => (isBuilt() ? undefined : build("user")));
}

process.chdir(process.env.INIT_CWD ?? ".");
process.argv[1] = executable;
createRequire(import.meta.url)(executable);
