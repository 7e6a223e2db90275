import { existsSync, readdirSync, readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";

const read = (...parts: string[]) => JSON.parse(readFileSync(repositoryPath("examples", ...parts), "utf8"));

/** A right and a wrong record of each standard. */
export const examples = readdirSync(repositoryPath("examples"))
  .filter((name) => existsSync(repositoryPath("examples", name, "right.json")))
  .map((name) => ({ name, right: read(name, "right.json"), wrong: read(name, "wrong.json") }));
