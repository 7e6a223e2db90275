// A user's machine: folders outside the checkout, and a shell with Node and npm but nothing of the workspace.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { root } from "@crossfoot/launcher/workspace";
import { afterAll, expect } from "vitest";

const home = realpathSync(mkdtempSync(join(tmpdir(), "crossfoot user ")));
afterAll(() => rmSync(home, { recursive: true, force: true }));

export function folder(name: string, files: Record<string, string> = {}): string {
  const path = join(home, name);
  mkdirSync(path, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(path, file), text, { mode: 0o755 });
  return path;
}

const noPnpm = folder("bin", { pnpm: "#!/bin/sh\necho 'pnpm is not installed' >&2\nexit 127\n" });
const systemPath = process.env.PATH!.split(delimiter).filter((path) => !path.includes("node_modules"));
const FROM_WORKSPACE = /^(npm_(?!config_)|npm_config_(user_agent|\w+_prefix)|INIT_CWD|NODE_PATH|NODE_ENV|PNPM_|VITEST)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_WORKSPACE.test(name))),
  PATH: [noPnpm, dirname(process.execPath), ...systemPath].join(delimiter),
  // npx would use a pnpm that is installed globally.
  npm_config_prefix: join(folder("global/lib"), ".."),
};

export function run(cwd: string, [command, ...args]: string[], input = "") {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env, maxBuffer: Infinity };
    const child = execFile(command!, args, options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin!.on("error", () => undefined).end(input);
  });
}

export async function succeed(cwd: string, command: string[], input?: string): Promise<string> {
  const { status, stdout, stderr } = await run(cwd, command, input);
  expect(status, `${command.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** What a clone would hold if the working tree were committed now. */
export async function freshClone(): Promise<string> {
  const clone = folder("clone");
  const listed = await succeed(root, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listed.split("\0")) {
    if (file !== "" && existsSync(join(root, file))) cpSync(join(root, file), join(clone, file));
  }
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const step of ["init -q", "add -A", "commit -qm copy"]) await succeed(clone, [...git, ...step.split(" ")]);
  return clone;
}

/** An empty project, after `npm install` of `sources`. */
export async function projectWith(name: string, sources: string[]): Promise<string> {
  const project = folder(name, { "package.json": '{ "private": true, "type": "module" }' });
  await succeed(project, [
    ..."npm install --no-audit --no-fund --prefer-offline --engine-strict".split(" "),
    ...sources,
  ]);
  return project;
}
