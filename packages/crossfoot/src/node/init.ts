import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { amendError, didYouMean, InputError, formatList, optionError, show } from "@crossfoot/core";
import { createFile, withFileErrors } from "@crossfoot/core/node";
import { starters } from "../generated/starters.js";

export interface Example {
  /** Where the example is. */
  folder: string;
  /** The paths that were written. */
  written: string[];
  /** What to run in the folder, in order. */
  steps: { purpose: string; commands: string[] }[];
  /** How to go on from the example. */
  next: string;
}

/** What a folder holds after `git init` and `npm install`. With only these, it still counts as empty. */
const SET_UP = /^(\..*|package(-lock)?\.json|node_modules)$/;

/**
 * Writes a small working example of a standard (`leak`, `aap`, `fidelity` or `vate`) into `place`. If that has files,
 * the example gets a folder of its own there, such as `crossfoot-leak`.
 */
export function writeExample(standard: string, place: string): Example {
  const name = standard === "sovereignbench" ? "leak" : standard;
  const names = Object.keys(starters);
  if (!names.includes(name)) {
    const advice = didYouMean(name, names) || `; use ${formatList(names, "or")}`;
    throw optionError(`there is no standard ${show(name)}${advice}`);
  }
  const folder = isEmpty(place) ? place : join(place, `crossfoot-${name}`);
  if (!isEmpty(folder)) {
    throw new InputError(`${folder} is not empty`, {
      reason: "would-overwrite",
      hint: `Name a new folder, as in: crossfoot init ${name} my-example`,
    });
  }
  const { files, steps, next } = starters[name as keyof typeof starters];
  const written: string[] = [];
  try {
    for (const [file, content] of Object.entries(files)) {
      createFile(join(folder, file), Buffer.from(content, "latin1"));
      written.push(join(folder, file));
    }
  } catch (error) {
    throw amendError(error, { done: written.map((path) => `wrote ${path}`) });
  }
  return { folder, written, steps: structuredClone(steps), next };
}

function isEmpty(folder: string): boolean {
  const entries = existsSync(folder) ? withFileErrors("read", folder, () => readdirSync(folder)) : [];
  return entries.every((entry) => SET_UP.test(entry));
}
