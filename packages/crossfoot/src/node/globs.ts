import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import { InputError } from "@crossfoot/core";

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

/** The libraries read `(main)` as a group and `!(a|b)` as a negation. In a path, these are only characters. */
const withoutGroups = (glob: string): string =>
  withSlashes(glob).replace(/\\.|[()|+]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));

export const isGlob = (path: string): boolean => /[*?[{]/.test(path);

/** `glob` as an absolute one, where it was meant from `folder`. */
export function resolveGlob(folder: string, glob: string): string {
  if (isAbsolute(glob) || glob.startsWith("!")) return glob;
  return posix.join(withSlashes(resolve(folder)).replace(/[*?[{]/g, "[$&]"), withSlashes(glob));
}

/** The files that `glob` matches, in a fixed order. */
export async function expandGlob(glob: string): Promise<string[]> {
  const tinyglobby = await import("tinyglobby");
  const ignore = glob.includes("node_modules") ? [] : ["**/node_modules/**"];
  const options = { ignore, expandDirectories: false, absolute: isAbsolute(glob) };
  return tinyglobby.globSync(withoutGroups(glob), options).sort();
}

/** Tells whether one of `globs` matches a path or a folder that holds it. They count from the working folder. */
export async function compileIgnore(globs: readonly string[]): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const tests = globs.map((glob) => {
    if (glob === "" || glob.startsWith("!")) {
      throw new InputError(`cannot ignore "${glob}": give a glob that is not empty and does not start with !`, {
        reason: "invalid-option",
      });
    }
    const anywhere = glob.startsWith("**/");
    const pattern = withoutGroups(anywhere ? glob : resolveGlob(".", glob)).replace(/\/+$/, "");
    const matches = picomatch([pattern, `${pattern}/**`], { dot: true });
    // The folders above the working one are left out, so that `**/build` does not match all of /build/project.
    return (path: string) =>
      matches(anywhere ? withSlashes(relative(".", path)).replace(/^(\.\.\/)+/, "") : withSlashes(resolve(path)));
  });
  return (path) => tests.some((test) => test(path));
}
