// A user's checkout of VATE on disk: the files that a conformance job may read, and those that it may write.
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "@crossfoot/core";
import {
  fileError,
  type OutputOptions,
  refuseToOverwrite,
  refuseToReplace,
  withFileErrors,
  writeOutput,
} from "@crossfoot/core/node";
import { indentedJson } from "../check/canonical/stringify.js";
import { addIfNew } from "../check/values.js";
import { readSubmission, type Submission } from "../conformance/compare/submission.js";
import { type Corpus, readCorpus } from "../conformance/corpus/corpus.js";
import { type Content, SourceFile, type Tree } from "../conformance/source-file.js";

/** VATE's limit for a generated receipt. Every file of a job is one record, so it serves for all. */
const MOST_BYTES = 8 * 2 ** 20;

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
    return new SourceFile(this.tree.locate(path), path, readContent(path, "pipes too"));
  }

  readSubmission(path: string): Submission {
    return readSubmission(this.read(path), new FolderTree(dirname(path)), this.corpus);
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
  if (!isStream(path)) return writeOutput(path, indentedJson(report), { force });
  withFileErrors("write", path, () => writeFileSync(path, indentedJson(report)));
}

/** Such as /dev/null, which scripts give to a runner that insists on a report. */
export function isStream(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats !== undefined && (stats.isCharacterDevice() || stats.isFIFO());
}

/** The files under a folder. No path or symbolic link leads out of it, and each file is read once. */
class FolderTree implements Tree {
  /** Ends with a separator. */
  private readonly top: string;
  private readonly files = new Map<string, SourceFile>();

  constructor(top: string) {
    const real = realPath(top);
    this.top = real.endsWith(sep) ? real : real + sep;
  }

  open(path: string): SourceFile {
    const file = this.files.get(path) ?? this.find(path);
    this.files.set(path, file).set(file.path, file);
    return file;
  }

  list(folder: string, depth: "shallow" | "deep"): string[] {
    const real = this.resolve(folder);
    return (this.within(real) === undefined ? [] : listEntries(real)).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      const inner = depth === "deep" && entry.isDirectory() ? this.list(path, depth) : [];
      return path.endsWith(".json") ? [path, ...inner] : inner;
    });
  }

  /** A file as reports name it: from the top of the tree if it is within, and else by its whole path. */
  locate(path: string): string {
    const real = realPath(path);
    return this.within(real) ?? real.replaceAll(sep, "/");
  }

  private find(path: string): SourceFile {
    const real = this.resolve(path);
    const inner = this.within(real);
    if (inner === undefined) return new SourceFile(path, path, { problem: `it lies outside ${this.top}` });
    return this.files.get(inner) ?? new SourceFile(inner, nameFromHere(real), readContent(real, "plain files"));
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
function readContent(path: string, accept: "plain files" | "pipes too"): Content {
  const tooLarge = { problem: `it is larger than ${MOST_BYTES / 2 ** 20} MiB` };
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return { problem: "it is a folder" };
    if (!stats.isFile() && (accept === "plain files" || stats.isCharacterDevice()))
      return { problem: "it is not a plain file" };
    if (stats.size > MOST_BYTES) return tooLarge;
    const data = readFileSync(path);
    return data.length > MOST_BYTES ? tooLarge : { data };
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
