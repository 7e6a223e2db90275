import { spawn } from "node:child_process";
import { repositoryPath } from "@crossfoot/testing";

export const executable = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

interface Options {
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
  nodeArgs?: string[];
}

/** Runs the built CLI. Asynchronous, so that a server in the test can answer it. */
export function crossfoot(args: string[], { cwd = repositoryPath(), input = "", env, nodeArgs = [] }: Options = {}) {
  const child = spawn(process.execPath, [...nodeArgs, executable, ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: "", NO_COLOR: "", ...env },
  });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  child.stdin.on("error", () => undefined).end(input);
  return new Promise<{ status: number | null; stdout: string; stderr: string; json: () => any }>((resolve) =>
    child.on("close", (status) => resolve({ status, stdout, stderr, json: () => JSON.parse(stdout) })),
  );
}

/** Every command, under the words that call it. */
export async function loadCommands() {
  // The bundler defines this for the executable.
  Object.assign(globalThis, { CROSSFOOT_VERSION: "0.0.0" });
  return (await import("../dist/cli/groups.js")).loadAllCommands();
}
