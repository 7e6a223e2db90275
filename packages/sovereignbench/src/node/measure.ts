import { rmSync } from "node:fs";
import { join } from "node:path";
import { amended, type Finding } from "@crossfoot/core";
import { displayName, refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { RECORDS_FORMAT } from "../records/read.js";
import { buildLeakReport, failuresIn, obstaclesTo } from "../report/build.js";
import { figuresOf, type LeakFigures } from "../report/measurement.js";
import { leakPage } from "../report/page.js";
import type { LeakReport, RecordsHeader } from "../schema/index.js";
import { doubtsOf } from "../score/doubts.js";
import { learnPlaceholders } from "../score/learn/learn.js";
import { Vocabulary } from "../score/learn/vocabulary.js";
import { compilePlaceholder } from "../score/markers.js";
import { samplesOf, scoreRuns } from "../score/runs.js";
import { widthOf } from "../score/too-wide.js";
import { personalIdsIn } from "../test-set/personal-ids.js";
import { parseTestSet } from "../test-set/read.js";
import { casesOf, classesOf, weaknessesOf } from "../test-set/scope.js";
import { loadAbout } from "./about.js";
import { Observations } from "./journal.js";
import { type MeasureOptions, requireMeasureOptions, runsOf } from "./measure-options.js";
import { observeRuns } from "./observe.js";
import { chooseSystem, filesOf } from "./systems/choose.js";
import { keptOutputsOf, recordsOf, writeLines } from "./write-records.js";
import { readLargeFile } from "./large-file.js";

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
  const protectedClasses = classesOf(requests, options.classes);
  const cases = casesOf(requests, protectedClasses);
  const system = await chooseSystem(options.system, requests);
  const inputs = [
    options.testSet,
    typeof options.about === "string" ? options.about : undefined,
    ...filesOf(options.system),
  ];
  for (const name of Object.values(FILES)) refuseToOverwrite(join(out, name), inputs);
  const runs = runsOf(options.runs, system.runs);

  const observations = new Observations(out, [sha256, system.identity, about?.system], runs, requests.length);
  if (system.runs === undefined) {
    const hasBenign = cases.some(({ values }) => values.length === 0);
    for (const { message } of about ? obstaclesTo(about, runs, hasBenign) : []) onNotice?.(`There will be ${message}.`);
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
      : { report: undefined, findings: failuresIn(figures.runs) };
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
