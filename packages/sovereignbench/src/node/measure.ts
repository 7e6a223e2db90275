import { rmSync } from "node:fs";
import { join } from "node:path";
import { countOf, type Finding, InputError } from "@crossfoot/core";
import { displayName, refuseToOverwrite, writeFileAtomic } from "@crossfoot/core/node";
import { RECORDS_FORMAT } from "../records/read.js";
import { buildLeakReport, FEWEST_RUNS, obstaclesTo } from "../report/build.js";
import { figuresOf, type LeakFigures } from "../report/measurement.js";
import { reportPage } from "../report/page.js";
import type { About, LeakReport, RecordsHeader } from "../schema/index.js";
import { learnPlaceholders } from "../score/learn/learn.js";
import { compilePlaceholder } from "../score/markers.js";
import { doubtsOf, type Observed, samplesOf, scoreRuns } from "../score/runs.js";
import { widthOf } from "../score/too-wide.js";
import { parseTestSet } from "../test-set/read.js";
import { casesOf, classesOf, weaknessesOf } from "../test-set/scope.js";
import { loadAbout } from "./about.js";
import { readBytes } from "./files.js";
import { Journal } from "./journal.js";
import { type ObserveOptions, observeRuns } from "./observe.js";
import { chooseSystem, filesOf, type SystemOptions } from "./systems/choose.js";
import { writeRecords } from "./write-records.js";

export interface MeasureOptions extends ObserveOptions {
  system: SystemOptions;
  /** The path of the test set. */
  testSet: string;
  /** The tester's declarations, or the path of their file. */
  about: string | About;
  /** The folder for report.json, records.jsonl and report.html. */
  out: string;
  /** All that the test set has, by default. */
  classes?: readonly string[];
  /** Matches what the filter puts in place of a value. Learnt from its outputs by default. */
  placeholder?: string | RegExp;
  /** At least three, which is the default. */
  runs?: number;
  now?: Date | number;
}

export interface Measurement {
  /** `undefined` if the standard does not admit this measurement; the findings say why. */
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

/**
 * Measures a filter or a gateway, and writes the report, the raw records and a page.
 * Called again after an interruption, it goes on where it stopped.
 *
 * @example
 * const { figures } = await measureLeaks({ system: { filter }, testSet: "set.jsonl", about: "about.json", out: "out" });
 */
export async function measureLeaks(options: MeasureOptions): Promise<Measurement> {
  const [reportPath, recordsPath, pagePath] = outputPaths(options);
  const given = options.placeholder === undefined ? undefined : compilePlaceholder(options.placeholder);
  const about = await loadAbout(options.about);
  const testSetName = displayName(options.testSet);
  const { sha256, requests } = await parseTestSet(readBytes(options.testSet), testSetName);
  const protectedClasses = classesOf(requests, options.classes);
  const cases = casesOf(requests, protectedClasses);
  const system = await chooseSystem(options.system, requests);
  const runs = runsOf(options.runs, system.runs);
  const obstacles = obstaclesTo(
    about,
    runs,
    cases.some(({ values }) => values.length === 0),
  );
  const recorded = system.runs !== undefined;
  if (!recorded) for (const { message } of obstacles) options.onNotice?.(`There will be ${message}.`);

  const journal = new Journal(options.out, [sha256, system.identity, about.system], runs, requests.length);
  if (!recorded) journal.open();
  const resumed = await observeRuns(system, cases, runs, journal, options).finally(() => journal.close());
  const observed: Observed = (run, index) => journal.get(run, index);
  const samples = samplesOf(cases, runs, observed);
  const placeholder = given ?? learnPlaceholders(samples);
  const scores = scoreRuns(cases, runs, observed, samples, placeholder);
  const figures = figuresOf(scores, protectedClasses);

  const now = options.now ?? Date.now();
  const facts = {
    measuredOn: new Date(now).toISOString().slice(0, 10),
    testSet: { sha256, size: requests.length },
    protectedClasses,
  };
  const header: RecordsHeader = { format: RECORDS_FORMAT, formatVersion: 1, ...facts, runs };
  const rawRecordsSha256 = writeRecords(recordsPath, header, cases, scores);
  const { report, findings: ofReport } = buildLeakReport(
    about,
    { ...facts, runs: figures.runs, rawRecordsSha256 },
    { now },
  );
  const findings = [
    ...ofReport,
    ...weaknessesOf(cases, testSetName),
    ...(given ? widthOf(given, samples) : []),
    ...doubtsOf(cases, scores),
  ];
  // An earlier report must not stand beside records that are not its own.
  if (report) writeFileAtomic(reportPath, `${JSON.stringify(report, null, 2)}\n`);
  else rmSync(reportPath, { force: true });
  writeFileAtomic(pagePath, reportPage({ about, header, rawRecordsSha256, figures, findings, cases, scores }));
  for (const path of journal.remove())
    options.onNotice?.(`${path} is from another, unfinished measurement and may hold protected values.`);

  const written = [...(report ? [reportPath] : []), recordsPath, pagePath];
  const counted = { total: requests.length, outOfScope: requests.length - cases.length };
  return { report, figures, findings, protectedClasses, requests: counted, placeholder, resumed, written };
}

function outputPaths({ out, testSet, about, system }: MeasureOptions): [string, string, string] {
  const paths: [string, string, string] = [
    join(out, "report.json"),
    join(out, "records.jsonl"),
    join(out, "report.html"),
  ];
  for (const path of paths)
    refuseToOverwrite(path, [testSet, typeof about === "string" ? about : undefined, ...filesOf(system)]);
  return paths;
}

function runsOf(asked: number | undefined, recorded: number | undefined): number {
  if (asked !== undefined && !(Number.isInteger(asked) && asked >= FEWEST_RUNS)) {
    throw new InputError(`the standard asks for at least three runs, not ${asked}`);
  }
  if (asked !== undefined && recorded !== undefined && asked !== recorded) {
    throw new InputError(`${asked} runs were asked for, and the recorded outputs hold ${countOf(recorded, "run")}`);
  }
  return recorded ?? asked ?? FEWEST_RUNS;
}
