import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { LIMITS } from "@crossfoot/core";
import { fileError } from "@crossfoot/core/node";
import { SourceFile, type Content, type Tree } from "../runner/source-file.js";

/** The files under a folder. No path or symbolic link leads out of it, and each file is read once. */
export class FolderTree implements Tree {
  private readonly top: string;
  private readonly files = new Map<string, SourceFile>();

  constructor(
    top: string,
    private readonly limit: number = LIMITS.documentSize,
  ) {
    this.top = realPath(top);
  }

  open(path: string): SourceFile {
    const known = this.files.get(path);
    if (known) return known;
    const real = realPath(isAbsolute(path) ? path : `${this.top}${sep}${path}`);
    const inner = this.within(real);
    const file =
      this.files.get(inner ?? path) ?? new SourceFile(inner ?? path, () => nameOf(real), this.read(real, inner));
    this.files.set(path, file).set(inner ?? path, file);
    return file;
  }

  list(folder: string, depth: "shallow" | "deep"): string[] {
    const real = realPath(join(this.top, folder));
    return (this.within(real) === undefined ? [] : entriesOf(real)).flatMap((entry) => [
      ...(entry.name.endsWith(".json") ? [`${folder}/${entry.name}`] : []),
      ...(depth === "deep" && entry.isDirectory() ? this.list(`${folder}/${entry.name}`, depth) : []),
    ]);
  }

  /** A file as reports name it: from the top of the tree if it is within, and else by its whole path. */
  pathOf(path: string): string {
    const real = realPath(path);
    return this.within(real) ?? real.replaceAll(sep, "/");
  }

  private within(real: string): string | undefined {
    const prefix = this.top.endsWith(sep) ? this.top : this.top + sep;
    if (real === this.top) return ".";
    return real.startsWith(prefix) ? real.slice(prefix.length).replaceAll(sep, "/") : undefined;
  }

  private read(real: string, inner: string | undefined): Content {
    if (inner === undefined) return { problem: `it lies outside ${this.top}` };
    return readContent(real, this.limit, "plain files");
  }
}

/** A pipe that a file cites would never end; one that the user names is fine. */
export function readContent(path: string, limit: number, accept: "plain files" | "pipes too"): Content {
  const tooLarge = { problem: `it is larger than ${limit / 2 ** 20} MiB` };
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return { problem: "it is a folder" };
    if (!stats.isFile() && (accept === "plain files" || stats.isCharacterDevice()))
      return { problem: "it is not a plain file" };
    if (stats.size > limit) return tooLarge;
    const data = readFileSync(path);
    return data.length > limit ? tooLarge : { data };
  } catch (error) {
    return { problem: fileError("read", "it", error).message.replace("cannot read it: ", "") };
  }
}

/** With symbolic links resolved, as far as the path exists. */
export function realPath(path: string): string {
  const missing: string[] = [];
  for (let known = path; ; known = dirname(resolve(known))) {
    try {
      return join(realpathSync.native(known), missing.reverse().join(sep));
    } catch {
      if (known === dirname(resolve(known)) || missing.push(basename(resolve(known))) > 64) return resolve(path);
    }
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function nameOf(real: string): string {
  const near = relative(".", real);
  return near === "" || near.startsWith("..") ? real : near;
}
