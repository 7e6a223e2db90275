import { digestOf, type Digest } from "../../canonical/digest.js";
import { sortByCodePoint } from "../../canonical/texts.js";
import { corpusForm } from "../../rules/runner.js";
import type { Fault } from "../fault.js";
import type { SourceFile, Tree } from "../source-file.js";
import { CorpusCase } from "./case.js";
import { readIsoTime } from "./iso-time.js";
import { citedFiles, manifestOf, type ManifestEntry } from "./manifest.js";
import { pairingFaults } from "./pairing.js";
import { readVocabulary } from "./registry.js";

export interface Corpus {
  name: string;
  /** The corpus's folder, from the top of the checkout. */
  root: string;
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
}

/** Reads the corpus in the folder `root` of a checkout. `label` is that folder as the user named it. */
export function readCorpus(tree: Tree, place: { name: string; root: string; label: string }): Corpus {
  const { name, root, label } = place;
  const { vocabulary, faults: manifestFaults } = readVocabulary(tree);
  const dialect = { vocabulary, readTime: readIsoTime };
  const paths = sortByCodePoint(tree.list(`${root}/cases`, "shallow"));
  const cases = paths.map((path) => new CorpusCase(tree.open(path), tree, dialect));
  const index = tree.open(`${root}/corpus.json`);
  const cited = cases.flatMap((one) => citedFiles(one, manifestFaults));
  const listed = tree.list(root, "deep").map((path) => tree.open(path));
  const manifest = manifestOf([...listed, ...cited], index, manifestFaults);
  const broken = cases.filter(({ file }) => file.rawDigest && !file.object).flatMap((one) => one.faults);

  const faults = [...cases.flatMap((one) => one.faults), ...pairingFaults(cases), ...manifestFaults];
  if (cases.length === 0) {
    const message = `there are no case files in ${label}/cases; the corpus root is a folder such as conformance/al2-vate-v0.3`;
    faults.push({ rule: corpusForm, pointer: "", message });
  }
  const inputs = [...cases.map(({ file }) => file), ...cited];
  return {
    name,
    root,
    cases,
    index,
    inputs,
    manifest,
    digest: digestOf(manifest),
    faults,
    manifestFaults: [...manifestFaults, ...broken],
  };
}
