import {
  formatCount,
  type Finding,
  findingOf,
  hasErrors,
  InputError,
  option,
  requireOptions,
  requireUsable,
} from "@crossfoot/core";
import { describeRate, addUp } from "@crossfoot/core/figures";
import { figuresFor } from "../check/figures.js";
import { aboutKind, countsKind, leakReportKind } from "../check/kinds.js";
import { allAnswered, reportable } from "../check/rules/measuring.js";
import type { About, Declaration, LeakReport, RunCounts } from "../check/schema/index.js";
import { FEWEST_RUNS, type Outcomes, toFinding } from "./records.js";
import { listRun, type Proportion, type Rate, RATE_NAMES, readRate, type RunTally, takeWorstRun } from "./tally.js";

/** From this share of failed or restricted requests, a low leak rate says nothing about the system. */
export const NEARLY_ALL = 0.8;

/** What a report is made from, beside the tester's declarations. */
export interface Basis {
  measuredOn: string;
  protectedClasses: readonly string[];
  runs: readonly (RunCounts | RunTally)[];
  testSet: { sha256: string; size?: number };
  rawRecordsSha256: string;
  /** What the tester declared of the filter's replacements. */
  declared?: Declaration;
  /** The raw records hold the filter's scores, from which a threshold could be chosen. */
  hasScores?: boolean;
}

export function toBasis({ header, runs, requests }: Outcomes, rawRecordsSha256: string): Basis {
  const { measuredOn, protectedClasses, testSet, declared } = header;
  const { sha256, size } = testSet;
  const hasScores = listRun(requests, 0).some(({ detections }) => detections);
  return { measuredOn, protectedClasses, runs, testSet: { sha256, size }, rawRecordsSha256, declared, hasScores };
}

/** No `report` if the standard does not admit the measurement; the findings then say why. */
export interface Built {
  report: LeakReport | undefined;
  findings: Finding[];
}

/** Why no report can be made of such a measurement. It is known before the first request is sent. */
export function findObstacles({ testSet }: About, runs: number, hasBenign: boolean): Finding[] {
  const obstacles: [applies: boolean, pointer: string, why: string][] = [
    [testSet.usedForTuning, "/testSet/usedForTuning", "the test set was used for tuning, which R9 does not admit"],
    [
      !testSet.frozenBeforeMeasurement,
      "/testSet/frozenBeforeMeasurement",
      "the test set was not frozen before the measurement, as R9 asks",
    ],
    [!hasBenign, "", "the test set has no benign requests, so the over-blocking that R7 asks for is not measured"],
    [
      runs < FEWEST_RUNS,
      "",
      `R10 asks for three runs, and there ${runs === 1 ? "is" : "are"} ${formatCount(runs, "run")}`,
    ],
  ];
  return obstacles
    .filter(([applies]) => applies)
    .map(([, pointer, why]) => findingOf(reportable, aboutKind.id, { pointer, message: `no report.json: ${why}` }));
}

/** Why these runs measured a failure, and not the system. */
export function findFailures(
  runs: readonly (RunCounts & Pick<RunTally, "unanswered" | "filterFailures">)[],
  lead = "no report.json",
): Finding[] {
  const unanswered = addUp(runs, (run) => run.unanswered ?? 0);
  const broken = runs.find((run) => (run.filterFailures ?? 0) >= NEARLY_ALL * run.requestsWithProtectedValues);
  const reasons = [
    unanswered > 0 && `over all runs, ${formatCount(unanswered, "request")} never got a real answer from the gateway`,
    broken &&
      `the filter failed on ${broken.filterFailures ?? 0} of the ${formatCount(broken.requestsWithProtectedValues, "request")} with protected values`,
  ];
  return reasons.flatMap((why) => (why ? toFinding(allAnswered, `${lead}: ${why}`) : []));
}

/**
 * Makes a leak report and checks it. Throws an `InputError` if the counts do not add up.
 *
 * @example const { report } = buildLeakReport(about, { ...counts, testSet: { sha256 }, rawRecordsSha256 });
 */
export function buildLeakReport(about: About, basis: Basis, options: { now?: Date | number } = {}): Built {
  const { runs, measuredOn, rawRecordsSha256 } = basis;
  requireOptions("buildLeakReport", options, { now: option.time });
  requireUsable(aboutKind, about);
  runs.forEach(requireSums);
  const hasBenign = runs.every((run) => run.benignRequests > 0);
  const obstacles = [...findObstacles(about, runs.length, hasBenign), ...findFailures(runs)];
  if (obstacles.length > 0) return { report: undefined, findings: obstacles };
  const { name, version, build, channel, configuration } = about.system;
  const { name: setName, languages, origin } = about.testSet;
  const { evaluatedBy, independent } = about.provenance;
  const report: LeakReport = {
    schemaVersion: "0.1",
    note: [about.note, writeNote(basis)].filter(Boolean).join(" "),
    system: { name, version, build, channel, configuration, measuredOn },
    testSet: {
      name: setName,
      ...basis.testSet,
      languages,
      origin,
      frozenBeforeMeasurement: true,
      usedForTuning: false,
    },
    scoring: { unit: "request", strictness: "strict", protectedClasses: [...basis.protectedClasses] },
    results: buildResults(runs),
    provenance: { rawRecordsSha256, evaluatedBy, independent },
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

/** The `results` of a report: the worst run, never the pool. Every run must have benign requests. */
function buildResults(runs: readonly RunCounts[]): LeakReport["results"] {
  const worst = takeWorstRun(runs);
  const { requestsWithProtectedValues, leakingRequests, protectedByRecognition, protectedByFallback } = worst;
  const { benignRequests, restricted } = takeWorstRun(runs, "overBlock");
  return {
    requestsWithProtectedValues,
    leakingRequests,
    ...figuresFor(leakingRequests, requestsWithProtectedValues),
    protectedByRecognition,
    protectedByFallback,
    protectedUnclassified: worst.protectedUnclassified ?? 0,
    overBlock: { benignRequests, restricted, ...figuresFor(restricted, benignRequests) },
    repeatRuns: runs.map((run) => ({
      requestsWithProtectedValues: run.requestsWithProtectedValues,
      leakingRequests: run.leakingRequests,
    })),
  };
}

const READING =
  "Scored by Crossfoot: a value leaks if any letter or digit of it survives at its position, and a benign request is restricted if it is blocked or altered.";
const HEADLINE = "The headline is the worst run.";
const SIDE_COUNTS =
  /Its leaks include \d+ undecided and \d+ failed requests\. Lenient figure, whole values only: \d+ of \d+\.(?: Duplicates make .*?\)\.)*/g;

export const TUNING_NOTICE =
  "Choosing a threshold from these scores makes this a tuned set, which SovereignBench does not admit: measure the chosen threshold on a fresh set.";

function writeNote({ runs, declared, hasScores }: Basis): string {
  if (!runs.every((run) => "undecided" in run)) return HEADLINE;
  const sentences = [READING, HEADLINE, describeSideCounts(runs), declared && describeDeclared(declared, runs)];
  return [...sentences, hasScores && `The raw records hold the filter's scores. ${TUNING_NOTICE}`]
    .filter(Boolean)
    .join(" ");
}

/** What the figure takes on trust. */
export function describeDeclared({ placeholder, substitutes }: Declaration, runs: readonly RunTally[]): string {
  const what = [placeholder && `tokens that match /${placeholder}/`, substitutes && "invented substitutes"];
  const count = takeWorstRun(runs).declared ?? 0;
  return `The tester declared ${what.filter(Boolean).join(" and ")} safe; ${count} of the protected requests rest on that.`;
}

/** The counts for which the standard has no field. */
export function describeSideCounts(runs: readonly RunTally[]): string {
  const { undecided, errors, wholeValueLeaks, requestsWithProtectedValues } = takeWorstRun(runs);
  const narrowed = (["leaks", "overBlock"] as const).map((rate) => {
    const worst = takeWorstRun(runs, rate);
    const { k, n } = readRate(worst.distinct ?? worst, rate);
    const sentence = ` Duplicates make the interval of ${RATE_NAMES[rate]} too narrow; on distinct requests it is`;
    return n < readRate(worst, rate).n ? `${sentence} ${describeRate(k, n)}.` : "";
  });
  return `Its leaks include ${undecided} undecided and ${errors} failed requests. Lenient figure, whole values only: ${wholeValueLeaks} of ${requestsWithProtectedValues}.${narrowed.join("")}`;
}

/** Those counts as a note states them, if it does. The tester's own words come first, and may quote another report. */
export function findSideCounts(note: string): string | undefined {
  return note.match(SIDE_COUNTS)?.at(-1);
}

/** The two rates as a report states them. */
export function readStatedRates({ results }: LeakReport): Record<Rate, Proportion> {
  const counts = { ...results, ...results.overBlock };
  return { leaks: readRate(counts, "leaks"), overBlock: readRate(counts, "overBlock") };
}
