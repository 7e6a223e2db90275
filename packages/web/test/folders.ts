// An honest folder of each standard, made by the command line as the guides do it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { repositoryPath } from "@crossfoot/testing";

export type Folder = Record<string, string>;

interface Tools {
  /** Runs the CLI on arguments that hold no spaces. */
  run: (line: string) => string;
  node: (...args: string[]) => string;
  write: (path: string, text: string) => void;
}

const EXECUTABLE = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");

/** Each works beside a copy of its standard's examples, and leaves what is sent in `sent`. */
const RECIPES = {
  leak({ run }: Tools) {
    run("leak generate --count 200 --seed 7 --out sent/requests.jsonl");
    run("leak measure --test-set sent/requests.jsonl --about about.json --module toy-filter.mjs --out sent");
  },
};

export const STANDARDS = Object.keys(RECIPES) as (keyof typeof RECIPES)[];

const made = new Map<string, Folder>();

/** The files by their paths. */
export function honestFolder(standard: keyof typeof RECIPES): Folder {
  if (!made.has(standard)) made.set(standard, make(standard));
  return made.get(standard)!;
}

function make(standard: keyof typeof RECIPES): Folder {
  const cwd = mkdtempSync(join(tmpdir(), "crossfoot-"));
  const sent = join(cwd, "sent");
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd, stdio: "pipe", encoding: "utf8" });
  try {
    cpSync(repositoryPath("examples", standard), cwd, { recursive: true });
    mkdirSync(sent);
    const write = (path: string, text: string) => writeFileSync(join(cwd, path), text);
    RECIPES[standard]({ run: (line) => node(EXECUTABLE, ...line.split(" ")), node, write });
    const files = readdirSync(sent, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = files.map(({ parentPath, name }) => join(parentPath, name));
    return Object.fromEntries(paths.map((path) => [relative(sent, path), readFileSync(path, "utf8")]));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
