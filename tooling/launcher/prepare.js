// npm runs this when it installs the repository from git. The root then stands in for the umbrella: its `exports` lead
// into packages/crossfoot, which finds the other packages in packages/node_modules, as no registry has to hold them.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { alone, build, pnpm, stampSources } from "./setup.js";
import { filters, publicPackages, root, umbrellaFolder } from "./workspace.js";

const SIBLINGS = join(root, "packages/node_modules");
const STAMP = join(root, ".launcher/prepared");

function prepare() {
  // npm prepares a clone twice: once when it installs there, and again when it packs.
  if (existsSync(SIBLINGS) && existsSync(STAMP) && readFileSync(STAMP, "utf8") === stampSources()) return;
  const packages = publicPackages();
  rmSync(SIBLINGS, { recursive: true, force: true });
  build("user");
  pnpm([...filters(packages), "run", "prepack"], { quiet: true });
  for (const { folder, manifest } of packages.filter((one) => one.folder !== umbrellaFolder)) {
    for (const name of ["package.json", ...manifest.files].filter((file) => existsSync(join(folder, file)))) {
      cpSync(join(folder, name), join(SIBLINGS, manifest.name, name), { recursive: true });
    }
  }
  writeFileSync(STAMP, stampSources());
}

// Every `pnpm install` runs this script too, our own included.
if (basename(process.env.npm_execpath ?? "").startsWith("npm")) await alone(prepare);
