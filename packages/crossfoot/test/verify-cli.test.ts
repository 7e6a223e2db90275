import { readFileSync } from "node:fs";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const stored = (path: string) => readFileSync(repositoryPath("tooling/compat/stored/leak", path), "utf8");
const honest = Object.fromEntries(
  ["about.json", "requests.jsonl", "run/report.json", "run/records.jsonl"].map((path) => [path, stored(path)]),
);
const verify = (files: Record<string, string>, ...args: string[]) =>
  crossfoot(["verify", ".", ...args], { cwd: scratchFolder(files) });

it("verifies a leak folder that holds its about file, and lists all that it did not check", async () => {
  const { json } = await verify({ ...honest, "node_modules/a/report.json": "{}" }, "--format", "json");
  const { verdict, files } = json() as { verdict: string; files: { path: string; status: string }[] };
  expect(verdict).toBe("verified");
  expect(files.filter(({ status }) => status === "unused").map(({ path }) => path)).toEqual([
    "about.json",
    "node_modules",
  ]);
});

it("fails an about file that states results", async () => {
  const forged = JSON.stringify({ ...JSON.parse(stored("about.json")), results: { leakingRequests: 0 } });
  expect((await verify({ ...honest, "about.json": forged })).status).toBe(1);
});

it("says in the verdict that an HTML report was not checked", async () => {
  const { stdout } = await verify({ ...honest, "run/report.html": "<p>Nothing leaked" });
  expect(stdout).toMatch(/^Verified.*HTML reports are never checked\.\n$/m);
});

it("reads a config file among the files only when it is named", async () => {
  const right = JSON.parse(readFileSync(repositoryPath("examples/aap/right.json"), "utf8"));
  const files = {
    "a.json": JSON.stringify({ ...right, auditor: right.agent_id }),
    "crossfoot.config.json": JSON.stringify({ rules: { "aap/self-audit": "off" } }),
  };
  expect((await verify(files)).stdout).toContain("warning[aap/self-audit]");
  expect((await verify(files, "--config", "crossfoot.config.json")).stdout).not.toContain("aap/self-audit");
});

it("lets check pass over an about file in a folder too", async () => {
  const { status, stdout } = await crossfoot(["check", "."], { cwd: scratchFolder(honest) });
  expect(status, stdout).toBe(0);
});
