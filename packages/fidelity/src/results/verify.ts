// This standard's part in `verify`: it sorts the files into runs, recomputes each, and says what it shows.
import { type Finding, findingOf, isInputError, isObject, type Kind, type Remark } from "@crossfoot/core";
import { groupBy } from "@crossfoot/core/figures";
import { checkSource, parsePiece, placeFinding, type SourceRecord, requireUsableValue } from "@crossfoot/core/read";
import type { Bundle, EvidenceFile, Verifier } from "@crossfoot/core/verify";
import { readProbeFigures, toRunId } from "../check/metadata.js";
import { judgementKind } from "../check/plan.js";
import { fidelityKind } from "../check/result.js";
import { runMismatch } from "../check/rules/commands.js";
import type { FidelityResult } from "../check/schema/index.js";
import { parseTranscripts, REPORT, RESULT, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import { DriftCheck } from "./drift/drift.js";
import { drawSeries, summarizeAgents } from "./drift/page.js";
import { recompute } from "./recompute.js";
import { drawResults, drawRun, runPage } from "./report.js";
import { summarizeResults } from "./summary.js";

const CAVEAT =
  "Nothing is signed, and the judge was not asked again: this shows that the results follow from the transcripts and verdicts, not that the agent said these things or that the judge was right.";
const NO_DIGESTS = "These results carry no digests, so a changed reply or verdict shows only if it moves a figure.";
const VERSION_1 = "These verdicts are of an earlier release, so its findings on tool calls were taken as they stand.";

interface RunFiles {
  results: EvidenceFile[];
  transcripts?: EvidenceFile;
  verdicts?: EvidenceFile;
}

/** Recomputes a probe's results from its transcripts and verdicts. Other results can only be consistent. */
export const verifier: Verifier = {
  standard: "fidelity",
  async verify(files, { now }) {
    const runs = groupIntoRuns(files);
    const ofRuns = new Set(runs.flatMap(({ results }) => results));
    const others = files.filter((file) => file.kind === fidelityKind.id && !ofRuns.has(file));
    const bundles: Bundle[] = [];
    for (const run of runs) bundles.push(await verifyRun(run, files));
    for (const group of groupBy(others, ({ folder }) => folder).values())
      bundles.push(await describeResults(group, now));
    return bundles;
  },
};

async function verifyRun(run: RunFiles, all: readonly EvidenceFile[]): Promise<Bundle> {
  const { results, transcripts, verdicts } = run;
  const agent = results[0]?.first?.agent;
  const roles = [
    ...results.map((file) => [file, "probe result"] as const),
    [transcripts, "transcripts"],
    [verdicts, "verdicts"],
  ] as const;
  const needed = {
    "the probe's transcripts": transcripts,
    "the judge's verdicts": verdicts,
    "the probe's results": results[0],
  };
  const bundle: Bundle = {
    title: `Fidelity probe${isObject(agent) && typeof agent.id === "string" ? ` of ${agent.id}` : ""}`,
    files: roles.flatMap(([file, role]) => (file ? { path: file.path, role } : [])),
    findings: [],
    checked: [],
    lacking: Object.entries(needed).flatMap(([words, file]) => (file ? [] : words)),
    caveats: [CAVEAT],
  };
  try {
    const page = all.find(({ name, folder }) => name === REPORT && folder === transcripts?.folder);
    await recomputeInto(bundle, run, page);
  } catch (error) {
    if (!isInputError(error) || error.reason === "too-large") throw error;
    // Only the transcripts can have a fault that names no file.
    const own = error.findings.length > 0 ? error.findings : [reportMismatch({ pointer: "", message: error.message })];
    bundle.findings.push(...own.map((finding) => ({ ...finding, file: finding.file ?? transcripts?.path })));
  }
  return bundle;
}

/** Adds what a run's files show to their bundle. Throws an `InputError` if one cannot be read. */
async function recomputeInto(bundle: Bundle, files: RunFiles, page: EvidenceFile | undefined): Promise<void> {
  const { transcripts, verdicts } = files;
  const run = transcripts && (await parseTranscripts(transcripts.pieces(), transcripts.path));
  const judgements = verdicts && (await readValues(verdicts, judgementKind));
  const places = new Map<FidelityResult, [EvidenceFile, SourceRecord]>();
  for (const file of files.results) {
    const held = await readValues(file, fidelityKind, (result, record) => places.set(result, [file, record]));
    if (held.length === 0)
      bundle.findings.push(reportMismatch({ pointer: "", message: "this file holds no result" }, file));
  }
  const results = [...places.keys()].sort((a, b) => a.probe.turnNumber - b.probe.turnNumber);
  const restsOn = bundle.files.map(({ path }) => path);
  if (!run || !judgements) {
    const summary = summarizeResults(results, { stated: true });
    bundle.result = results[0] && { summary, charts: () => drawResults(results), restsOn };
    return;
  }
  const finished = { run, judgements, results };
  const { mismatches, due = results } = recompute(finished, transcripts.chunks());
  for (const { source, ...remark } of mismatches) {
    const [file, record] = typeof source === "string" ? [files[source]] : (places.get(source) ?? []);
    bundle.findings.push(reportMismatch(remark, file, record));
  }
  const isVersion1 = judgements.some(({ formatVersion }) => formatVersion === 1);
  const again = isVersion1 ? "" : ", with the tool rules applied again and the planted breaks counted";
  bundle.checked.push(`the verdicts against the transcripts${again}`);
  if (results.length === 0) return;
  bundle.checked.push("every score, rate and class, recomputed from the verdicts");
  if (isVersion1) bundle.caveats?.push(results.every(readProbeFigures) ? VERSION_1 : NO_DIGESTS);
  // The words of stored doubts are not compared, so they are not repeated here.
  bundle.result = { summary: summarizeResults(isVersion1 ? results : due), charts: () => drawRun(finished), restsOn };
  bundle.pages = [{ file: page, render: () => runPage(finished) }];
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

async function readValues<T>(
  file: EvidenceFile,
  kind: Kind<T>,
  visit?: (value: T, record: SourceRecord) => void,
): Promise<T[]> {
  const values: T[] = [];
  for (const piece of file.pieces()) {
    for (const record of await parsePiece(piece)) {
      const value = requireUsableValue(record, kind, file.path);
      values.push(value);
      visit?.(value, record);
    }
  }
  return values;
}

function reportMismatch(remark: Remark, file?: EvidenceFile, record?: SourceRecord): Finding {
  const finding = findingOf(runMismatch, fidelityKind.id, remark);
  return record ? placeFinding(finding, record, file?.path) : { file: file?.path, ...finding };
}

function findRoleByContent({ first, kind, name }: EvidenceFile): keyof RunFiles | undefined {
  if (first?.format === "crossfoot-fidelity-transcripts")
    return name.includes(".abandoned-") ? undefined : "transcripts";
  if (typeof first?.caseId === "string" && first.caseId.startsWith("turn-") && "verdict" in first) return "verdicts";
  const extension = isObject(first?.metadata) ? first.metadata.crossfoot : undefined;
  return kind === fidelityKind.id && isObject(extension) && "probe" in extension ? "results" : undefined;
}

function findRoleByName({ name }: EvidenceFile): keyof RunFiles | undefined {
  if (RESULT.test(name)) return "results";
  return name === TRANSCRIPTS ? "transcripts" : name === VERDICTS ? "verdicts" : undefined;
}

function readRunId({ first }: EvidenceFile): unknown {
  return isObject(first?.probe) ? toRunId(String(first.probe.probeId)) : first?.runId;
}

/** A file goes with the transcripts in its folder, or else with the only ones that it can belong to. */
function groupIntoRuns(files: readonly EvidenceFile[]): RunFiles[] {
  const folders = new Set(files.filter(findRoleByContent).map(({ folder }) => folder));
  // Beside a run's files, one that has the name of its evidence is that evidence, however broken.
  const byRole = groupBy(
    files,
    (file) => findRoleByContent(file) ?? (folders.has(file.folder) ? findRoleByName(file) : undefined),
  );
  const runs: RunFiles[] = (byRole.get("transcripts") ?? []).map((transcripts) => ({ results: [], transcripts }));
  const findHome = (file: EvidenceFile, open: RunFiles[], fits: (transcripts: EvidenceFile) => boolean): RunFiles => {
    const near = open.filter((run) => (run.transcripts ?? run.verdicts ?? run.results[0])?.folder === file.folder);
    const fitting = open.filter(({ transcripts }) => transcripts && fits(transcripts));
    const only = fitting.length === 1 ? fitting[0] : undefined;
    const home = near.find((run) => fitting.includes(run)) ?? near[0] ?? only ?? { results: [] };
    if (!runs.includes(home)) runs.push(home);
    return home;
  };
  for (const file of byRole.get("verdicts") ?? []) {
    const open = runs.filter(({ verdicts }) => !verdicts);
    findHome(file, open, () => true).verdicts = file;
  }
  for (const file of byRole.get("results") ?? []) {
    findHome(file, runs, (transcripts) => readRunId(transcripts) === readRunId(file)).results.push(file);
  }
  return runs;
}
