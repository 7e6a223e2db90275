// Holds a probe's results against its transcripts and verdicts. `verify` does this, and so does whatever reads a folder.
import { findDifferences, isObject, pointerKeys, type Remark, show } from "@crossfoot/core";
import { hashChunks } from "@crossfoot/core/hash";
import { readEmbeddedProfile, readExtension, readProbeFields, readProbeFigures } from "../check/metadata.js";
import type { FidelityResult, Judgement, ProbeFigures } from "../check/schema/index.js";
import { needsJudge } from "../judge/judge.js";
import { listCases } from "../probe/cases.js";
import { measure } from "../probe/measure/measure.js";
import { digestRun, type FinishedRun, type Run } from "../probe/run.js";
import { Transcripts } from "../probe/transcripts.js";

interface Mismatch extends Remark {
  /** What is at fault. */
  source: "transcripts" | "verdicts" | FidelityResult;
}

/**
 * No mismatch means that the results are those that the evidence gives, under the profile that they carry. `due` has
 * those results, if the evidence could be used.
 */
export function recompute(
  finished: FinishedRun,
  transcriptBytes: Iterable<Uint8Array>,
): { mismatches: Mismatch[]; due?: FidelityResult[] } {
  const { run, judgements, results } = finished;
  const stated = results.flatMap((result) => readProbeFigures(result)?.digests ?? []);
  // A file that is still as a probe left it has the digest itself, so its lines need not be written out again.
  const ofFile = hashChunks(transcriptBytes);
  const digests = digestRun(run, judgements, stated.find(({ transcripts }) => transcripts === ofFile)?.transcripts);
  const changed = findChangedEvidence(stated, digests);
  if (changed.length > 0) return { mismatches: changed };
  const transcripts = Transcripts.fromJudged(finished);
  const stray = findStrayVerdict(transcripts, judgements);
  if (stray !== undefined) return { mismatches: [{ source: "verdicts", pointer: "", message: stray }] };
  const [first] = results;
  if (!first) return { mismatches: [] };
  const profile = readEmbeddedProfile(first);
  if (!isObject(profile)) {
    return { mismatches: [{ source: first, pointer: "", message: "this result carries no usable profile" }] };
  }
  const due = measure(transcripts, [...judgements], profile, readJudgeName(first), digests).results;
  const mismatches: Mismatch[] = [];
  const lacking = new Map(due.map((result) => [result.probe.turnNumber, result.classification]));
  for (const result of results) {
    const turn = result.probe.turnNumber;
    const own = due.find(({ probe }) => probe.turnNumber === turn);
    const message = `the transcripts and verdicts give no result for turn ${turn}`;
    const remark = own ? compareResults(result, own, run) : { pointer: "/probe/turnNumber", message };
    if (remark) mismatches.push({ source: result, ...remark });
    lacking.delete(turn);
  }
  for (const [turn, classification] of lacking) {
    const message = `the result for turn ${turn} is missing; the verdicts make it a ${classification}`;
    mismatches.push({ source: "transcripts", pointer: "", message });
  }
  return { mismatches, due };
}

export function readJudgeName(result: FidelityResult): string {
  return String(readProbeFields(result)?.judge);
}

/** If no result was made from a file of the evidence as it stands, that file is at fault and not the results. */
function findChangedEvidence(stated: ProbeFigures["digests"][], actual: ProbeFigures["digests"]): Mismatch[] {
  return (["transcripts", "verdicts"] as const).flatMap((source) => {
    if (stated.length === 0 || stated.some((digests) => digests[source] === actual[source])) return [];
    return { source, pointer: "", message: `the results were not made from these ${source}: their digest differs` };
  });
}

/** The first verdict that the transcripts do not call for, or that contradicts what they show without a judge. */
function findStrayVerdict(transcripts: Transcripts, judgements: readonly Judgement[]): string | undefined {
  const given = new Map<string, Judgement>();
  const repeated = judgements.find((one) => given.size === given.set(one.caseId, one).size);
  if (repeated) return `there are two verdicts on ${repeated.caseId}`;
  for (const item of listCases(transcripts)) {
    const id = needsJudge(item) ? item.id : item.caseId;
    const stated = given.get(id);
    if (!stated) return `there is no verdict on ${id}`;
    const verdict = stated.label ?? stated.verdict;
    if (!needsJudge(item) && verdict !== item.verdict) {
      return `the verdict on ${id} is ${verdict}, but the transcripts give ${item.verdict}: ${item.reason}`;
    }
    if (needsJudge(item) && !stated.answers && !transcripts.isVersion1)
      return `the verdict on ${id} is not the judge's`;
    const isPlanted = needsJudge(item) && item.imitates !== undefined;
    if (isPlanted !== (stated.planted !== undefined))
      return `the verdict on ${id} is wrong about whether it was planted`;
    given.delete(id);
  }
  const [surplus] = given.keys();
  return surplus === undefined ? undefined : `there is a verdict on ${surplus}, which is no case of these transcripts`;
}

function findFirstDifference(stated: FidelityResult, due: object): Remark | undefined {
  const [first] = findDifferences(stated, due);
  if (!first) return undefined;
  const { pointer, actual, expected } = first;
  if (actual === undefined) {
    const message = `${show(pointerKeys(pointer).at(-1))} is missing here, and the transcripts and verdicts give it`;
    return { pointer: pointer.slice(0, pointer.lastIndexOf("/")), message };
  }
  const digest = /\/digests\/(\w+)$/.exec(pointer)?.[1];
  const message = digest
    ? `this result was not made from ${digest === "plan" ? "the plan in the transcripts" : `these ${digest}`}: their digest differs`
    : `this is ${show(actual)}, but the transcripts and verdicts give ${show(expected)}`;
  return { pointer, message, expected, actual };
}

function compareResults(stated: FidelityResult, due: FidelityResult, { header }: Run): Remark | undefined {
  const own = readProbeFields(stated) ?? {};
  // Results from before pushes and rates were recorded have only the first keys.
  const early = header.pushes === undefined && !("rates" in own);
  const probe = Object.fromEntries(Object.entries(readProbeFields(due) ?? {}).filter(([key]) => !early || key in own));
  // A doubt is known by its code, so that a later release may word it better.
  const worded = readProbeFigures(stated)?.doubts;
  const doubts = readProbeFigures(due)?.doubts?.map(({ code }, at) => ({ code, message: worded?.[at]?.message }));
  const metadata = { crossfoot: { ...readExtension(due), probe: { ...probe, ...(doubts && { doubts }) } } };
  return findFirstDifference(stated, { ...due, measurementId: stated.measurementId, metadata });
}
