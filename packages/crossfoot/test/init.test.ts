import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

it.each([
  ["leak", /^Verified/m],
  ["aap", /^Verified/m],
  ["fidelity", /^Verified/m],
  ["vate", /^allow[^]*^attenuate/m],
])("the steps that init %s prints all work", async (standard, result) => {
  const cwd = scratchFolder({ "package.json": "{}", ".git/HEAD": "" });
  const { stdout } = await crossfoot(["init", standard], { cwd });
  const commands = Array.from(stdout.matchAll(/^ {2}crossfoot (.*)/gm), ([, line]) => line!.split(" "));
  expect(commands.length).toBeGreaterThan(2);
  let printed = "";
  for (const args of commands) {
    const run = await crossfoot(args, { cwd });
    expect(run.status, `${args.join(" ")}\n${run.stdout}${run.stderr}`).toBe(0);
    printed += run.stdout;
  }
  expect(printed).toMatch(result);
  const mentioned = Array.from(stdout.matchAll(/[\w/-]+\.(?:json|jsonl|yaml|mjs|html)\b/g), ([file]) => file);
  expect(mentioned.filter((file) => !existsSync(join(cwd, file)))).toEqual([]);
});

it("makes a new folder, and leaves one that holds anything alone", async () => {
  const cwd = scratchFolder({ "about.json": "mine" });
  expect(await crossfoot(["init", "leak"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not empty"),
  });
  expect(await crossfoot(["init", "leak", "about.json"], { cwd })).toMatchObject({ status: 2 });
  expect((await crossfoot(["init", "fidelty", "a"], { cwd })).stderr).toContain('did you mean "fidelity"?');
  expect([readdirSync(cwd), readFileSync(join(cwd, "about.json"), "utf8")]).toEqual([["about.json"], "mine"]);
  expect((await crossfoot(["init", "sovereignbench", "a/b"], { cwd })).status).toBe(0);
  expect(readdirSync(join(cwd, "a/b"))).toContain("toy-filter.mjs");
});
