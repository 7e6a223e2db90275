// `npm start -s -- ARGS`: installs and builds if the sources have changed, then runs the CLI in the caller's folder.
import { createRequire } from "node:module";
import { alone, executable, isBuilt, stamped } from "./stamp.js";

if (!isBuilt()) {
  if (process.stderr.isTTY) process.stderr.write("Installing and building…\n");
  const { userBuild } = await import("./setup.js");
  await alone(() => (isBuilt() ? undefined : stamped(userBuild)));
}

process.chdir(process.env.INIT_CWD ?? ".");
process.argv[1] = executable;
createRequire(import.meta.url)(executable);
