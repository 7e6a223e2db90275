// `npm run api` writes each public package's API report. With `--check` it writes nothing, and fails on a difference.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { publicPackages, root } from "@crossfoot/launcher/workspace";
import { entriesOf } from "../entries.js";
import { apiReport, programOf } from "./report.js";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const packages = publicPackages();
const program = programOf(packages.flatMap(entriesOf));

for (const one of packages) {
  const path = join(one.folder, "api/report.md");
  const heading = `# Public API of ${one.manifest.name}\n\nWritten by \`npm run api\`. Do not edit.\n\n`;
  const report = heading + apiReport(program, one.folder, entriesOf(one));
  if (existsSync(path) && readFileSync(path, "utf8") === report) continue;
  if (values.check) {
    spawnSync("diff", ["-uN", path, "-"], { input: report, stdio: ["pipe", "inherit", "inherit"] });
    console.error(`The API of ${one.manifest.name} has changed. If that is meant, run \`npm run api\` and add a changeset.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, report);
    console.log(`Wrote ${relative(root, path)}`);
  }
}
