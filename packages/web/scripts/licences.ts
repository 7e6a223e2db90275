import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Our notice and licence, then those of each package that has a file among `inputs`. */
export function joinLicences(inputs: Iterable<string>): string {
  const folders = new Set([...inputs].flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const ours = ["../../NOTICE", "../../LICENSE"].map((path) => readFileSync(path, "utf8").trim()).join("\n\n");
  return [ours, ...[...folders].map(readNotice).sort()].join(`\n\n${"─".repeat(30)}\n\n`);
}

function readNotice(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, string>;
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled into the page, but has no licence file`);
  return [`${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), "utf8").trim())].join("\n\n");
}
