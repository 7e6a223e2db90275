// This standard's part in `verify`: it sorts the files into runs, recomputes each, and says what it shows.
import { type Finding, findingOf, isInputError, isObject, type Kind, type Remark } from "@crossfoot/core";
import { checkSource, placed, type SourceRecord, usableValue } from "@crossfoot/core/read";
import type { Bundle, EvidenceFile, Verifier } from "@crossfoot/core/verify";
import { judgementKind } from "../check/plan.js";
import { readProbeFigures, toRunId } from "../check/metadata.js";
import { fidelityKind } from "../check/result.js";
import { runMismatch } from "../check/rules/commands.js";
import type { FidelityResult } from "../check/schema/index.js";
import { REPORT, RESULT, type Run, RunReader, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import { DriftCheck } from "./drift/drift.js";
import { drawSeries, summarizeAgents } from "./drift/page.js";
import { type FinishedRun, recompute } from "./recompute.js";
import { runPage } from "./report.js";
import { drawResults, drawRun } from "./sections.js";
import { summarizeResults } from "./summary.js";

const CAVEAT =
  "Nothing is signed, and the judge was not asked again: this shows that the results follow from the transcripts and verdicts, not that the agent said these things or that the judge was right.";
const NO_DIGESTS = "These results carry no digests, so a changed reply or verdict shows only if it moves a figure.";
const VERSION_1 = "These verdicts are of an earlier release, so its findings on tool calls were taken as they stand.";

/** Recomputes a probe's results from its transcripts and verdicts. Other results can only be consistent. */
export const verifier: Verifier = {
  standard: "fidelity",
  async verify(files, { now }) {
    const runs = groupIntoRuns(files);
    const ofRuns = new Set(runs.flatMap(({ results }) => results));
    const others = files.filter((file) => file.kind === fidelityKind.id && !ofRuns.has(file));
    const byFolder = [...new Set(others.map(({ folder }) => folder))].map((folder) =>
      others.filter((file) => file.folder === folder),
    );
    return Promise.all([
      ...runs.map((run) => verifyRun(run, files)),
      ...byFolder.map((group) => describeResults(group, now)),
    ]);
  },
};

async function verifyRun({ results, transcripts, verdicts }: RunFiles, all: readonly EvidenceFile[]): Promise<Bundle> {
  const agent = results[0]?.first?.agent;
  const roles = [
    ...results.map((file) => [file, "probe result"] as const),
    [transcripts, "transcripts"],
    [verdicts, "verdicts"],
  ] as const;
  const bundle: Bundle = {
    title: `Fidelity probe${isObject(agent) && typeof agent.id === "string" ? ` of ${agent.id}` : ""}`,
    files: roles.flatMap(([file, role]) => (file ? { path: file.path, role } : [])),
    findings: [],
    checked: [],
    lacking: [
      !transcripts && "the probe's transcripts",
      !verdicts && "the judge's verdicts",
      !results[0] && "the probe's results",
    ].filter((one) => one !== false),
    caveats: [CAVEAT],
  };
  const restsOn = bundle.files.map(({ path }) => path);
  const places = new Map<FidelityResult, [EvidenceFile, SourceRecord]>();
  let reading = transcripts;
  try {
    const run = transcripts && (await readRun(transcripts));
    reading = verdicts;
    const judgements = verdicts && (await readRecords(verdicts, judgementKind)).map(([, judgement]) => judgement);
    for (reading of results) {
      const records = await readRecords(reading, fidelityKind);
      if (records.length === 0)
        bundle.findings.push(reportMismatch({ pointer: "", message: "this file holds no result" }, reading));
      for (const [record, result] of records) places.set(result, [reading, record]);
    }
    const stated = [...places.keys()].sort((a, b) => a.probe.turnNumber - b.probe.turnNumber);
    if (!run || !judgements) {
      const summary = summarizeResults(stated, { stated: true });
      return { ...bundle, result: stated[0] && { summary, charts: () => drawResults(stated), restsOn } };
    }
    reading = transcripts;
    const finished: FinishedRun = { run, judgements, results: stated };
    const { mismatches, due = stated } = recompute(finished);
    for (const { source, ...remark } of mismatches) {
      const [file, record] =
        typeof source === "string" ? [{ transcripts, verdicts }[source]] : (places.get(source) ?? []);
      bundle.findings.push(reportMismatch(remark, file ?? transcripts, record));
    }
    const isVersion1 = judgements.some(({ formatVersion }) => formatVersion === 1);
    const again = isVersion1 ? "" : ", with the tool rules applied again and the planted breaks counted";
    bundle.checked.push(`the verdicts against the transcripts${again}`);
    if (stated.length === 0) return bundle;
    bundle.checked.push("every score, rate and class, recomputed from the verdicts");
    if (isVersion1) bundle.caveats?.push(stated.every(readProbeFigures) ? VERSION_1 : NO_DIGESTS);
    const file = all.find(({ name, folder }) => name === REPORT && folder === transcripts.folder);
    // The words of stored doubts are not compared, so they are not repeated here.
    const summary = summarizeResults(isVersion1 ? stated : due);
    return {
      ...bundle,
      result: { summary, charts: () => drawRun(finished), restsOn },
      pages: [{ file, render: () => runPage(finished) }],
    };
  } catch (error) {
    if (!isInputError(error) || !reading) throw error;
    const own = error.findings.map((finding) => ({ file: reading?.path, ...finding }));
    bundle.findings.push(
      ...(own.length > 0 ? own : [reportMismatch({ pointer: "", message: error.message }, reading)]),
    );
    return bundle;
  }
}

/** Results that came from no probe. Core checks their records, and withholds the summary if one has an error. */
async function describeResults(files: readonly EvidenceFile[], now: number): Promise<Bundle> {
  const drift = new DriftCheck();
  let count = 0;
  for (const file of files) {
    for await (const record of file.records()) {
      const { ok, value } = checkSource(record, { kinds: [], as: fidelityKind, now });
      drift.add(count++, fidelityKind.id, value, ok);
    }
  }
  drift.finish();
  const { series } = drift;
  const restsOn = files.map(({ path }) => path);
  return {
    title: files.length === 1 ? (files[0]?.name ?? "") : "Fidelity results",
    files: restsOn.map((path) => ({ path, role: fidelityKind.title })),
    findings: [],
    checked: [...fidelityKind.checked],
    lacking: ["the evidence that it was made from"],
    caveats: fidelityKind.notChecked.map((what) => `Not checked: ${what}.`),
    result: series[0] && {
      summary: summarizeAgents(series),
      charts: () => [...drawResults(drift.listLatest()), ...drawSeries(series.filter(({ steps }) => steps.length > 1))],
      restsOn,
    },
  };
}

async function readRecords<T>(file: EvidenceFile, kind: Kind<T>): Promise<[SourceRecord, T][]> {
  const records: [SourceRecord, T][] = [];
  for await (const record of file.records()) records.push([record, usableValue(record, kind, file.path)]);
  return records;
}

async function readRun(file: EvidenceFile): Promise<Run> {
  const reader = new RunReader(file.path);
  for await (const record of file.records()) reader.add(record);
  return reader.finish();
}

function reportMismatch(remark: Remark, { path }: EvidenceFile, record?: SourceRecord): Finding {
  const finding = findingOf(runMismatch, fidelityKind.id, remark);
  return record ? placed(finding, record, path) : { file: path, ...finding };
}

interface RunFiles {
  results: EvidenceFile[];
  transcripts?: EvidenceFile;
  verdicts?: EvidenceFile;
}

type Role = "transcripts" | "verdicts" | "results";

function findRoleByContent({ first, kind, name }: EvidenceFile): Role | undefined {
  if (first?.format === "crossfoot-fidelity-transcripts")
    return name.includes(".abandoned-") ? undefined : "transcripts";
  if (typeof first?.caseId === "string" && first.caseId.startsWith("turn-") && "verdict" in first) return "verdicts";
  const extension = isObject(first?.metadata) ? first.metadata.crossfoot : undefined;
  return kind === fidelityKind.id && isObject(extension) && "probe" in extension ? "results" : undefined;
}

function findRoleByName({ name }: EvidenceFile): Role | undefined {
  return name === TRANSCRIPTS
    ? "transcripts"
    : name === VERDICTS
      ? "verdicts"
      : RESULT.test(name)
        ? "results"
        : undefined;
}

function readRunId({ first }: EvidenceFile): unknown {
  return isObject(first?.probe) ? toRunId(String(first.probe.probeId)) : first?.runId;
}

/** A file goes with the transcripts in its folder, or else with the only ones that it can belong to. */
function groupIntoRuns(files: readonly EvidenceFile[]): RunFiles[] {
  const folders = new Set(files.filter(findRoleByContent).map(({ folder }) => folder));
  // Beside a run's files, one that has the name of its evidence is that evidence, however broken.
  const withRole = (role: Role): EvidenceFile[] =>
    files.filter(
      (file) => (findRoleByContent(file) ?? (folders.has(file.folder) ? findRoleByName(file) : undefined)) === role,
    );
  const runs: RunFiles[] = withRole("transcripts").map((transcripts) => ({ results: [], transcripts }));
  const findHome = (file: EvidenceFile, open: RunFiles[], fits: (run: RunFiles) => boolean): RunFiles => {
    const near = open.filter((run) => (run.transcripts ?? run.verdicts ?? run.results[0])?.folder === file.folder);
    const fitting = open.filter(fits);
    const home = near.find(fits) ?? near[0] ?? (fitting.length === 1 ? fitting[0] : undefined) ?? { results: [] };
    if (!runs.includes(home)) runs.push(home);
    return home;
  };
  for (const file of withRole("verdicts"))
    findHome(
      file,
      runs.filter(({ verdicts }) => !verdicts),
      ({ transcripts }) => !!transcripts,
    ).verdicts = file;
  for (const file of withRole("results")) {
    findHome(
      file,
      runs,
      ({ transcripts }) => transcripts !== undefined && readRunId(transcripts) === readRunId(file),
    ).results.push(file);
  }
  return runs;
}
