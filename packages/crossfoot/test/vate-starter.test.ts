import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

it(
  "takes a file of bare results for a faulty starter submission only if it is named",
  { timeout: 60_000 },
  async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "empty.json"), '{"results": []}');
    writeFileSync(join(cwd, "other.json"), '{"results": [{"name": "login", "passed": true}]}');
    copyFileSync(repositoryPath("examples/vate/wrong.json"), join(cwd, "wrong.json"));

    const named = await crossfoot(["check", "empty.json", "--format", "json"], { cwd });
    expect(named.status).toBe(1);
    expect(named.json().findings[0]).toMatchObject({ kind: "vate-starter", severity: "error", pointer: "/results" });
    const walked = await crossfoot(["check", ".", "--format", "json"], { cwd });
    expect(walked.json().summary).toMatchObject({ files: 1, skipped: 2 });
  },
);
