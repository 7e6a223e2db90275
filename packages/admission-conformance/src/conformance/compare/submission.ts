// A file of SUT results, as far as it can be made out. VATE's runner judges the cases of a faulty file all the same.
import { didYouMean, isObject, type Remark, type Shape, show } from "@crossfoot/core";
import { looseResult, submissionForm } from "../../check/rules/jobs.js";
import type { SutResults } from "../../check/schema/index.js";
import { A_TIMESTAMP } from "../../check/time.js";
import { isOneOf, listItems, mustBe, mustBeOneOf, readShape, type Unchecked } from "../../check/values.js";
import { resultsAuthorShape, resultsHeadShape } from "../../generated/shapes.js";
import type { Corpus } from "../corpus/corpus.js";
import { blame, blameUnreadable, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile, Tree } from "../source-file.js";
import { type Line, nameVersion } from "../versions/line.js";

export const FIXTURE_MODE = "corpus-fixture-validation";
export const GENERATED_MODE = "generated-receipts";
export const ARTIFACT_MODES = [FIXTURE_MODE, GENERATED_MODE] as const;
export type ArtifactMode = (typeof ARTIFACT_MODES)[number];

export type SutResult = SutResults["results"][number];

/** An entry of `results`. */
export interface Result {
  fields: Unchecked<SutResult>;
  pointer: string;
  /** The mode that it is judged in, and what is wrong with the one that it states. */
  mode: ArtifactMode;
  modeFault?: Remark;
}

export interface Submission {
  file: SourceFile;
  /** Where the files that it cites lie. */
  folder: Tree;
  mode: ArtifactMode;
  entries: Result[];
  /** Of two results for one case, the last. */
  byCase: ReadonlyMap<unknown, Result>;
  /** What fails the file as a whole. The two lists below are among them. */
  faults: Fault[];
  entryFaults: Fault[];
  identityFaults: Fault[];
}

const MOST_SUGGESTIONS = 100;

export function readSubmission(file: SourceFile, folder: Tree, corpus: Corpus): Submission {
  const envelope: Unchecked<SutResults> = file.object ?? {};
  const mode = isOneOf(envelope.artifact_mode, ARTIFACT_MODES) ? envelope.artifact_mode : FIXTURE_MODE;
  const ids = new Set(corpus.cases.map(({ id }) => id));
  const [entries, byCase, remarks] = [[] as Result[], new Map<unknown, Result>(), [] as Remark[]];
  for (const [index, fields] of listItems<SutResult>(envelope.results).entries()) {
    const [pointer, id] = [`/results/${index}`, fields?.case_id];
    const result = isObject(fields) ? { fields, pointer, ...chooseMode(mode, fields, pointer) } : undefined;
    const at = `${pointer}/case_id`;
    if (result) entries.push(result);
    if (!result) remarks.push(mustBe(pointer, fields, "an object"));
    else if (typeof id !== "string") remarks.push(mustBe(at, id, "a string"));
    else {
      if (byCase.has(id))
        remarks.push({ pointer: at, message: `the case ${show(id)} has a second result here`, actual: id });
      else if (!ids.has(id)) {
        const meant = remarks.length < MOST_SUGGESTIONS ? didYouMean(id, [...ids]) : "";
        remarks.push({ pointer: at, message: `the corpus has no case ${show(id)}${meant}`, actual: id });
      }
      byCase.set(id, result);
    }
  }
  const entryFaults = blame(file, submissionForm, remarks);
  const identityFaults = file.object ? checkIdentity(file, envelope, corpus.line) : [];
  const ofEnvelope = file.object
    ? blame(file, submissionForm, checkEnvelope(envelope, corpus))
    : blameUnreadable(submissionForm, file);
  const faults = [...ofEnvelope, ...entryFaults, ...identityFaults];
  return { file, folder, mode, entries, byCase, faults, entryFaults, identityFaults };
}

function chooseMode(
  usual: ArtifactMode,
  { artifact_mode: mode = usual }: Result["fields"],
  pointer: string,
): Pick<Result, "mode" | "modeFault"> {
  const at = `${pointer}/artifact_mode`;
  if (!isOneOf(mode, ARTIFACT_MODES)) return { mode: usual, modeFault: mustBeOneOf(at, mode, ARTIFACT_MODES) };
  if (usual !== GENERATED_MODE || mode === usual) return { mode };
  return { mode, modeFault: mustBe(at, mode, `${show(usual)}, since the file's is`) };
}

function checkEnvelope(envelope: Unchecked<SutResults>, { digest: expected, index, line }: Corpus): MaybeRemark[] {
  const [{ version, corpus }, due] = [envelope, nameVersion("sut-results", line)];
  const actual = corpus?.digest;
  const message = line.sameDigest(actual, index.object?.digest ?? expected)
    ? "corpus.digest is the one in corpus.json, but the checkout's files have changed since, perhaps only in their line endings"
    : `corpus.digest is not that of this corpus, which is sha-256 ${expected.value}`;
  return [
    version !== due && mustBe("/version", version, `${show(due)}, since the corpus is of the ${line.date} line`),
    ...(readShape(resultsHeadShape, envelope).faults ?? []),
    line.findRoundedNumber(envelope),
    isObject(corpus) && !line.sameDigest(actual, expected) && { pointer: "/corpus/digest", message, expected, actual },
  ];
}

/** Who wrote the results, and when. The 2026-07 line does not ask, so there it is a warning. */
function checkIdentity(file: SourceFile, envelope: Unchecked<SutResults>, line: Line): Fault[] {
  const { faults = [] } = readShape(resultsAuthorShape, envelope);
  if (!line.isStrict) return blame(file, looseResult, faults);
  const time = envelope.generated_at;
  return blame(file, submissionForm, [!line.readTime(time) && mustBe("/generated_at", time, A_TIMESTAMP), ...faults]);
}

/** Reads a part of a result. On the 2026-07 line, a member that is null counts as left out. */
export function readResultPart<T>(
  shape: Shape<T>,
  part: unknown,
  at: string,
  line: Line,
): ReturnType<typeof readShape<T>> {
  const dropNulls = (_: string, value: unknown): unknown => value ?? undefined;
  const keepsNulls = line.isStrict || !isObject(part) || shape.fits(part);
  return readShape(shape, keepsNulls ? part : JSON.parse(JSON.stringify(part, dropNulls)), at);
}

export function countModes(modes: readonly unknown[]): Record<ArtifactMode, number> {
  const count = (mode: ArtifactMode): number => modes.filter((one) => one === mode).length;
  return { [FIXTURE_MODE]: count(FIXTURE_MODE), [GENERATED_MODE]: count(GENERATED_MODE) };
}
