import { readdirSync, type Dirent } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { LIMITS } from "@crossfoot/core";
import { SourceFile, type Content, type Tree } from "../conformance/source-file.js";
import { readContent, readSmallText, realPath } from "./corpus-files.js";

interface Folder {
  /** From the top of the tree, with links resolved. */
  path: string | undefined;
  entries: Map<string, Dirent>;
}

/** The files under a folder. No path or symbolic link leads out of it, and each file is read once. */
export class FolderTree implements Tree {
  /** Ends with a separator. */
  private readonly top: string;
  private readonly files = new Map<string, SourceFile>();
  private readonly folders = new Map<string, Folder>();

  constructor(
    top: string,
    private readonly limit: number = LIMITS.documentSize,
  ) {
    const real = realPath(top);
    this.top = real.endsWith(sep) ? real : real + sep;
  }

  open(path: string): SourceFile {
    let file = this.files.get(path);
    if (!file) this.files.set(path, (file = this.find(path)));
    return file;
  }

  list(folder: string, depth: "shallow" | "deep"): string[] {
    const paths: string[] = [];
    this.folder(folder).entries.forEach((entry, name) => {
      if (name.endsWith(".json")) paths.push(`${folder}/${name}`);
      if (depth === "deep" && entry.isDirectory())
        this.list(`${folder}/${name}`, depth).forEach((path) => paths.push(path));
    });
    return paths;
  }

  /** A file as reports name it: from the top of the tree if it is within, and else by its whole path. */
  pathOf(path: string): string {
    const real = realPath(path);
    return this.within(real) ?? real.replaceAll(sep, "/");
  }

  private find(path: string): SourceFile {
    // Most paths are already real, which one listing of their folder shows for all its files.
    const slash = path.lastIndexOf("/");
    const parent = slash > 0 ? this.folder(path.slice(0, slash)) : undefined;
    const plain = parent?.path === path.slice(0, slash) && parent.entries.get(path.slice(slash + 1))?.isFile();
    const real = plain ? this.top + path : this.resolve(path);
    const inner = plain ? path : this.within(real);
    const content = (): Content =>
      (plain ? readSmallText(real) : undefined) ?? readContent(real, this.limit, "plain files");
    if (inner === undefined) return new SourceFile(path, () => path, { problem: `it lies outside ${this.top}` });
    const file = this.files.get(inner) ?? new SourceFile(inner, () => nameOf(real), content());
    this.files.set(inner, file);
    return file;
  }

  private folder(path: string): Folder {
    let folder = this.folders.get(path);
    if (folder) return folder;
    const real = this.resolve(path);
    folder = { path: this.within(real), entries: new Map() };
    for (const entry of folder.path === undefined ? [] : entriesOf(real)) folder.entries.set(entry.name, entry);
    this.folders.set(path, folder);
    return folder;
  }

  private resolve(path: string): string {
    return realPath(isAbsolute(path) ? path : this.top + path);
  }

  private within(real: string): string | undefined {
    if (real === this.top || real + sep === this.top) return ".";
    return real.startsWith(this.top) ? real.slice(this.top.length).replaceAll(sep, "/") : undefined;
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
