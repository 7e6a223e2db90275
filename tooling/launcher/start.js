// `npm start -s -- ARGS`: installs and builds if the sources have changed, then runs the CLI in the caller's folder.
import { createRequire } from "node:module";
import { alone, executable, isBuilt, stamped } from "./stamp.js";

async function build() {
  const { fullBuild, installForCli } = await import("./setup.js");
  const { quickBuild } = await import("./quick-build.js");
  installForCli();
  // The full build has every tool, and its compiler says best what is wrong with a source.
  await quickBuild().catch(fullBuild);
}

if (!isBuilt()) {
  if (process.stderr.isTTY) process.stderr.write("Installing and building…\n");
  await alone(() => (isBuilt() ? undefined : stamped(build)));
}

process.chdir(process.env.INIT_CWD ?? ".");
createRequire(import.meta.url)(executable);
