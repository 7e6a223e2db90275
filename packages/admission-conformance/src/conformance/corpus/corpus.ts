import { digestOf, type Digest } from "../../check/canonical/digest.js";
import { sortByCodePoint } from "../../check/canonical/stringify.js";
import { corpusForm } from "../../check/rules/conformance.js";
import { faultsIn, type Fault } from "../fault.js";
import { lineOf, NEWEST } from "../lines/choose.js";
import type { Line } from "../lines/line.js";
import type { SourceFile, Tree } from "../source-file.js";
import { CorpusCase } from "./case.js";
import { indexWarnings, manifestOf, type ManifestEntry } from "./manifest.js";
import { pairingFaults } from "./pairing.js";
import { readVocabulary } from "./registry.js";
import { newerRecordFaults } from "./understood.js";

export interface Corpus {
  name: string;
  /** The corpus's folder, from the top of the checkout. */
  root: string;
  line: Line;
  /** False if the index names a version or profile that Crossfoot does not know. */
  understood: boolean;
  /** In the order of their file names. */
  cases: CorpusCase[];
  /** The committed `corpus.json`. */
  index: SourceFile;
  /** The cases' files and those that they cite. */
  inputs: SourceFile[];
  manifest: ManifestEntry[];
  digest: Digest;
  /** All that makes the corpus unusable. */
  faults: Fault[];
  /** Those of `faults` that put the manifest in doubt. */
  manifestFaults: Fault[];
  warnings: Fault[];
}

/** Reads the corpus in the folder `root` of a checkout. `label` is that folder as the user named it. */
export function readCorpus(tree: Tree, place: { name: string; root: string; label: string }): Corpus {
  const { name, root, label } = place;
  const files = sortByCodePoint(tree.list(`${root}/cases`, "shallow")).map((path) => tree.open(path));
  const index = tree.open(`${root}/corpus.json`);
  const { line, unknown, warnings } = lineOf(tree, index, files);
  const { vocabulary, faults: ofVocabulary } = readVocabulary(tree, line);
  const cases = files.map((file) => new CorpusCase(file, tree, { vocabulary, readTime: line.readTime }, line));
  const manifestFaults = unknown ? [unknown] : ofVocabulary;
  const cited = cases.flatMap((one) => line.citedFiles(one, manifestFaults));
  const inputs = [...files, ...cited];
  for (const file of new Set(inputs)) manifestFaults.push(...faultsIn(file, corpusForm, line.fileFault(file)));
  for (const file of new Set(cited)) manifestFaults.push(...newerRecordFaults(file, NEWEST));
  const listed = tree.list(root, "deep").map((path) => tree.open(path));
  const manifest = manifestOf([...listed, ...cited], index, manifestFaults);
  const broken = cases.filter(({ file }) => file.rawDigest && !file.object).flatMap((one) => one.faults);

  const faults = [...cases.flatMap((one) => one.faults), ...pairingFaults(cases), ...manifestFaults];
  if (cases.length === 0) {
    const message = `there are no case files in ${label}/cases; the corpus root is a folder such as conformance/al2-vate-v0.3`;
    faults.push({ rule: corpusForm, pointer: "", message });
  }
  return {
    name,
    root,
    line,
    understood: !unknown,
    cases,
    index,
    inputs,
    manifest,
    digest: digestOf(manifest),
    faults,
    manifestFaults: [...manifestFaults, ...broken, ...cases.flatMap((one) => one.unknown)],
    warnings: warnings.length > 0 ? warnings : indexWarnings(manifest, index, line),
  };
}
