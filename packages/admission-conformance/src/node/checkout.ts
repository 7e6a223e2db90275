// A user's checkout of VATE on disk: the files that a conformance job may read, and those that it may write.
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError, LIMITS } from "@crossfoot/core";
import { fileError, type OutputOptions, refuseToOverwrite, refuseToReplace, writeOutput } from "@crossfoot/core/node";
import { indentedJson } from "../check/canonical/stringify.js";
import { addIfNew } from "../check/values.js";
import { readSubmission, type Submission } from "../conformance/compare/submission.js";
import { type Corpus, readCorpus } from "../conformance/corpus/corpus.js";
import { type Content, SourceFile, type Tree } from "../conformance/source-file.js";

const GENERATED_RECEIPT_LIMIT = 8 * 2 ** 20;

/** The corpus in a checkout, and the files of one job on that corpus. */
export class Checkout {
  readonly corpus: Corpus;
  private readonly tree: FolderTree;
  private readonly named: string[] = [];

  /** The checkout begins two folders above `corpusRoot`. */
  constructor(corpusRoot: string) {
    this.tree = new FolderTree(dirname(dirname(realPath(corpusRoot))));
    const name = basename(resolve(corpusRoot)) || "corpus";
    const [root, label] = [this.tree.locate(corpusRoot), corpusRoot.replace(/[/\\]+$/, "")];
    this.corpus = readCorpus(this.tree, { name, root, label });
  }

  /** A file that the user names, which may lie anywhere. */
  read(path: string): SourceFile {
    this.named.push(path);
    return new SourceFile(this.tree.locate(path), () => path, readContent(path, LIMITS.documentSize, "pipes too"));
  }

  readSubmission(path: string): Submission {
    return readSubmission(this.read(path), new FolderTree(dirname(path), GENERATED_RECEIPT_LIMIT), this.corpus);
  }

  /** Throws if an output exists, or is one of the job's other files. Call it before the work. */
  protect(outputs: readonly (string | undefined)[], options: OutputOptions): void {
    this.protectInputs(outputs, [...this.corpus.inputs, this.corpus.index]);
    refuseToReplace(outputs, options);
  }

  /** Not even `force` replaces a file that the job reads, or one output with another. */
  protectInputs(outputs: readonly (string | undefined)[], inputs: readonly SourceFile[]): void {
    const taken = new Set(inputs.map(({ path }) => path));
    for (const output of outputs) {
      if (output === undefined || isStream(output)) continue;
      refuseToOverwrite(output, this.named);
      if (addIfNew(taken, this.tree.locate(output))) continue;
      throw new InputError(`writing ${output} would replace a file of the corpus or the other report`, {
        reason: "would-overwrite",
        hint: "Name another file.",
      });
    }
  }
}

export function writeReport(path: string | undefined, report: unknown, { force }: OutputOptions): void {
  if (path === undefined) return;
  if (!isStream(path)) {
    writeOutput(path, indentedJson(report), { force });
    return;
  }
  try {
    writeFileSync(path, indentedJson(report));
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Such as /dev/null, which scripts give to a runner that insists on a report. */
export function isStream(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats !== undefined && (stats.isCharacterDevice() || stats.isFIFO());
}

interface Folder {
  /** From the top of the tree, with links resolved. */
  path: string | undefined;
  entries: Map<string, Dirent>;
}

/** The files under a folder. No path or symbolic link leads out of it, and each file is read once. */
class FolderTree implements Tree {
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
  locate(path: string): string {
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
    if (inner === undefined) return new SourceFile(path, () => path, { problem: `it lies outside ${this.top}` });
    const file =
      this.files.get(inner) ??
      new SourceFile(inner, () => nameFromHere(real), readContent(real, this.limit, "plain files"));
    this.files.set(inner, file);
    return file;
  }

  private folder(path: string): Folder {
    let folder = this.folders.get(path);
    if (folder) return folder;
    const real = this.resolve(path);
    folder = { path: this.within(real), entries: new Map() };
    for (const entry of folder.path === undefined ? [] : listEntries(real)) folder.entries.set(entry.name, entry);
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

function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function nameFromHere(real: string): string {
  const near = relative(".", real);
  return near === "" || near.startsWith("..") ? real : near;
}

const DEEPEST_MISSING = 64;

/** A pipe that a file cites would never end; one that the user names is fine. */
function readContent(path: string, limit: number, accept: "plain files" | "pipes too"): Content {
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
function realPath(path: string): string {
  const missing: string[] = [];
  for (let known = path; ; known = dirname(resolve(known))) {
    try {
      return join(realpathSync.native(known), missing.reverse().join(sep));
    } catch {
      if (known === dirname(resolve(known)) || missing.push(basename(resolve(known))) > DEEPEST_MISSING)
        return resolve(path);
    }
  }
}
