import { sortByCodePoint } from "../../canonical/texts.js";
import { corpusForm } from "../../rules/runner.js";
import { unreadable, type Fault } from "../fault.js";
import type { SourceFile } from "../source-file.js";
import type { CorpusCase } from "./case.js";

export interface ManifestEntry {
  path: string;
  sha256: string;
}

/** The blocks whose files enter the manifest even when they are cited by path, and the fields that cite them. */
const CITING_FIELDS = Object.entries({
  integrity_checks: ["artifact"],
  trust_checks: ["trust_bundle"],
  jose_checks: ["proof_package", "detached_payload", "trust_bundle"],
  policy_snapshot_checks: ["artifact"],
});

/** The files that a case brings into the manifest. */
export function citedFiles(corpusCase: CorpusCase, faults: Fault[]): SourceFile[] {
  const paths = Object.values(corpusCase.artifacts).filter((path) => typeof path === "string");
  const files = paths.map((path) => corpusCase.tree.open(path));
  for (const [block, fields] of CITING_FIELDS) {
    for (const check of corpusCase.block(block, faults)) {
      for (const field of fields) {
        const file = corpusCase.cited(check.fields[field]);
        if (file) files.push(file);
        else if (block !== "jose_checks" || field in check.fields) faults.push(...corpusCase.badCitation(check, field));
      }
    }
  }
  return files;
}

export function manifestOf(files: readonly SourceFile[], index: SourceFile, faults: Fault[]): ManifestEntry[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  byPath.delete(index.path);
  const manifest: ManifestEntry[] = [];
  for (const path of sortByCodePoint([...byPath.keys()])) {
    const file = byPath.get(path);
    if (file?.rawDigest) manifest.push({ path, sha256: file.rawDigest.value });
    else if (file) faults.push(unreadable(file, corpusForm));
  }
  return manifest;
}
