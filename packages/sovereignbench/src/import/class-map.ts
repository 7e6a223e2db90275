import { didYouMean, isObject, option, show } from "@crossfoot/core";

/** A new name for each class, or `null` to drop its labels. The key `*` stands for every class that is not named. */
export type ClassMap = Readonly<Record<string, string | null>>;

export const classMapOption = option.is(
  "an object that gives each class a new name or null",
  (map) =>
    isObject(map) && Object.values(map).every((name) => name === null || (typeof name === "string" && name !== "")),
);

export function mappedClass(name: string, map: ClassMap): string | null {
  const key = [name, "*"].find((candidate) => Object.hasOwn(map, candidate));
  return key === undefined ? name : (map[key] ?? null);
}

/** A sentence for each key of the map that is not among the file's classes. */
export function unusedKeys(map: ClassMap, classes: ReadonlySet<string>): string[] {
  const unmapped = [...classes].filter((name) => !Object.hasOwn(map, name));
  return Object.keys(map)
    .filter((key) => key !== "*" && !classes.has(key))
    .map((key) => `the map names the class ${show(key)}, which the file does not have${didYouMean(key, unmapped)}`);
}
