import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { storedCopy } from "./stored.js";

/** What a script can rely on: the exit status, how many records were read, and the path of each JSON field. */
interface Behaviour {
  status: number | null;
  records?: number;
  fields: string[];
}

/** A key is one of a user's scripts: the folder of `stored/` that it runs in, and its arguments. Each prints JSON. */
const path = new URL("../released/commands.json", import.meta.url);
const released = JSON.parse(readFileSync(path, "utf8")) as Record<string, Behaviour>;

function runScript(command: string): Behaviour {
  const [folder = "", args = ""] = command.split(": ");
  const executable = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");
  const options = { cwd: storedCopy(folder)("."), encoding: "utf8" } as const;
  const run = spawnSync(process.execPath, [executable, ...args.split(" ")], options);
  if (run.stdout === "") throw new Error(`${command} printed no result:\n${run.stderr}`);
  const output = JSON.parse(run.stdout) as { summary?: { records?: number } };
  return { status: run.status, records: output.summary?.records, fields: [...new Set(listFields(output, ""))].sort() };
}

function listFields(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => listFields(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, item]) => listFields(item, `${path}.${key}`));
}

it.each(Object.entries(released))("keeps the exit status and the JSON fields of %s", (command, before) => {
  const now = runScript(command);
  const lost = before.fields.filter((field) => !now.fields.includes(field));
  expect([now.status, now.records, lost]).toEqual([before.status, before.records, []]);
  if (process.env.CROSSFOOT_FREEZE)
    writeFileSync(path, `${JSON.stringify(Object.assign(released, { [command]: now }), null, 2)}\n`);
});
