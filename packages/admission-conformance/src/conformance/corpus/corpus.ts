// Reads a corpus from a checkout of VATE: which rules apply to it, its cases, and the manifest of its files.
import { formatList, isObject, type Remark, show } from "@crossfoot/core";
import { type Digest, digestOf } from "../../check/canonical/digest.js";
import { sortByCodePoint } from "../../check/canonical/stringify.js";
import { PROFILE } from "../../check/profile.js";
import { corpusForm, notUnderstood, staleIndex } from "../../check/rules/jobs.js";
import type { ImplementationReport, Registry } from "../../check/schema/index.js";
import { listItems, mustBe, mustBeOneOf, readShape } from "../../check/values.js";
import { registryShape } from "../../generated/shapes.js";
import { blame, blameUnreadable, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile, Tree } from "../source-file.js";
import { LINE_2026_07, RELEASE_0_3_0, RELEASE_0_3_1 } from "../versions/2026-07.js";
import { LINE_2026_09 } from "../versions/2026-09.js";
import { type Line, nameVersion } from "../versions/line.js";
import { type Check, CorpusCase, PROOF_INPUTS } from "./case.js";
import { followSnapshots } from "./field-path.js";
import { checkPairs } from "./pairing.js";
import { listBoundFiles } from "./request-binding.js";

export type ManifestEntry = ImplementationReport["corpus"]["manifest"][number];

export interface Corpus {
  name: string;
  /** The corpus's folder, from the top of the checkout. */
  root: string;
  line: Line;
  /** False if the index names a version or profile that Crossfoot does not know. */
  isUnderstood: boolean;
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

const LINES = [LINE_2026_07, LINE_2026_09];
const REGISTRY = "registries/evidence-vocabulary.v0.3.json";

/** Reads the corpus in the folder `root` of a checkout. `label` is that folder as the user named it. */
export function readCorpus(tree: Tree, { name, root, label }: { name: string; root: string; label: string }): Corpus {
  const files = sortByCodePoint(tree.list(`${root}/cases`, "shallow")).map((path) => tree.open(path));
  const index = tree.open(`${root}/corpus.json`);
  const { line: chosen, unknown = [], warnings } = chooseLine(tree, index, files);
  const { line, faults: ofRegistry } = applyRegistry(tree, chosen);
  const cases = files.map((file) => new CorpusCase(file, tree, line));
  const citations = cases.map((one) => listCitedFiles(one, index));
  const cited = [...new Set(citations.flatMap((one) => one.files))];
  const byPath = new Map(
    [...tree.list(root, "deep").map((path) => tree.open(path)), ...cited].map((file) => [file.path, file]),
  );
  byPath.delete(index.path);
  const listed = sortByCodePoint([...byPath.keys()]).flatMap((path) => byPath.get(path) ?? []);
  const manifest = listed.flatMap(({ path, rawDigest }) => (rawDigest ? { path, sha256: rawDigest.value } : []));
  const manifestFaults = [
    ...cases.flatMap((one) => one.faults),
    ...(unknown.length > 0 ? unknown : ofRegistry),
    ...citations.flatMap((one) => one.faults),
    ...[...files, ...cited].flatMap((file) => blame(file, corpusForm, line.findRoundedNumber(file.value))),
    ...cited.flatMap(checkRecordVersion),
    ...listed.flatMap((file) => (file.rawDigest ? [] : blameUnreadable(corpusForm, file))),
  ];
  const message = `there are no case files in ${label}/cases; the corpus root is a folder such as conformance/al2-vate-v0.3`;
  const empty = blame(undefined, corpusForm, cases.length === 0 && { pointer: "", message });
  return {
    ...{ name, root, line, isUnderstood: unknown.length === 0, cases, index, inputs: [...files, ...cited] },
    manifest,
    digest: digestOf(manifest),
    manifestFaults,
    faults: [...manifestFaults, ...checkPairs(cases), ...empty],
    warnings: warnings ?? checkIndex(manifest, index, line),
  };
}

/**
 * The line that a corpus's index names. Cases that need the newer line get its rules even under an older index, as
 * when they were just added. Without an index, the vocabulary's version stands in.
 */
function chooseLine(
  tree: Tree,
  index: SourceFile,
  cases: readonly SourceFile[],
): { line: Line; unknown?: Fault[]; warnings?: Fault[] } {
  const named = index.object
    ? LINES.find((line) => index.object?.version === nameVersion("conformance-corpus", line))
    : (LINES.find((line) => tree.open(REGISTRY).object?.version === nameVersion("evidence-vocabulary", line)) ??
      LINE_2026_07);
  if (!named || (index.object && index.object.profile !== PROFILE)) {
    const [key, known] = named
      ? ["profile", [PROFILE]]
      : ["version", LINES.map((line) => nameVersion("conformance-corpus", line))];
    const actual = index.object?.[key];
    const message = `the corpus's ${key} is ${show(actual ?? null)}; Crossfoot knows only ${formatList(known)}`;
    const unknown = blame(index, notUnderstood, { pointer: `/${key}`, message, actual });
    return { line: named ?? LINE_2026_09, unknown };
  }
  if (named.isStrict) return { line: named };
  const newer = cases.find(needsNewerLine);
  if (!newer) return { line: chooseOlderRelease(tree) };
  const message = `the index is of the 2026-07 line, but ${newer.path} is of the 2026-09 line, so that line's rules apply`;
  return { line: LINE_2026_09, warnings: index.object && blame(index, staleIndex, { pointer: "/version", message }) };
}

function needsNewerLine({ object: fields = {} }: SourceFile): boolean {
  const asksStatus = listItems<Check<"al2_context_checks">>(fields.al2_context_checks).some(
    (check) => check?.kind === "status",
  );
  return asksStatus || "sut_inputs" in fields || "request_binding" in fields;
}

/** These rules changed without a new version, so only the checkout's own schemas show which it has. */
function chooseOlderRelease(tree: Tree): Line {
  const lacks = (schema: string, group: string, name: string): boolean => {
    const members = tree.open(`schemas/${schema}.schema.json`).object?.[group];
    return isObject(members) && !(name in members);
  };
  if (!lacks("sut-result", "properties", "artifact_mode")) return LINE_2026_07;
  return lacks("admission-receipt", "$defs", "approvalConstraint") ? RELEASE_0_3_0 : RELEASE_0_3_1;
}

/** The line with the checkout's own evidence vocabulary, which grows between releases; with ours if it has none. */
function applyRegistry(tree: Tree, line: Line): { line: Line; faults: Fault[] } {
  if (!tree.list("registries", "shallow").includes(REGISTRY)) return { line, faults: [] };
  const file = tree.open(REGISTRY);
  if (!file.object) return { line, faults: blameUnreadable(corpusForm, file) };
  const { value: registry, faults: misshapen } = readShape(registryShape, file.object);
  const faults = blame(file, corpusForm, registry ? checkRegistry(registry, line) : misshapen);
  if (!registry || faults.length > 0) return { line, faults };
  const vocabulary = Object.fromEntries(registry.evidence_types.map((type) => [type.id, type.allowed_protocol_hints]));
  return { line: { ...line, vocabulary }, faults };
}

function checkRegistry(registry: Registry, line: Line): MaybeRemark[] {
  // The registry's format is the same on every line, so an older one still serves.
  const known: string[] = LINES.filter(({ date }) => date <= line.date).map((one) =>
    nameVersion("evidence-vocabulary", one),
  );
  const readIds = (key: "protocol_hints" | "evidence_types"): Set<string> => new Set(registry[key].map(({ id }) => id));
  const hints = readIds("protocol_hints");
  return [
    !known.includes(registry.version) && mustBeOneOf("/version", registry.version, known),
    ...(["protocol_hints", "evidence_types"] as const).map(
      (key) => readIds(key).size < registry[key].length && { pointer: `/${key}`, message: `${key} lists an id twice` },
    ),
    ...registry.evidence_types.map(
      ({ allowed_protocol_hints: allowed }, index) =>
        !allowed.every((hint) => hints.has(hint)) &&
        mustBe(`/evidence_types/${index}/allowed_protocol_hints`, allowed, "an array of registered protocol hints"),
    ),
  ];
}

/** The files that a case brings into the manifest. On the 2026-09 line, that is every file that any check reads. */
function listCitedFiles(corpusCase: CorpusCase, index: SourceFile): { files: SourceFile[]; faults: Fault[] } {
  const { definition, artifacts, tree, line } = corpusCase;
  const digestLinks = definition.linkage_checks?.filter(({ kind }) => kind === "admission_digest");
  const { artifact_reference_checks, attenuation_checks, al2_context_checks } = definition;
  const newer = line.isStrict ? [artifact_reference_checks, attenuation_checks, al2_context_checks, digestLinks] : [];
  const listArtifacts = (checks: readonly { artifact?: string }[] = []): string[] =>
    checks.flatMap(({ artifact }) => artifact ?? []);
  const references = [
    ...[definition.integrity_checks, definition.policy_snapshot_checks].flatMap(listArtifacts),
    ...corpusCase.mapChecks("trust_checks", (check) => check.trust_bundle),
    ...corpusCase.mapChecks("jose_checks", (check) => PROOF_INPUTS.map((input) => check[input])),
    ...newer.flatMap(listArtifacts),
  ];
  const paths = Object.values(artifacts).filter((path) => typeof path === "string");
  const files = [...paths.map((path) => tree.open(path)), ...references.map((name) => corpusCase.cited(name))];
  if (!line.isStrict || corpusCase.faults.length > 0) return { files, faults: [] };
  const bound = listBoundFiles(corpusCase);
  const message = "the case cites corpus.json, which holds the digest of what the cases cite";
  const faults = [
    ...corpusCase.mapChecks("policy_snapshot_checks", (check, at) => followSnapshots(corpusCase, check, at).faults),
    ...bound.faults,
    ...corpusCase.blame(files.includes(index) && { pointer: "", message }),
  ];
  return { files: [...files, ...bound.files], faults };
}

/** A receipt, context, proof or trust bundle of a later release may mean something else by the same fields. */
function checkRecordVersion(file: SourceFile): Fault[] {
  const actual = file.object?.version;
  if (typeof actual !== "string") return [];
  const [, date = ""] = /^vate-.*-(\d{4}-\d\d)$/.exec(actual) ?? [];
  if (date <= LINE_2026_09.date && !/^vate-(?!0\.[0-3]$)\d+\.\d+$/.test(actual)) return [];
  const message = `version is ${show(actual)}, which is newer than any that Crossfoot knows`;
  return blame(file, notUnderstood, { pointer: "/version", message, actual });
}

/** No check reads some of a corpus's files, so a change to one of those shows only here. */
function checkIndex(manifest: readonly ManifestEntry[], index: SourceFile, line: Line): Fault[] {
  if (index.rawDigest && !index.object) return blameUnreadable(staleIndex, index);
  if (!line.isStrict) return [];
  const present = new Map(manifest.map(({ path, sha256 }) => [path, sha256]));
  const remarks = listItems<ManifestEntry>(index.object?.manifest).map((entry, position): Remark | false => {
    const path = String(entry?.path);
    // The case schema is in the manifest, but nothing here is judged by it.
    const isSame = present.has(path)
      ? present.get(path) === entry?.sha256
      : path.endsWith("/conformance-case.schema.json");
    const message = `${path} has ${present.has(path) ? "changed" : "left the corpus"} since the index was written`;
    return !isSame && { pointer: `/manifest/${position}/sha256`, message };
  });
  return blame(index, staleIndex, remarks);
}
