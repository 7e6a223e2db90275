import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { amended, didYouMean, InputError, listOf, show } from "@crossfoot/core";
import { createFile, fileError } from "@crossfoot/core/node";
import { starters } from "../generated/starters.js";

export interface Example {
  /** The paths that were written. */
  written: string[];
  /** What to run in the folder, in order. */
  steps: { purpose: string; commands: string[] }[];
  /** How to go on from the example. */
  next: string;
}

/** What a folder holds after `git init` and `npm install`. With only these, it still counts as empty. */
const SET_UP = /^(\..*|package(-lock)?\.json|node_modules)$/;

/** Writes a small working example of a standard (`leak`, `aap`, `fidelity` or `vate`) into an empty or new folder. */
export function writeExample(standard: string, folder: string): Example {
  const name = standard === "sovereignbench" ? "leak" : standard;
  const names = Object.keys(starters);
  if (!names.includes(name)) {
    const advice = didYouMean(name, names) || `; use ${listOf(names, "or")}`;
    throw new InputError(`there is no standard ${show(name)}${advice}`, { reason: "invalid-option" });
  }
  const other = entriesOf(folder).find((entry) => !SET_UP.test(entry));
  if (other !== undefined) {
    throw new InputError(`${folder === "." ? "this folder" : folder} is not empty: it holds ${other}`, {
      reason: "would-overwrite",
      hint: `Name a new folder, as in: crossfoot init ${name} my-example`,
    });
  }
  const { files, steps, next } = starters[name as keyof typeof starters];
  const written: string[] = [];
  try {
    for (const [file, content] of Object.entries(files)) {
      createFile(join(folder, file), content);
      written.push(join(folder, file));
    }
  } catch (error) {
    throw amended(error, { done: written.map((path) => `wrote ${path}`) });
  }
  return { written, steps: structuredClone(steps), next };
}

function entriesOf(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch (error) {
    throw fileError("read", folder, error);
  }
}
