import { readFileSync } from "node:fs";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { type Behaviour, behaviourOf, COMMANDS } from "../src/commands.js";

const released = (name: string) => readFileSync(new URL(`../released/${name}`, import.meta.url), "utf8");

it.each(COMMANDS)("keeps the exit status and the JSON fields of %s", (command) => {
  const before = (JSON.parse(released("commands.json")) as Record<string, Behaviour>)[command]!;
  const now = behaviourOf(repositoryPath(), command, scratchFolder());
  const lost = before.fields.filter((field) => !now.fields.includes(field));
  expect({ status: now.status, records: now.records, lost }).toEqual({
    status: before.status,
    records: before.records,
    lost: [],
  });
});
