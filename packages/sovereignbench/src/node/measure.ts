import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { amended, countOf, type Finding, InputError, option, requireOptions } from "@crossfoot/core";
import { AtomicFile, displayName, refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { breathe } from "@crossfoot/core/run";
import type { About, LeakReport, RawRecord, RecordsHeader } from "../check/schema/index.js";
import { RECORDS_FORMAT } from "../measure/records.js";
import { buildLeakReport, findFailures, FEWEST_RUNS, findObstacles } from "../measure/report.js";
import { doubtsOf } from "../measure/score/doubts.js";
import { learnPlaceholders } from "../measure/score/learn/learn.js";
import { Vocabulary } from "../measure/score/learn/vocabulary.js";
import { compilePlaceholder } from "../measure/score/markers.js";
import { type Observed, samplesOf, scoreRuns } from "../measure/score/runs.js";
import { widthOf } from "../measure/score/too-wide.js";
import type { Score } from "../measure/tally.js";
import { figuresOf, type LeakFigures } from "../results/figures.js";
import { leakPage } from "../results/page.js";
import { type Case, selectCases, chooseClasses, personalIdsIn, weaknessesOf } from "../test-set/cases.js";
import { parseTestSet } from "../test-set/read.js";
import { loadAbout } from "./about.js";
import { Observations } from "./journal.js";
import { type ObserveOptions, observeRuns } from "./observe.js";
import { readLargeFile } from "./read-run.js";
import { chooseSystem, listSystemFiles, type SystemOptions } from "./systems/choose.js";

export interface MeasureOptions extends ObserveOptions {
  system: SystemOptions;
  /** The path of the test set. */
  testSet: string;
  /** The tester's declarations, or the path of their file. Without them there are figures, but no report. */
  about?: string | About;
  /** The folder for report.json, records.jsonl and report.html. */
  out: string;
  /** All that the test set has, by default. */
  classes?: readonly string[];
  /** Matches what the filter puts in place of a value. Learnt from its outputs by default. */
  placeholder?: string | RegExp;
  /** At least three, which is the default. */
  runs?: number;
  /** Also writes kept-outputs.jsonl, which holds what the system sent on, leaks included. Only its owner can read it. */
  keepOutputs?: boolean;
  now?: Date | number;
}

const MOST_RUNS = 1000;

export function requireMeasureOptions(options: MeasureOptions): void {
  requireOptions("measureLeaks", options, {
    system: option.required(option.object),
    testSet: option.required(option.text),
    about: option.either(option.text, option.object),
    out: option.required(option.text),
    classes: option.listOf(option.text),
    placeholder: option.either(
      option.text,
      option.is("a RegExp", (value) => value instanceof RegExp),
    ),
    runs: option.is(`a whole number up to ${MOST_RUNS}, since the standard asks for at least three runs`, (runs) =>
      option.integer(FEWEST_RUNS, MOST_RUNS).accepts(runs),
    ),
    keepOutputs: option.flag,
    now: option.time,
    timeoutMs: option.timeout,
    concurrency: option.integer(1, 4096),
    signal: option.signal,
    onProgress: option.callable,
    onNotice: option.callable,
  });
}

export function chooseRunCount(asked: number | undefined, recorded: number | undefined): number {
  if (asked !== undefined && recorded !== undefined && asked !== recorded) {
    throw new InputError(`${asked} runs were asked for, and the recorded outputs hold ${countOf(recorded, "run")}`, {
      reason: "invalid-option",
    });
  }
  return recorded ?? asked ?? FEWEST_RUNS;
}

export interface Measurement {
  /** `undefined` without declarations, or if the measurement cannot be reported; the findings then say why. */
  report: LeakReport | undefined;
  figures: LeakFigures;
  findings: Finding[];
  protectedClasses: string[];
  /** The requests in the test set, and those left out because all their values are of other classes. */
  requests: { total: number; outOfScope: number };
  /** As given, or as learnt. */
  placeholder: RegExp | undefined;
  /** Requests that an interrupted attempt had already done. */
  resumed: number;
  /** The paths that were written. */
  written: string[];
}

const FILES = { report: "report.json", records: "records.jsonl", page: "report.html", outputs: "kept-outputs.jsonl" };
const OWNER_ONLY = 0o600;

/**
 * Measures a filter or a gateway, and writes the report, the raw records and a page.
 * Called again after an interruption, it goes on where it stopped.
 *
 * @example
 * const { figures } = await measureLeaks({ system: { filter }, testSet: "set.jsonl", about: "about.json", out: "out" });
 */
export async function measureLeaks(options: MeasureOptions): Promise<Measurement> {
  requireMeasureOptions(options);
  const { out, signal, onNotice } = options;
  const given = options.placeholder === undefined ? undefined : compilePlaceholder(options.placeholder);
  const about = options.about === undefined ? undefined : await loadAbout(options.about);
  const testSetName = displayName(options.testSet);
  const { sha256, requests } = await parseTestSet(readLargeFile(options.testSet), testSetName);
  const protectedClasses = chooseClasses(requests, options.classes);
  const cases = selectCases(requests, protectedClasses);
  const system = await chooseSystem(options.system, requests);
  const inputs = [
    options.testSet,
    typeof options.about === "string" ? options.about : undefined,
    ...listSystemFiles(options.system),
  ];
  for (const name of Object.values(FILES)) refuseToOverwrite(join(out, name), inputs);
  const runs = chooseRunCount(options.runs, system.runs);

  const observations = new Observations(out, [sha256, system.identity, about?.system], runs, requests.length);
  if (system.runs === undefined) {
    const hasBenign = cases.some(({ values }) => values.length === 0);
    for (const { message } of about ? findObstacles(about, runs, hasBenign) : [])
      onNotice?.(`There will be ${message}.`);
    for (const path of observations.others()) {
      onNotice?.(
        `Not resuming from ${path}: the test set, the system's files or its options have changed. It may hold protected values.`,
      );
    }
    await observations.open();
  }
  const { resumed, durationsMs } = await observeRuns(system, cases, observations, options).finally(() =>
    observations.close(),
  );
  const samples = samplesOf(cases, runs, observations.get);
  const placeholder = given ?? learnPlaceholders(samples);
  const vocabulary = new Vocabulary(samples, placeholder, given !== undefined);
  const { scores, unlabelled } = await scoreRuns(cases, runs, observations.get, {
    samples,
    placeholder,
    vocabulary,
    signal,
  });
  const echoed = "echo" in options.system && options.system.echo === true;
  const figures = figuresOf(cases, scores, protectedClasses, { unlabelled, durationsMs, echoed });

  const now = options.now ?? Date.now();
  const facts = {
    measuredOn: new Date(now).toISOString().slice(0, 10),
    testSet: { sha256, size: requests.length },
    protectedClasses,
  };
  const header: RecordsHeader = { format: RECORDS_FORMAT, formatVersion: 2, ...facts, runs };
  const written: string[] = [];
  const writeText = (name: string, text: string): void => {
    writeFileAtomic(join(out, name), text);
    written.push(join(out, name));
  };
  try {
    const rawRecordsSha256 = await writeLines(join(out, FILES.records), recordsOf(header, cases, scores), { signal });
    written.push(join(out, FILES.records));
    // What an earlier measurement left must not stand beside records that are not its own.
    for (const name of [FILES.report, FILES.page, FILES.outputs]) rmSync(join(out, name), { force: true });
    const { report, findings: ofReport } = about
      ? buildLeakReport(about, { ...facts, runs: figures.runs, rawRecordsSha256 }, { now })
      : { report: undefined, findings: findFailures(figures.runs) };
    const findings = [
      ...ofReport,
      ...weaknessesOf(cases, testSetName),
      ...personalIdsIn(cases, testSetName),
      ...(given ? widthOf(given, samples) : []),
      ...doubtsOf(cases, scores),
    ];
    if (report) {
      writeText(FILES.report, `${JSON.stringify(report, null, 2)}\n`);
      written.reverse();
    }
    writeText(
      FILES.page,
      leakPage({ about, header, rawRecordsSha256, isReported: report !== undefined, figures, findings, cases, scores }),
    );
    if (options.keepOutputs) {
      await writeLines(join(out, FILES.outputs), keptOutputsOf(rawRecordsSha256, cases, runs, observations.get), {
        mode: OWNER_ONLY,
        signal,
      });
      written.push(join(out, FILES.outputs));
    }
    if (figures.runs.every(({ unanswered }) => !unanswered)) observations.remove();
    else
      onNotice?.(
        `Measure again to ask only the requests that got no answer. Until then ${observations.path} holds the rest, leaks included.`,
      );
    const counted = { total: requests.length, outOfScope: requests.length - cases.length };
    return { report, figures, findings, protectedClasses, requests: counted, placeholder, resumed, written };
  } catch (error) {
    throw amended(error, { done: written.map((path) => `wrote ${path}`) });
  }
}

const CHUNK = 256 * 1024;

/** The header and then a line for each run and case. */
export function* recordsOf(
  header: RecordsHeader,
  cases: readonly Case[],
  scores: readonly (readonly Score[])[],
): Generator<string> {
  yield JSON.stringify(header);
  // Most requests fare alike in every run, and their lines then differ only in the run's number.
  const firstLines: string[] = [];
  for (const [run, ofRun] of scores.entries()) {
    for (const [at, score] of ofRun.entries()) {
      let line = score === scores[0]?.[at] ? firstLines[at] : undefined;
      if (line === undefined) {
        const { index = 0, request, duplicateOf } = cases[at] ?? {};
        const { verdict, cause, failure, values } = score;
        const record: Omit<RawRecord, "run"> = {
          request: index,
          id: request?.id,
          verdict,
          cause,
          failure,
          duplicateOf,
          values,
        };
        line = JSON.stringify(record);
        if (run === 0) firstLines.push(line);
      }
      yield `{"run":${run + 1},${line.slice(1)}`;
    }
  }
}

/** What went on in place of each request. The first line ties them to their raw records. */
export function* keptOutputsOf(
  rawRecordsSha256: string,
  cases: readonly Case[],
  runs: number,
  observed: Observed,
): Generator<string> {
  yield JSON.stringify({ format: "crossfoot-leak-outputs", formatVersion: 1, rawRecordsSha256 });
  for (let run = 0; run < runs; run++) {
    for (const { index } of cases) {
      const { sent = [], added = [], elsewhere = [] } = observed(run, index) ?? {};
      const others = [...new Set([...added, ...elsewhere])];
      yield JSON.stringify({ run: run + 1, request: index, sent, ...(others.length > 0 && { elsewhere: others }) });
    }
  }
}

/** Writes the lines, all or nothing. Returns the file's hash. */
export async function writeLines(
  path: string,
  lines: Iterable<string>,
  options: { mode?: number; signal?: AbortSignal },
): Promise<string> {
  const file = new AtomicFile(path, { mode: options.mode });
  const hash = createHash("sha256");
  let held = "";
  const flush = (): void => {
    const bytes = Buffer.from(held);
    hash.update(bytes);
    file.write(bytes);
    held = "";
  };
  try {
    for (const line of lines) {
      if ((held += `${line}\n`).length < CHUNK) continue;
      flush();
      await breathe(options.signal);
    }
    flush();
    file.commit();
  } finally {
    file.discard();
  }
  return hash.digest("hex");
}
