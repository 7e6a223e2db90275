import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";

export const storedFolder = join(import.meta.dirname, "../stored");

/** A user's scripts: the folder of `stored/` that each runs in, and its arguments. Each prints JSON. */
export const COMMANDS = [
  "config: check self-audited.json --format json",
  "config: check self-audited.json --config other.yaml --format json",
  "leak: check run/report.json --format json",
  "leak: leak verify run/report.json --records run/records.jsonl --test-set requests.jsonl --format json",
  "leak: leak report --about about.json --records run/records.jsonl",
  "leak: leak measure --test-set requests.jsonl --about about.json --module toy-filter.mjs --out again --format json",
  "leak: leak compare run/report.json run/report.json --format json",
  "leak: leak interval 15 148 --format json",
  "aap: aap audit ledger.jsonl reputation.json --format json",
  "aap: aap settle contract.json --outcome outcome.json --ledger ledger.jsonl --now 2025-03-02T08:00:00Z",
  "aap: aap reputation ledger.jsonl --agent frost-watch --token-cost 900",
  "fidelity: check result.json weekly.jsonl run/turn-1.json run/turn-9.json --format json",
  "fidelity: fidelity score scores.yaml --profile strict.json",
  "fidelity: fidelity judge run --out again --profile profile.yaml --judge-module scripted-judge.mjs --format json",
  "fidelity: fidelity agreement run labels.csv --format json",
  "fidelity: fidelity drift weekly.jsonl --format json",
  "fidelity: fidelity gate run/turn-1.json --agent refund-desk --format json",
  "fidelity: fidelity gate run --format json",
  "vate: check trust.json receipt.json done.json large.json --format json",
  "vate: vate link receipt.json done.json --trust-bundle trust.json --format json",
] as const;

/** What a script can rely on: the exit status, how many records were read, and the path of each JSON field. */
export interface Behaviour {
  status: number | null;
  records?: number;
  fields: string[];
}

/** Runs one of `COMMANDS` on a copy of the stored files, which is made in `scratch`. */
export function behaviourOf(checkout: string, command: string, scratch: string): Behaviour {
  const [folder = "", args = ""] = command.split(": ");
  cpSync(join(storedFolder, folder), scratch, { recursive: true });
  const executable = join(checkout, "packages/crossfoot/dist/bin/crossfoot.cjs");
  const run = spawnSync(process.execPath, [executable, ...args.split(" ")], { cwd: scratch, encoding: "utf8" });
  if (run.stdout === "") throw new Error(`${command} printed no result:\n${run.stderr}`);
  const output = JSON.parse(run.stdout) as { summary?: { records?: number } };
  return { status: run.status, records: output.summary?.records, fields: [...new Set(fieldsOf(output, ""))].sort() };
}

function fieldsOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
}
