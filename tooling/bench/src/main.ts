// npm run bench -- [SUITE…] [--quick]
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Suite } from "./measure.js";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const known = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".ts"));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite ${unknown}. The suites are ${known.join(", ")}.`);
  process.exit(2);
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}`,
);
for (const name of positionals.length > 0 ? positionals : known) {
  const suite = (await import(`./suites/${name}.js`)) as { default: Suite };
  const scratch = mkdtempSync(join(tmpdir(), "crossfoot-bench-"));
  try {
    await suite.default({ scratch, scale: values.quick ? 0.1 : 1 });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
