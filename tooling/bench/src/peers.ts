import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Kind } from "crossfoot";
import { executable, type Process, repositoryPath } from "./measure.js";

/** The peers check the shape alone, against the kind's JSON Schema. */
export function peersFor(
  kind: Kind,
  scratch: string,
  file: string,
): Record<"script" | "ajvCli", (name?: string) => Process> {
  const schema = join(scratch, `${kind.id}.schema.json`);
  writeFileSync(schema, JSON.stringify(kind.schema));
  const ajvCli = createRequire(import.meta.url).resolve("ajv-cli/dist/index.js");
  const flags = ["--spec=draft2020", "--strict=false", "-c", "ajv-formats", "-s", schema, "-d", file];
  return {
    script: (name = "floor") => ({ args: [repositoryPath("tooling/bench/peers/run.cjs"), name, schema, file] }),
    ajvCli: () => ({ args: [ajvCli, "validate", ...flags] }),
  };
}

export function crossfootCheck(args: string[], status = 0): Process {
  return { args: [executable, "check", "--format", "json", ...args], status };
}

/** The same check by another build, if `CROSSFOOT_BASELINE` names its executable. */
export function baselineCheck(args: string[]): Record<string, Process> {
  const other = process.env.CROSSFOOT_BASELINE;
  return other ? { baseline: { args: [other, "check", "--format", "json", ...args] } } : {};
}
