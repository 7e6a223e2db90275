import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Suite } from "./measure.js";

const known = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".ts"));

const USAGE = `Usage: npm run bench -- [SUITE…] [--quick]

Runs the named suites, or all of them. Tables go to standard output as Markdown, and progress to standard error.

Options:
  --quick  use a tenth of the usual sizes
  --help   show this

Suites:
  ${known.join("\n  ")}`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments(): { names: string[]; quick?: boolean; help?: boolean } {
  const options = { quick: { type: "boolean" }, help: { type: "boolean", short: "h" } } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { names: positionals, ...values };
  } catch (error) {
    return refuse((error as Error).message.replace(/\. .*/s, "."));
  }
}

const { names, quick, help } = readArguments();
if (help) {
  console.log(USAGE);
  process.exit(0);
}
for (const name of names) if (!known.includes(name)) refuse(`There is no suite ${name}.`);

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}`,
);
const chosen = names.length > 0 ? names : known;
for (const [index, name] of chosen.entries()) {
  console.error(`\nSuite ${index + 1} of ${chosen.length}, ${name}: preparing its input…`);
  const suite = (await import(`./suites/${name}.js`)) as { default: Suite };
  const scratch = mkdtempSync(join(tmpdir(), "crossfoot-bench-"));
  try {
    await suite.default({ scratch, scale: quick ? 0.1 : 1 });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
