// Makes a saved report or page again from the ledger.
import {
  formatCount,
  errorMessage,
  findDifferences,
  findingOf,
  isInputError,
  type JsonObject,
  parseJson,
  type Remark,
  show,
} from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { placeFinding } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import type { ReportPage } from "@crossfoot/core/verify";
import { RULES } from "../check/ledger-rules.js";
import { reportRecipeShape } from "../generated/shapes.js";
import type { Audit } from "../ledger/audit.js";
import { formatTime } from "../ledger/time.js";
import { findLoss, listGrades, scoreAccuracy, scoreBaseRate } from "../score/accuracy.js";
import { firstReleaseMethods, isKnownMethod, listMethods, methodsNamed } from "../score/methods.js";
import { countRecords, createReport, describeSelection, type Recipe, type ReputationReport } from "../score/report.js";
import { findMeanInterval } from "../score/statistics.js";
import { NO_PROOF, TrackRecord } from "../score/track-record.js";
import type { SortedFile } from "./evidence-files.js";
import type { ExaminedLedger } from "./evidence.js";
import { readPageRecipe, reputationPage } from "./page.js";
import { findAgent } from "./reputation.js";

const FIRST_FORMAT = "crossfoot-aap-reputation/1";
/** It depends on a reputation that need not have been sent. */
const UNCOMPARED = "/record/previous_score";
/** The first format's caveats were worded otherwise. */
const CHANGED_SINCE_FIRST = /^\/(format|caveats)(\/|$)/;
const ADDED_SINCE_FIRST =
  /^\/(basis\/records|figures\/\d\/leftOut|counts\/(void|outside|superseded)|accuracy\/(forfeited|clusters|gradedSkill|tooFewUpsets))$/;

/** With whose scores it gives, and how many of that agent's records the ledger then held. */
export type SavedRecipe = Recipe & { agent: string; records: number | undefined };

/** Compares every figure of a saved report. It gives the report's recipe, which is also that of its reputation. */
export async function checkReport(file: SortedFile, examined: ExaminedLedger): Promise<SavedRecipe[]> {
  const [{ draft }, recipe] = [examined, readRecipe(file, file.first, examined)];
  if (recipe === "lacking") return [];
  const remark = await findFault(file, recipe, examined).catch(blameReport);
  const findings = remark ? [findingOf(RULES.reputationScore, "aap-reputation", remark)] : [];
  for await (const record of file.records())
    draft.findings.push(...[...record.faults, ...findings].map((finding) => placeFinding(finding, record, file.path)));
  if (!remark) draft.checked.push(`every figure in ${file.name}`);
  return recipe ? [recipe] : [];
}

async function findFault(
  file: SortedFile,
  recipe: SavedRecipe | undefined,
  examined: ExaminedLedger,
): Promise<Remark | undefined> {
  if (!file.only) return { pointer: "", message: "a report's file holds one report and nothing else" };
  if (!recipe) return { pointer: "", message: "it does not say whose scores these are, or how they were made" };
  if (file.first?.format === FIRST_FORMAT) return compareFirstFormat(file.first, examined.audit, recipe);
  return compareReports(file.first, await makeAgain(file, recipe, examined));
}

/** None if the page rests on something that is not at hand. Core then names it as not verified. */
export async function preparePage(file: SortedFile, examined: ExaminedLedger): Promise<ReportPage[]> {
  const recipe = readRecipe(file, parseJson(readPageRecipe(decodeText(file.bytes))), examined);
  if (recipe === "lacking") return [];
  const report = recipe && (await makeAgain(file, recipe, examined).catch(blameReport));
  // No page is empty, so one that cannot be made at all is found to differ.
  return [{ file, render: () => (report && "figures" in report ? reputationPage(report) : "") }];
}

/** For a report that cannot be made again. A limit of memory is no fault of its sender, and stops the job. */
function blameReport(error: unknown): Remark {
  if (isInputError(error) && error.reason === "too-large") throw error;
  return { pointer: "", message: `the ledger does not give these scores: ${errorMessage(error)}` };
}

/** Undefined if it states none. The bundle lacks whatever it was made with that is not at hand. */
function readRecipe(file: SortedFile, saved: unknown, examined: ExaminedLedger): SavedRecipe | "lacking" | undefined {
  if (!reportRecipeShape.fits(saved)) return undefined;
  const { computedAt, from, tokenCost, records, questions: digest, stamps: times } = saved.basis;
  const names = saved.figures.map(({ method }) => method).filter((name) => name !== "standard");
  const unknown = names.find((name) => !isKnownMethod(name));
  const questions = examined.tables.find((table) => table.digest === digest);
  const untrusted = new Set(times);
  const stamps = examined.stamps.filter(({ time }) => untrusted.has(formatTime(time)));
  for (const { time } of stamps) untrusted.delete(formatTime(time));
  const lacking =
    (unknown !== undefined && `the method ${show(unknown)}`) ||
    (digest !== undefined && !questions && "the table of questions") ||
    (untrusted.size > 0 && "trust in the time stamps");
  if (lacking) {
    examined.draft.lacking.push(`${lacking}, which ${file.name} was made with`);
    return "lacking";
  }
  const period = { now: epochMs(computedAt), from: from === undefined ? undefined : epochMs(from) };
  return { agent: saved.agent, records, ...period, methods: methodsNamed(names), tokenCost, questions, stamps };
}

/** A report may be true of the ledger as it once was. That is no error, and no report of the whole either. */
async function makeAgain(file: SortedFile, recipe: SavedRecipe, examined: ExaminedLedger): Promise<ReputationReport> {
  const [{ agent, records = Infinity }, { draft, audit, reader }] = [recipe, examined];
  const later = countRecords(findAgent(audit.ledger, agent)) - records;
  const whole = `a report of the whole ledger, since ${file.name} leaves out its last ${formatCount(later, "record")}`;
  if (later > 0) draft.lacking.push(whole);
  const ledger = later > 0 ? await reader.readUpTo(agent, records) : audit.ledger;
  const report = createReport(ledger, findAgent(ledger, agent), recipe);
  if (report.whole) draft.caveats.push(`${file.name} scores only a part of the record.`);
  return report;
}

/** The first format took calls to be independent, left forfeits out of the skill, and believed the ledger's dates. */
function compareFirstFormat(saved: JsonObject, { ledger, late }: Audit, recipe: SavedRecipe): Remark | undefined {
  const { now, from = -Infinity } = recipe;
  const track = new TrackRecord(findAgent(ledger, recipe.agent), NO_PROOF, false);
  const [strict, lenient] = [false, true].map((withoutLatecomers) => {
    const selection = track.within({ from, to: now, now, withoutLatecomers, withoutEarlier: true });
    const report = describeSelection(track.agent, selection, recipe);
    report.counts.committed = selection.calls.filter(({ contract }) => {
      const { origin, declaredAt, expiresAt, verification } = contract;
      const isInTime = declaredAt <= expiresAt && !verification?.contractCameLate && !late.has(contract);
      return origin && origin !== "imported" && isInTime;
    }).length;
    const grades = listGrades(selection.calls);
    const references = scoreBaseRate(grades);
    const attempts = grades.map((grade, at) => ({ grade, cluster: undefined, reference: references[at] ?? 0 }));
    const accuracy = (report.accuracy = scoreAccuracy({ attempts, references, hasBaseline: false }));
    const gain = findMeanInterval(attempts, (attempt) => attempt.reference - findLoss(attempt));
    if (accuracy?.skillInterval && gain)
      accuracy.skillInterval = [gain[0] / accuracy.baseRateBrier, gain[1] / accuracy.baseRateBrier];
    // A record by the first release's whole set of methods did not name them.
    if (report.record && listMethods(recipe.methods).join() === listMethods(firstReleaseMethods).join())
      report.record.verification_window = report.window;
    return compareReports(saved, report, true);
  });
  return lenient && strict;
}

function compareReports(saved: unknown, made: ReputationReport, isFirstFormat = false): Remark | undefined {
  for (const { pointer, actual, expected } of findDifferences(saved, made)) {
    const isAdded = actual === undefined && ADDED_SINCE_FIRST.test(pointer);
    if (pointer === UNCOMPARED || (isFirstFormat && (isAdded || CHANGED_SINCE_FIRST.test(pointer)))) continue;
    // Engines differ in the last bits of a logarithm.
    const areNumbers = typeof actual === "number" && typeof expected === "number";
    if (areNumbers && Math.abs(actual - expected) < 1e-12 * (1 + Math.abs(expected))) continue;
    const describe = (value: unknown): string => (value === undefined ? "nothing" : show(value));
    const message = `the report has ${describe(actual)} at ${pointer}, and the ledger gives ${describe(expected)}`;
    return { pointer, message, expected, actual };
  }
  return undefined;
}
