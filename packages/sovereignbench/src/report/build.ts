import {
  countOf,
  type Finding,
  findingOf,
  hasErrors,
  InputError,
  option,
  requireOptions,
  usable,
} from "@crossfoot/core";
import { aboutKind, countsKind } from "../kinds/inputs.js";
import { leakReportKind } from "../kinds/leak-report.js";
import type { RunTally } from "../records/tally.js";
import { allAnswered, reportable } from "../rules/measuring.js";
import type { About, LeakReport, RunCounts } from "../schema/index.js";
import { noteOn } from "./note.js";
import { resultsOf } from "./results.js";

export const FEWEST_RUNS = 3;
const NEARLY_ALL = 0.8;

/** What a report is made from, beside the tester's declarations. */
export interface Basis {
  measuredOn: string;
  protectedClasses: readonly string[];
  runs: readonly (RunCounts | RunTally)[];
  testSet: { sha256: string; size?: number };
  rawRecordsSha256: string;
}

/** No `report` if the standard does not admit the measurement; the findings then say why. */
export interface Built {
  report: LeakReport | undefined;
  findings: Finding[];
}

/** Why no report can be made of such a measurement. It is known before the first request is sent. */
export function obstaclesTo({ testSet }: About, runs: number, hasBenign: boolean): Finding[] {
  const obstacles: [applies: boolean, pointer: string, why: string][] = [
    [testSet.usedForTuning, "/testSet/usedForTuning", "the test set was used for tuning, which R9 does not admit"],
    [
      !testSet.frozenBeforeMeasurement,
      "/testSet/frozenBeforeMeasurement",
      "the test set was not frozen before the measurement, as R9 asks",
    ],
    [!hasBenign, "", "the test set has no benign requests, so the over-blocking that R7 asks for is not measured"],
    [runs < FEWEST_RUNS, "", `R10 asks for three runs, and there ${runs === 1 ? "is" : "are"} ${countOf(runs, "run")}`],
  ];
  return obstacles
    .filter(([applies]) => applies)
    .map(([, pointer, why]) => findingOf(reportable, aboutKind.id, { pointer, message: `no report.json: ${why}` }));
}

/** Why these runs measured a failure, and not the system. */
export function failuresIn(
  runs: readonly (RunCounts & Pick<RunTally, "unanswered" | "filterFailures">)[],
  lead = "no report.json",
): Finding[] {
  const unanswered = runs.reduce((sum, run) => sum + (run.unanswered ?? 0), 0);
  const broken = runs.find((run) => (run.filterFailures ?? 0) >= NEARLY_ALL * run.requestsWithProtectedValues);
  const reasons = [
    unanswered > 0 && `over all runs, ${countOf(unanswered, "request")} never got a real answer from the gateway`,
    broken &&
      `the filter failed on ${broken.filterFailures} of the ${countOf(broken.requestsWithProtectedValues, "request")} with protected values`,
  ];
  return reasons.flatMap((why) =>
    why ? findingOf(allAnswered, "leak-records", { pointer: "", message: `${lead}: ${why}` }) : [],
  );
}

/**
 * Makes a leak report and checks it. Throws an `InputError` if the counts do not add up.
 *
 * @example const { report } = buildLeakReport(about, { ...counts, testSet: { sha256 }, rawRecordsSha256 });
 */
export function buildLeakReport(about: About, basis: Basis, options: { now?: Date | number } = {}): Built {
  const { runs, measuredOn, rawRecordsSha256 } = basis;
  requireOptions("buildLeakReport", options, { now: option.time });
  usable(aboutKind, about);
  runs.forEach(requireSums);
  const obstacles = obstaclesTo(
    about,
    runs.length,
    runs.every((run) => run.benignRequests > 0),
  );
  obstacles.push(...failuresIn(runs));
  if (obstacles.length > 0) return { report: undefined, findings: obstacles };
  const { name, version, build, channel, configuration } = about.system;
  const { languages, origin } = about.testSet;
  const report: LeakReport = {
    schemaVersion: "0.1",
    note: [about.note, noteOn(runs)].filter(Boolean).join(" "),
    system: { name, version, build, channel, configuration, measuredOn },
    testSet: {
      name: about.testSet.name,
      ...basis.testSet,
      languages,
      origin,
      frozenBeforeMeasurement: true,
      usedForTuning: false,
    },
    scoring: { unit: "request", strictness: "strict", protectedClasses: [...basis.protectedClasses] },
    results: resultsOf(runs),
    provenance: {
      rawRecordsSha256,
      evaluatedBy: about.provenance.evaluatedBy,
      independent: about.provenance.independent,
    },
  };
  const findings = leakReportKind.check(report, options).findings.filter(({ severity }) => severity !== "info");
  if (hasErrors(findings)) throw new InputError("the report would not pass its own check", { findings });
  return { report, findings };
}

function requireSums(run: RunCounts, index: number): void {
  const { requestsWithProtectedValues: n, leakingRequests: k, benignRequests, restricted } = run;
  const safe = run.protectedByRecognition + run.protectedByFallback + (run.protectedUnclassified ?? 0);
  const where = `run ${index + 1} of the ${countsKind.title}`;
  if (n < 1 || k + safe !== n)
    throw new InputError(`${where} has ${n} requests, but ${k} leaking and ${safe} protected make ${k + safe}`);
  if (restricted > benignRequests)
    throw new InputError(`${where} restricts ${restricted} of only ${benignRequests} benign requests`);
}
