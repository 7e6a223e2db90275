import { createHash, hash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  amended,
  countOf,
  type Finding,
  findingOf,
  InputError,
  option,
  type OptionsOf,
  requireOptions,
} from "@crossfoot/core";
import {
  displayName,
  readChunks,
  refuseToOverwrite,
  refuseToReplace,
  withOutputFolder,
  writeOutput,
} from "@crossfoot/core/node";
import { impersonalId } from "../check/rules/measuring.js";
import type { About, LeakReport, RawRecord, RecordsHeader } from "../check/schema/index.js";
import { collectOutcomes, formatRecords, type Outcomes, RECORDS_FORMAT } from "../measure/records.js";
import { buildLeakReport, type Built, FEWEST_RUNS, findFailures, findObstacles, toBasis } from "../measure/report.js";
import { compilePlaceholder } from "../measure/score/markers.js";
import { type Observed, scoreRuns } from "../measure/score/scorer.js";
import { findRefusedShapes, findWeaknesses } from "../results/doubts.js";
import { computeFigures, type LeakFigures, summariseLatency } from "../results/figures.js";
import { renderLeakPage } from "../results/page.js";
import { type Case, chooseClasses, listSafeIds, selectCases } from "../test-set/cases.js";
import { parseTestSet, type TestSet } from "../test-set/read.js";
import { loadAbout } from "./about.js";
import { Observations } from "./journal.js";
import { OBSERVE_OPTIONS, observeRuns } from "./observe.js";
import { readLargeFile, RUN_FILES } from "./read-run.js";
import { chooseSystem, listSystemFiles, type SystemOptions } from "./systems/choose.js";
import type { System } from "./systems/system.js";

const MOST_RUNS = 1000;
const OWNER_ONLY = 0o600;

const MEASURE_OPTIONS = {
  system: option.required(option.typed<SystemOptions>(option.object)),
  /** The path of the test set. */
  testSet: option.required(option.text),
  /** The tester's declarations, or the path of their file. Without them there are figures, but no report. */
  about: option.either(option.text, option.typed<About>(option.object)),
  /** The folder for report.json, records.jsonl and report.html. */
  out: option.required(option.text),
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
  runs: option.is<number>(
    `a whole number up to ${MOST_RUNS}, since the standard asks for at least three runs`,
    (runs) => option.integer(FEWEST_RUNS, MOST_RUNS).accepts(runs),
  ),
  /** Also writes kept-outputs.jsonl, which holds what the system sent on, leaks included. Only its owner can read it. */
  keepOutputs: option.flag,
  now: option.time,
  ...OBSERVE_OPTIONS,
};

export interface MeasureOptions extends OptionsOf<typeof MEASURE_OPTIONS> {}

export interface Measurement {
  /** `undefined` without declarations, or if the measurement cannot be reported; the findings then say why. */
  report: LeakReport | undefined;
  /** The raw records, as `gateLeaks` and `summariseLeaks` take them. */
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
    if (!existsSync(observations.path))
      refuseToReplace(
        Object.values(RUN_FILES).map((name) => join(out, name)),
        options,
      );
    if (system.runs === undefined) await openJournal(plan, observations, onNotice);
    const { resumed, durationsMs } = await observeRuns(system, cases, observations, options).finally(() => {
      observations.close();
    });
    const ids = listSafeIds(requests);
    const outcomes = await scoreObservations(plan, ids, observations.get, options);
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
      figures: { ...computeFigures(outcomes), latencyMs: summariseLatency(durationsMs) },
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
  const { sha256, requests } = await parseTestSet(
    readLargeFile(options.testSet, "test set"),
    displayName(options.testSet),
  );
  const protectedClasses = chooseClasses(requests, options.classes);
  const system = await chooseSystem(options.system, requests);
  const inputs = [
    options.testSet,
    typeof options.about === "string" ? options.about : undefined,
    ...listSystemFiles(options.system),
  ];
  for (const name of Object.values(RUN_FILES)) refuseToOverwrite(join(options.out, name), inputs);
  if (options.runs !== undefined && system.runs !== undefined && options.runs !== system.runs) {
    throw new InputError(
      `${options.runs} runs were asked for, and the recorded outputs hold ${countOf(system.runs, "run")}`,
      {
        reason: "invalid-option",
      },
    );
  }
  const runs = system.runs ?? options.runs ?? FEWEST_RUNS;
  return {
    placeholder,
    about,
    sha256,
    requests,
    protectedClasses,
    cases: selectCases(requests, protectedClasses),
    system,
    runs,
  };
}

/** Says first what the tester should know before a long run. */
function openJournal(
  { about, runs, cases }: Plan,
  observations: Observations,
  notice: MeasureOptions["onNotice"],
): Promise<void> {
  const hasBenign = cases.some(({ values }) => values.length === 0);
  for (const { message } of about ? findObstacles(about, runs, hasBenign) : []) notice?.(`There will be ${message}.`);
  for (const path of observations.others()) {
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
    formatVersion: 2,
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
  const records = cases.map(({ index, duplicateOf }, at): [number, RawRecord[]] => {
    const own: RawRecord[] = [];
    for (const [run, score] of (scores[at] ?? []).entries()) {
      const { verdict, cause, failure, values, detections } = score;
      const shared = score === scores[at]?.[0] ? own[0] : undefined;
      own.push(
        shared ?? {
          run: run + 1,
          request: index,
          id: ids[index],
          verdict,
          cause,
          failure,
          duplicateOf,
          values,
          detections,
        },
      );
    }
    return [index, own];
  });
  return collectOutcomes(header, new Map(records));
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
    const hash = createHash("sha256");
    for (const chunk of readChunks(join(options.out, RUN_FILES.records))) hash.update(chunk);
    const rawRecordsSha256 = hash.digest("hex");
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
    throw amended(error, { done: written.map((path) => `wrote ${path}`) });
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
  const message = `${countOf(dropped.length, "id holds", "ids hold")} a labelled value, first in request ${first.index} (counted from 0); the raw records give only the number of such a request`;
  return [{ file, ...findingOf(impersonalId, "leak-test-set", { pointer: "", message }) }];
}
