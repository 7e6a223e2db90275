import { readFileSync } from "node:fs";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { type Behaviour, behaviourOf, COMMANDS } from "../src/commands.js";
import { surfaceOf } from "../src/surface.js";

const released = (name: string) => readFileSync(new URL(`../released/${name}`, import.meta.url), "utf8");

it("still offers every released entry, export, command, flag, kind, rule and MCP tool", async () => {
  const offered = new Set(await surfaceOf(repositoryPath()));
  const names = released("surface.txt").trimEnd().split("\n");
  // A type may gain a value of the same name, as when an interface becomes a class.
  expect(names.filter((name) => !offered.has(name) && !offered.has(name.replace(/^type/, "value")))).toEqual([]);
});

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
