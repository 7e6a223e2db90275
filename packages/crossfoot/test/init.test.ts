import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

const readCommands = (printed: string) => Array.from(printed.matchAll(/^ {2}([^#\s].*)/gm), ([, line]) => line!);

/** Runs the lines in one shell. Each must exit with 0, or with the status that a comment at its end names. */
function runInShell(lines: string[], cwd: string) {
  const script = lines.map((line) => `${line}\n[ $? = ${/# exit (\d)/.exec(line)?.[1] ?? 0} ] || exit 9`).join("\n");
  const env = { ...process.env, PATH };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
  expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function linkCommand(folder: string) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(executable, join(folder, "crossfoot"));
  return folder;
}

it.each(["leak", "aap", "fidelity", "vate"])("the steps of init %s run as printed, in a project", async (standard) => {
  const cwd = scratchFolder({ "package.json": "{}", "index.js": "" });
  const { stdout } = await crossfoot(["init", standard], { cwd, env: { PATH } });
  const commands = readCommands(stdout);
  expect(commands[0]).toBe(`cd crossfoot-${standard}`);
  expect(commands.length).toBeGreaterThan(2);
  expect(runInShell(commands, cwd)).toMatch(/^Verified/m);
  const next = stdout.trimEnd().split("\n").at(-1)!;
  const mentioned = Array.from(next.matchAll(/(?<= )[\w/-]+\.(?:json|jsonl|yaml|mjs|html|csv)\b/g), ([file]) => file);
  expect(mentioned.filter((file) => !existsSync(join(cwd, `crossfoot-${standard}`, file)))).toEqual([]);
});

it("prints the words that start the command where it is installed", async () => {
  const project = scratchFolder({ "package.json": "{}", "index.js": "" });
  const local = linkCommand(join(project, "node_modules/.bin"));
  const inProject = await crossfoot(["init", "leak"], { cwd: project, env: { PATH: local + delimiter + PATH } });
  const [enter, first] = readCommands(inProject.stdout);
  expect(first).toMatch(/^npx --no -- crossfoot leak /);
  runInShell([enter!, first!], project);

  const everywhere = linkCommand(scratchFolder());
  const { stdout } = await crossfoot(["init", "leak"], { cwd: scratchFolder(), env: { PATH: everywhere } });
  expect(readCommands(stdout)[0]).toMatch(/^crossfoot leak /);
});

it("changes no file that is there", async () => {
  const cwd = scratchFolder({ "about.json": "mine", "crossfoot-leak/about.json": "mine too" });
  expect(await crossfoot(["init", "leak"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("crossfoot-leak is not empty"),
  });
  expect(await crossfoot(["init", "leak", "about.json"], { cwd })).toMatchObject({ status: 2 });
  expect((await crossfoot(["init", "fidelty", "a"], { cwd })).stderr).toContain('did you mean "fidelity"?');
  expect(readdirSync(cwd, { recursive: true })).toHaveLength(3);
  expect(readFileSync(join(cwd, "crossfoot-leak/about.json"), "utf8")).toBe("mine too");
  expect((await crossfoot(["init", "sovereignbench", "a/b"], { cwd })).status).toBe(0);
  expect(readdirSync(join(cwd, "a/b"))).toContain("toy-filter.mjs");
});
