import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { errorMessage, InputError } from "@crossfoot/core";

/** A module's default export, given up on when the time is over. */
export async function functionIn<Out>(path: string, limitMs: number): Promise<(input: unknown) => Promise<Out>> {
  if (!existsSync(path)) throw new InputError(`cannot read ${path}: there is no such file`);
  const module = (await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new InputError(`cannot load ${path}: ${errorMessage(error)}`);
  })) as { default?: unknown };
  if (typeof module.default !== "function") throw new InputError(`${path} must export a function as its default`);
  const call = module.default as (input: unknown) => Out | Promise<Out>;
  return async (input) => {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${limitMs / 1000} s`)), limitMs);
    });
    try {
      return await Promise.race([call(input), late]);
    } finally {
      clearTimeout(timer);
    }
  };
}
