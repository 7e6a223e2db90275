import { hash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  amendError,
  formatCount,
  type Finding,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
} from "@crossfoot/core";
import { displayName, refuseToOverwrite, refuseToReplace, withOutputFolder, writeOutput } from "@crossfoot/core/node";
import { impersonalId } from "../check/rules/measuring.js";
import type { About, LeakReport, RawRecord, RecordsHeader } from "../check/schema/index.js";
import {
  collectOutcomes,
  FEWEST_RUNS,
  formatRecords,
  LATEST_VERSION,
  type Outcomes,
  RECORDS_FORMAT,
  toFinding,
} from "../measure/records.js";
import { buildLeakReport, type Built, findFailures, findObstacles, toBasis } from "../measure/report.js";
import { compilePlaceholder } from "../measure/score/markers.js";
import { type Observed, scoreRuns } from "../measure/score/scorer.js";
import { mapRuns, type Score } from "../measure/tally.js";
import { computeFigures, type LeakFigures, summarizeLatency } from "../results/figures.js";
import { renderLeakPage } from "../results/page.js";
import { findRefusedShapes, findWeaknesses } from "../results/warnings.js";
import { type Case, chooseClasses, listSafeIds, selectCases } from "../test-set/cases.js";
import { hashFile } from "../test-set/files.js";
import { readRequests, type TestSet } from "../test-set/read.js";
import { aboutOption, loadAbout } from "./about.js";
import { listJournals, Observations } from "./journal.js";
import { OBSERVE_OPTIONS, observeRuns } from "./observe.js";
import { listRunFiles, openFile, RUN_FILES } from "./read-run.js";
import { chooseSystem, listSystemFiles, type SystemOptions } from "./systems/choose.js";
import type { System } from "./systems/system.js";

const MOST_RUNS = 1000;
const OWNER_ONLY = 0o600;

export const MEASURE_OPTIONS = {
  system: option.required(option.typed<SystemOptions>(option.object)),
  /** The path of the test set. */
  testSet: option.required(option.path),
  /** The tester's declarations, or the path of their file. Without them there are figures, but no report. */
  about: aboutOption,
  /** The folder for report.json, records.jsonl and report.html. */
  out: option.required(option.path),
  /** Replace a finished measurement in that folder. */
  force: option.flag,
  /** All that the test set has, by default. */
  classes: option.listOf(option.text),
  /** Declares that the tokens which match give nothing away, as salted hashes do. Masks, labels and counters need none. */
  placeholder: option.either(
    option.name,
    option.is<RegExp>("a RegExp", (value) => value instanceof RegExp),
  ),
  /** Declares that the filter writes invented values in place of the real ones. */
  substitutes: option.flag,
  /** At least three, which is the default. */
  runs: {
    ...option.integer(FEWEST_RUNS, MOST_RUNS),
    wanted: `a whole number up to ${MOST_RUNS}, since the standard asks for at least three runs`,
  },
  /** Also writes kept-outputs.jsonl, which holds what the system sent on, leaks included. Only its owner can read it. */
  keepOutputs: option.flag,
  now: option.time,
  ...OBSERVE_OPTIONS,
};

export interface MeasureOptions extends OptionsOf<typeof MEASURE_OPTIONS> {}

export interface Measurement {
  /** `undefined` without declarations, or if the measurement cannot be reported; the findings then say why. */
  report: LeakReport | undefined;
  /** The raw records, as `gateLeaks` and `summarizeLeaks` take them. */
  outcomes: Outcomes;
  figures: LeakFigures;
  findings: Finding[];
  protectedClasses: string[];
  /** The requests in the test set, and those left out because all their values are of other classes. */
  requests: { total: number; outOfScope: number };
  /** As it was declared. `outcomes.header.proposed` has one for the tokens that left values undecided. */
  placeholder: RegExp | undefined;
  /** Requests that an interrupted attempt had already done. */
  resumed: number;
  /** The paths that were written. */
  written: string[];
}

/** What a measurement reads before it sends anything. */
interface Plan extends TestSet {
  about: About | undefined;
  placeholder: RegExp | undefined;
  protectedClasses: string[];
  cases: Case[];
  system: System;
  runs: number;
}

/**
 * Measures a filter or a gateway, and writes the report, the raw records and a page.
 * Called again after an interruption, it goes on where it stopped. Only `force` replaces a finished measurement.
 *
 * @example
 * const { figures } = await measureLeaks({ system: { filter }, testSet: "set.jsonl", about: "about.json", out: "out" });
 */
export async function measureLeaks(options: MeasureOptions): Promise<Measurement> {
  requireOptions("measureLeaks", options, MEASURE_OPTIONS);
  const plan = await planMeasurement(options);
  const { about, system, sha256, runs, requests, cases } = plan;
  const { out, onNotice } = options;
  return withOutputFolder(out, async () => {
    const observations = new Observations(out, [sha256, system.identity, about?.system], runs, requests.length);
    // A run with unanswered requests has written its records, and is not finished.
    if (!existsSync(observations.path)) refuseToReplace(listRunFiles(out), options);
    if (system.runs === undefined) await openJournal(plan, observations, options);
    const { resumed, durationsMs } = await observeRuns(system, cases, observations, options).finally(() => {
      observations.close();
    });
    const ids = listSafeIds(requests);
    const outcomes = await scoreObservations(plan, ids, observations.get, options);
    if (!options.keepOutputs) observations.forget();
    const { written, report, findings } = writeResults(outcomes, plan, observations.get, options);
    if (outcomes.runs.every(({ unanswered }) => !unanswered)) observations.remove();
    else
      onNotice?.(
        `Measure again to ask only the requests that got no answer. Until then ${observations.path} holds the rest, leaks included.`,
      );
    const testSet = displayName(options.testSet);
    return {
      report,
      outcomes,
      figures: { ...computeFigures(outcomes), latencyMs: summarizeLatency(durationsMs) },
      findings: [
        ...findings,
        ...findWeaknesses(outcomes, testSet),
        ...findRefusedShapes(outcomes, requests),
        ...reportDroppedIds(cases, ids, testSet),
      ],
      protectedClasses: plan.protectedClasses,
      requests: { total: requests.length, outOfScope: requests.length - cases.length },
      placeholder: plan.placeholder,
      resumed,
      written,
    };
  });
}

async function planMeasurement(options: MeasureOptions): Promise<Plan> {
  const placeholder = options.placeholder === undefined ? undefined : compilePlaceholder(options.placeholder);
  const about = options.about === undefined ? undefined : await loadAbout(options.about);
  const file = openFile(options.testSet);
  const [requests, sha256] = [await readRequests(file), hashFile(file)];
  const protectedClasses = chooseClasses(requests, options.classes);
  const system = await chooseSystem(options.system, requests);
  const aboutFile = typeof options.about === "string" ? options.about : undefined;
  const inputs = [options.testSet, aboutFile, ...listSystemFiles(options.system)];
  for (const path of listRunFiles(options.out)) refuseToOverwrite(path, inputs);
  const runs = system.runs ?? options.runs ?? FEWEST_RUNS;
  if (runs !== (options.runs ?? runs)) {
    throw optionError(
      `${options.runs ?? 0} runs were asked for, and the recorded outputs hold ${formatCount(runs, "run")}`,
    );
  }
  const cases = selectCases(requests, protectedClasses);
  return { placeholder, about, sha256, requests, protectedClasses, cases, system, runs };
}

/** Says first what the tester should know before a long run. */
function openJournal(
  { about, runs, cases }: Plan,
  observations: Observations,
  { out, onNotice: notice }: MeasureOptions,
): Promise<void> {
  const hasBenign = cases.some(({ values }) => values.length === 0);
  for (const { message } of about ? findObstacles(about, runs, hasBenign) : []) notice?.(`There will be ${message}.`);
  for (const path of listJournals(out).filter((other) => other !== observations.path)) {
    notice?.(
      `Not resuming from ${path}: the test set, the system's files or its options have changed. It may hold protected values.`,
    );
  }
  return observations.open();
}

async function scoreObservations(
  { cases, runs, placeholder, sha256, requests, protectedClasses }: Plan,
  ids: readonly (string | undefined)[],
  observed: Observed,
  { substitutes, signal, now }: MeasureOptions,
): Promise<Outcomes> {
  const { scores, ...learnt } = await scoreRuns(cases, runs, observed, { placeholder, substitutes, signal, hash });
  const header: RecordsHeader = {
    format: RECORDS_FORMAT,
    formatVersion: LATEST_VERSION,
    measuredOn: new Date(now ?? Date.now()).toISOString().slice(0, 10),
    testSet: { sha256, size: requests.length },
    protectedClasses,
    runs,
    declared:
      (placeholder ?? substitutes)
        ? { placeholder: placeholder?.source, substitutes: substitutes || undefined }
        : undefined,
    ...learnt,
  };
  const records = new Map<number, RawRecord[]>();
  for (const [at, { index: request, duplicateOf }] of cases.entries()) {
    const toRecord = ({ verdict, cause, failure, values, detections }: Score, run: number): RawRecord => {
      return { run: run + 1, request, id: ids[request], verdict, cause, failure, duplicateOf, values, detections };
    };
    records.set(request, mapRuns(scores[at] ?? [], toRecord));
  }
  return collectOutcomes(header, records);
}

function writeResults(
  outcomes: Outcomes,
  plan: Plan,
  observed: Observed,
  options: MeasureOptions,
): Built & { written: string[] } {
  const written: string[] = [];
  const write = (name: string, content: string | Iterable<string>, mode?: number): void => {
    writeOutput(join(options.out, name), content, { force: true, mode });
    written.push(join(options.out, name));
  };
  try {
    write(RUN_FILES.records, formatRecords(outcomes));
    // What an earlier measurement left must not stand beside records that are not its own.
    for (const name of [RUN_FILES.report, RUN_FILES.page, RUN_FILES.outputs])
      rmSync(join(options.out, name), { force: true });
    const rawRecordsSha256 = hashFile(openFile(join(options.out, RUN_FILES.records)));
    const { report, findings } = plan.about
      ? buildLeakReport(plan.about, toBasis(outcomes, rawRecordsSha256), { now: options.now })
      : { report: undefined, findings: findFailures(outcomes.runs) };
    if (report) {
      write(RUN_FILES.report, `${JSON.stringify(report, null, 2)}\n`);
      written.reverse();
    }
    write(RUN_FILES.page, renderLeakPage(outcomes, report));
    if (options.keepOutputs) write(RUN_FILES.outputs, formatKeptOutputs(rawRecordsSha256, plan, observed), OWNER_ONLY);
    return { report, findings, written };
  } catch (error) {
    throw amendError(error, { done: written.map((path) => `wrote ${path}`) });
  }
}

/** What went on in place of each request. The first line ties them to their raw records. */
function* formatKeptOutputs(rawRecordsSha256: string, { cases, runs }: Plan, observed: Observed): Generator<string> {
  yield `${JSON.stringify({ format: "crossfoot-leak-outputs", formatVersion: 1, rawRecordsSha256 })}\n`;
  for (let run = 0; run < runs; run++) {
    for (const { index } of cases) {
      const { sent = [], added = [], elsewhere = [] } = observed(run, index) ?? {};
      const others = [...new Set([...added, ...elsewhere])];
      yield `${JSON.stringify({ run: run + 1, request: index, sent, ...(others.length > 0 && { elsewhere: others }) })}\n`;
    }
  }
}

function reportDroppedIds(cases: readonly Case[], ids: readonly (string | undefined)[], file: string): Finding[] {
  const dropped = cases.filter(({ index, request }) => request.id !== ids[index]);
  const [first] = dropped;
  if (!first) return [];
  const message = `${formatCount(dropped.length, "id holds", "ids hold")} a labelled value, first in request ${first.index} (counted from 0); the raw records give only the number of such a request`;
  return [{ file, ...toFinding(impersonalId, message, "leak-test-set") }];
}
