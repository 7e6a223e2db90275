import { isArray } from "@crossfoot/core";
import { sortByCodePoint } from "../../check/canonical/stringify.js";
import { corpusForm, staleIndex } from "../../check/rules/conformance.js";
import { dig } from "../../check/values.js";
import { snapshotReferences } from "../audit/digest-checks.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import type { Line } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";
import { isFault, membersOf } from "./binding-manifest.js";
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

/** On the 2026-09 line, every file that any check reads is in the manifest. */
export function allCitedFiles(corpusCase: CorpusCase, faults: Fault[]): SourceFile[] {
  if (corpusCase.faults.length > 0) return [];
  const blocks = ["artifact_reference_checks", "attenuation_checks", "al2_context_checks"];
  const digests = corpusCase.block("linkage_checks").filter(({ fields }) => fields.kind === "admission_digest");
  const checks = [...blocks.flatMap((name) => corpusCase.block(name)), ...digests];
  const files = [
    ...citedFiles(corpusCase, faults),
    ...checks.flatMap(({ fields }) => corpusCase.cited(fields.artifact ?? "admission_receipt") ?? []),
  ];
  for (const check of corpusCase.block("policy_snapshot_checks")) snapshotReferences(corpusCase, check, faults);
  const manifest = corpusCase.requiresBinding ? corpusCase.named("request_binding_manifest") : undefined;
  const members = manifest ? membersOf(manifest, corpusCase.tree) : [];
  if (isFault(members)) faults.push(members);
  else files.push(...members.map(({ file }) => file));
  const index = corpusCase.file.path.replace(/cases\/[^/]*$/, "corpus.json");
  const message = "the case cites corpus.json, which holds the digest of what the cases cite";
  if (files.some(({ path }) => path === index)) faults.push(...corpusCase.malformed({ pointer: "", message }));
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

/** No check reads some of a corpus's files, so a change to one of those shows only here. */
export function indexWarnings(manifest: readonly ManifestEntry[], index: SourceFile, line: Line): Fault[] {
  if (index.rawDigest && !index.object) return [unreadable(index, staleIndex)];
  if (!line.watchesIndex) return [];
  const [listed, now] = [index.object?.manifest, new Map(manifest.map(({ path, sha256 }) => [path, sha256]))];
  const remarks = (isArray(listed) ? listed : []).map((entry, position) => {
    const path = String(dig(entry, "path"));
    // The case schema is in the manifest, but nothing here is judged by it.
    const same = now.has(path)
      ? now.get(path) === dig(entry, "sha256")
      : path.endsWith("/conformance-case.schema.json");
    const message = `${path} has ${now.has(path) ? "changed" : "left the corpus"} since the index was written`;
    return same ? undefined : { pointer: `/manifest/${position}/sha256`, message };
  });
  return faultsIn(index, staleIndex, remarks);
}
