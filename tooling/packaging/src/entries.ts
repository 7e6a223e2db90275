import { join, posix } from "node:path";
import type { Package } from "@crossfoot/launcher/workspace";

export interface Entry {
  /** What a user imports, such as `@crossfoot/core/node`. */
  specifier: string;
  code: string;
  types: string;
}

/** The modules that a package exports by name. */
export function listEntries({ folder, manifest }: Package): Entry[] {
  return Object.entries(manifest.exports).flatMap(([subpath, target]) =>
    typeof target === "string" || subpath.includes("*")
      ? []
      : {
          specifier: posix.join(manifest.name, subpath),
          code: join(folder, target.default),
          types: join(folder, target.types),
        },
  );
}
