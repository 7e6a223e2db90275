import { type Finding, findingOf, isInputError, isObject, type Kind, type Remark } from "@crossfoot/core";
import { placed, type SourceRecord, usableValue } from "@crossfoot/core/read";
import type { Bundle, EvidenceFile, Verifier } from "@crossfoot/core/verify";
import { judgementKind } from "../check/plan.js";
import { fidelityKind } from "../check/result.js";
import { runMismatch } from "../check/rules/commands.js";
import type { FidelityResult, Judgement } from "../check/schema/index.js";
import type { Run } from "../probe/cases.js";
import { readProbeFigures } from "../probe/measure.js";
import { RESULT, RunReader, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import { differenceFrom, recompute, strayVerdict } from "./recompute.js";

const CAVEAT =
  "Nothing is signed, and the judge was not asked again: this shows that the results follow from the transcripts and verdicts, not that the agent said these things or that the judge was right.";
const NO_DIGESTS = "These results carry no digests, so a changed reply or verdict shows only if it moves a figure.";

interface Stated {
  file: EvidenceFile;
  record: SourceRecord;
  result: FidelityResult;
}

async function recordsOf<T>(file: EvidenceFile, kind: Kind<T>): Promise<[SourceRecord, T][]> {
  const records: [SourceRecord, T][] = [];
  for await (const record of file.records()) records.push([record, usableValue(record, kind, file.path)]);
  return records;
}

async function runIn(file: EvidenceFile): Promise<Run> {
  const reader = new RunReader(file.path);
  for await (const record of file.records()) reader.add(record);
  return reader.finish();
}

function mismatch({ path }: EvidenceFile, remark: Remark, record?: SourceRecord): Finding {
  const finding = findingOf(runMismatch, fidelityKind.id, remark);
  return record ? placed(finding, record, path) : { file: path, ...finding };
}

function compare(run: Run, judgements: Judgement[], stated: Stated[], transcripts: EvidenceFile): Finding[] {
  const [first] = stated;
  if (!first) return [];
  const due = recompute(run, judgements, first.result)?.results;
  if (!due)
    return [mismatch(first.file, { pointer: "", message: "this result carries no usable profile" }, first.record)];
  const turnOf = ({ probe }: FidelityResult): number => probe.turnNumber;
  const wrong = stated.flatMap(({ file, record, result }) => {
    const own = due.find((one) => turnOf(one) === turnOf(result));
    const none = {
      pointer: "/probe/turnNumber",
      message: `the transcripts and verdicts give no result for turn ${turnOf(result)}`,
    };
    const remark = own ? differenceFrom(result, own, run) : none;
    return remark ? mismatch(file, remark, record) : [];
  });
  const missing = due.filter((one) => !stated.some(({ result }) => turnOf(result) === turnOf(one)));
  const message = (one: FidelityResult): string =>
    `the result for turn ${turnOf(one)} is missing; the verdicts make it a ${one.classification}`;
  return [...wrong, ...missing.map((one) => mismatch(transcripts, { pointer: "", message: message(one) }))];
}

async function bundleOf({ results, transcripts, verdicts }: RunFiles): Promise<Bundle> {
  const agent = results[0]?.first?.agent;
  const roles = [
    ...results.map((file) => [file, "probe result"] as const),
    [transcripts, "transcripts"],
    [verdicts, "verdicts"],
  ] as const;
  const bundle = {
    title: `Fidelity probe${isObject(agent) && typeof agent.id === "string" ? ` of ${agent.id}` : ""}`,
    files: roles.flatMap(([file, role]) => (file ? { path: file.path, role } : [])),
    findings: [] as Finding[],
    checked: [] as string[],
    lacking: [
      !transcripts && "the probe's transcripts",
      !verdicts && "the judge's verdicts",
      !results[0] && "the probe's results",
    ].filter((one) => one !== false),
    caveats: [CAVEAT],
  };
  let reading = transcripts;
  try {
    const run = transcripts && (await runIn(transcripts));
    reading = verdicts;
    const judgements = verdicts && (await recordsOf(verdicts, judgementKind)).map(([, judgement]) => judgement);
    const stated: Stated[] = [];
    for (const file of results) {
      reading = file;
      const records = await recordsOf(file, fidelityKind);
      if (records.length === 0)
        bundle.findings.push(mismatch(file, { pointer: "", message: "this file holds no result" }));
      stated.push(...records.map(([record, result]) => ({ file, record, result })));
    }
    if (!run || !judgements) return bundle;
    const stray = strayVerdict(run, judgements);
    if (stray !== undefined) bundle.findings.push(mismatch(verdicts, { pointer: "", message: stray }));
    else bundle.findings.push(...compare(run, judgements, stated, transcripts));
    bundle.checked.push("the verdicts against the transcripts, with the tool rules applied again");
    if (stated.length > 0) bundle.checked.push("every score, rate and class, recomputed from the verdicts");
    if (stated.some(({ result }) => !readProbeFigures(result))) bundle.caveats.push(NO_DIGESTS);
  } catch (error) {
    if (!isInputError(error) || !reading) throw error;
    bundle.findings.push(
      ...(error.findings.length > 0 ? error.findings : [mismatch(reading, { pointer: "", message: error.message })]),
    );
  }
  return bundle;
}

/** Recomputes a probe's results from its transcripts and verdicts. Other results are left to `check`. */
export const verifier: Verifier = {
  standard: "fidelity",
  verify: (files) => Promise.all(runsAmong(files).map(bundleOf)),
};

// Which of the files that were sent belong to one probe.

export interface RunFiles {
  results: EvidenceFile[];
  transcripts?: EvidenceFile;
  verdicts?: EvidenceFile;
}

type Role = "transcripts" | "verdicts" | "results";

function roleByContent({ first, kind, name }: EvidenceFile): Role | undefined {
  if (first?.format === "crossfoot-fidelity-transcripts")
    return name.includes(".abandoned-") ? undefined : "transcripts";
  if (typeof first?.caseId === "string" && first.caseId.startsWith("turn-") && "verdict" in first) return "verdicts";
  const extension = isObject(first?.metadata) ? first.metadata.crossfoot : undefined;
  return kind === fidelityKind.id && isObject(extension) && "probe" in extension ? "results" : undefined;
}

function roleByName({ name }: EvidenceFile): Role | undefined {
  return name === TRANSCRIPTS
    ? "transcripts"
    : name === VERDICTS
      ? "verdicts"
      : RESULT.test(name)
        ? "results"
        : undefined;
}

function runIdOf({ first }: EvidenceFile): unknown {
  return isObject(first?.probe) ? String(first.probe.probeId).replace(/\/turn-\d+$/, "") : first?.runId;
}

/** A file goes with the transcripts in its folder, or else with the only ones that it can belong to. */
export function runsAmong(files: readonly EvidenceFile[]): RunFiles[] {
  const folders = new Set(files.filter(roleByContent).map(({ folder }) => folder));
  // Beside a run's files, one that has the name of its evidence is that evidence, however broken.
  const withRole = (role: Role): EvidenceFile[] =>
    files.filter((file) => (roleByContent(file) ?? (folders.has(file.folder) ? roleByName(file) : undefined)) === role);
  const runs: RunFiles[] = withRole("transcripts").map((transcripts) => ({ results: [], transcripts }));
  const homeOf = (file: EvidenceFile, open: RunFiles[], fits: (run: RunFiles) => boolean): RunFiles => {
    const near = open.filter((run) => (run.transcripts ?? run.verdicts ?? run.results[0])?.folder === file.folder);
    const fitting = open.filter(fits);
    const home = near.find(fits) ?? near[0] ?? (fitting.length === 1 ? fitting[0] : undefined) ?? { results: [] };
    if (!runs.includes(home)) runs.push(home);
    return home;
  };
  for (const file of withRole("verdicts"))
    homeOf(
      file,
      runs.filter(({ verdicts }) => !verdicts),
      ({ transcripts }) => !!transcripts,
    ).verdicts = file;
  for (const file of withRole("results")) {
    homeOf(
      file,
      runs,
      ({ transcripts }) => transcripts !== undefined && runIdOf(transcripts) === runIdOf(file),
    ).results.push(file);
  }
  return runs;
}
