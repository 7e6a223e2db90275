import { didYouMean, isArray, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { PROFILE } from "../../check/profile.js";
import { dig, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import { submissionForm } from "../../check/rules/conformance.js";
import type { Corpus } from "../corpus/corpus.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import { versionOf } from "../lines/line.js";
import { ARTIFACT_MODES, type ArtifactMode, FIXTURE_MODE, GENERATED_MODE } from "../reports/vocabulary.js";
import type { SourceFile, Tree } from "../source-file.js";

/** An entry of `results`. */
export interface Result {
  fields: JsonObject;
  pointer: string;
}

/** A SUT results file, as far as it can be made out. */
export interface Submission {
  file: SourceFile;
  /** Where its generated receipts lie. */
  folder: Tree;
  mode: ArtifactMode;
  /** Of two results for one case, the last. */
  results: ReadonlyMap<string, Result>;
  /** What fails the file as a whole. Its cases are judged all the same. */
  faults: Fault[];
  /** Those of `faults` that are about the entries of `results`. */
  entryFaults: Fault[];
}

const SUGGESTIONS = 100;

export function readSubmission(file: SourceFile, folder: Tree, corpus: Corpus): Submission {
  const results = new Map<string, Result>();
  if (!file.object)
    return { file, folder, mode: FIXTURE_MODE, results, faults: [unreadable(file, submissionForm)], entryFaults: [] };
  const remarks: Remark[] = [];
  const { artifact_mode: mode, results: entries } = file.object;
  const ids = new Set(corpus.cases.map(({ id }) => id));
  for (const [index, fields] of (isArray(entries) ? entries : []).entries()) {
    const [pointer, id] = [`/results/${index}`, dig(fields, "case_id")];
    const at = `${pointer}/case_id`;
    if (!isObject(fields)) remarks.push(mustBe(pointer, fields, "an object"));
    else if (typeof id !== "string") remarks.push(mustBe(at, id, "a string"));
    else {
      if (results.has(id))
        remarks.push({ pointer: at, message: `the case ${show(id)} has a second result here`, actual: id });
      else if (!ids.has(id)) {
        const meant = remarks.length < SUGGESTIONS ? didYouMean(id, [...ids]) : "";
        remarks.push({ pointer: at, message: `the corpus has no case ${show(id)}${meant}`, actual: id });
      }
      results.set(id, { fields, pointer });
    }
  }
  return {
    file,
    folder,
    mode: isOneOf(mode, ARTIFACT_MODES) ? mode : FIXTURE_MODE,
    results,
    faults: faultsIn(file, submissionForm, [
      ...envelopeFaults(file.object, corpus),
      corpus.line.fileFault(file),
      ...remarks,
    ]),
    entryFaults: faultsIn(file, submissionForm, remarks),
  };
}

function envelopeFaults(envelope: JsonObject, { digest: expected, index, line }: Corpus): Remark[] {
  const { version, profile, artifact_mode: mode = FIXTURE_MODE, corpus, implementation = {}, results = [] } = envelope;
  const faults: Remark[] = [];
  const due = versionOf("sut-results", line);
  if (version !== due)
    faults.push(mustBe("/version", version, `${show(due)}, since the corpus is of the ${line.date} line`));
  if (profile !== PROFILE) faults.push(mustBeOneOf("/profile", profile, [PROFILE]));
  if (!isOneOf(mode, ARTIFACT_MODES)) faults.push(mustBeOneOf("/artifact_mode", mode, ARTIFACT_MODES));
  if (!isObject(implementation)) faults.push(mustBe("/implementation", implementation, "an object"));
  if (!isArray(results)) faults.push(mustBe("/results", results, "an array"));
  if (!isObject(corpus))
    return [...faults, mustBe("/corpus", corpus, "an object with the corpus's profile and digest")];
  if (corpus.profile !== PROFILE) faults.push(mustBeOneOf("/corpus/profile", corpus.profile, [PROFILE]));
  if (!line.sameDigest(corpus.digest, expected)) {
    const message = line.sameDigest(corpus.digest, index.object?.digest ?? expected)
      ? "corpus.digest is the one in corpus.json, but the checkout's files have changed since, perhaps only in their line endings"
      : `corpus.digest is not that of this corpus, which is sha-256 ${expected.value}`;
    faults.push({ pointer: "/corpus/digest", message, expected, actual: corpus.digest });
  }
  return faults;
}

/** The mode that a result is judged in, and what is wrong with the one that it states. */
export function modeOf(
  { mode: usual }: Submission,
  result: Result | undefined,
): { mode: ArtifactMode; fault?: Remark } {
  if (!result) return { mode: usual };
  const { artifact_mode: mode = usual } = result.fields;
  const at = `${result.pointer}/artifact_mode`;
  if (!isOneOf(mode, ARTIFACT_MODES)) return { mode: usual, fault: mustBeOneOf(at, mode, ARTIFACT_MODES) };
  if (usual === GENERATED_MODE && mode !== usual)
    return { mode, fault: mustBe(at, mode, `${show(usual)}, since the file's is`) };
  return { mode };
}

/** Generated receipts count only in their own mode. */
export function strayGeneratedFault({ fields, pointer }: Result): Remark | undefined {
  if (!("generated_artifacts" in fields)) return undefined;
  const message = `generated_artifacts needs the artifact_mode ${show(GENERATED_MODE)}`;
  return { pointer: `${pointer}/generated_artifacts`, message, atKey: true };
}
