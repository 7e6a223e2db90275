import { existsSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError, LIMITS } from "@crossfoot/core";
import { fileError, type OutputOptions, refuseToOverwrite, refuseToReplace, writeOutput } from "@crossfoot/core/node";
import { indentedJson } from "../check/canonical/stringify.js";
import { readSubmission, type Submission } from "../conformance/compare/submission.js";
import { readCorpus, type Corpus } from "../conformance/corpus/corpus.js";
import { SourceFile } from "../conformance/source-file.js";
import { readContent, realPath } from "./corpus-files.js";
import { FolderTree } from "./corpus-tree.js";

const GENERATED_RECEIPT_LIMIT = 8 * 2 ** 20;

/** A user's checkout of VATE: the corpus in it, and the files of one job on that corpus. */
export class Checkout {
  readonly corpus: Corpus;
  private readonly tree: FolderTree;
  private readonly named: string[] = [];

  /** The checkout begins two folders above `corpusRoot`. */
  constructor(corpusRoot: string) {
    this.tree = new FolderTree(dirname(dirname(realPath(corpusRoot))));
    const name = basename(resolve(corpusRoot)) || "corpus";
    this.corpus = readCorpus(this.tree, {
      name,
      root: this.tree.pathOf(corpusRoot),
      label: corpusRoot.replace(/[/\\]+$/, ""),
    });
  }

  /** A file that the user names, which may lie anywhere. */
  read(path: string): SourceFile {
    this.named.push(path);
    return new SourceFile(this.tree.pathOf(path), () => path, readContent(path, LIMITS.documentSize, "pipes too"));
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
      if (taken.size < taken.add(this.tree.pathOf(output)).size) continue;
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
