// Makes a saved report or page again from the ledger.
import {
  countOf,
  errorMessage,
  findingOf,
  isArray,
  isObject,
  type JsonObject,
  parseJson,
  pointerTo,
  type Remark,
  show,
} from "@crossfoot/core";
import { epochMs, isDateTime } from "@crossfoot/core/formats";
import { placed } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import type { ReportPage } from "@crossfoot/core/verify";
import { reputationScore } from "../check/track-record-rules.js";
import type { Ledger } from "../ledger/ledger.js";
import { formatTime } from "../ledger/time.js";
import { findLoss, listGrades, scoreAccuracy, scoreBaseRate } from "../score/accuracy.js";
import { firstReleaseMethods, isKnownMethod, listMethods, methodsNamed } from "../score/methods.js";
import { countRecords, createReport, describeSelection, type Recipe, type ReputationReport } from "../score/report.js";
import { findMeanInterval } from "../score/statistics.js";
import { type LedgerCall, NO_PROOF, TrackRecord } from "../score/track-record.js";
import { tokenCostOption } from "./audit.js";
import type { SortedFile } from "./evidence-files.js";
import type { Draft, ExaminedLedger } from "./evidence.js";
import { readPageRecipe, reputationPage } from "./page.js";
import { findAgent } from "./reputation.js";

const FIRST_FORMAT = "crossfoot-aap-reputation/1";
/** It depends on a reputation that need not have been sent. */
const UNCOMPARED = ["/record/previous_score"];
/** The first format's caveats were worded otherwise, and it lacked the rest. */
const UNCOMPARED_IN_FIRST =
  /^\/(format|caveats|basis\/records|figures\/\d\/leftOut|counts\/(void|outside|superseded)|accuracy\/(forfeited|clusters|gradedSkill|tooFewUpsets))$/;

/** Compares every figure of a saved report. It gives the report's recipe, which is also that of its reputation. */
export async function checkReport(
  draft: Draft,
  file: SortedFile,
  examined: ExaminedLedger,
): Promise<Recipe | undefined> {
  const saved = file.first ?? {};
  const recipe = readRecipe(saved, examined);
  if (typeof recipe === "string") {
    draft.lacking.push(`${recipe}, which ${file.name} was made with`);
    return undefined;
  }
  let remark: Remark | undefined;
  try {
    if (!recipe) remark = { pointer: "", message: "it does not say whose scores these are, or when they were made" };
    else if (saved.format === FIRST_FORMAT) remark = compareFirstFormat(saved, examined.audit.ledger, recipe);
    else remark = findDifference(saved, await makeAgain(draft, file, saved, recipe, examined), "");
  } catch (error) {
    remark = { pointer: "", message: `the ledger does not give these scores: ${errorMessage(error)}` };
  }
  for await (const record of file.records()) {
    const findings = [...record.faults, ...(remark ? [findingOf(reputationScore, "aap-reputation", remark)] : [])];
    draft.findings.push(...findings.map((finding) => placed(finding, record, file.path)));
  }
  if (!remark) draft.checked.push(`every figure in ${file.name}`);
  return recipe;
}

/** None if the page rests on something that is not at hand. Core then names it as not verified. */
export async function preparePage(draft: Draft, file: SortedFile, examined: ExaminedLedger): Promise<ReportPage[]> {
  const saved = parseJson(readPageRecipe(decodeText(file.bytes)));
  const recipe = isObject(saved) ? readRecipe(saved, examined) : undefined;
  if (typeof recipe === "string") {
    draft.lacking.push(`${recipe}, which ${file.name} was made with`);
    return [];
  }
  const report =
    isObject(saved) && recipe
      ? await makeAgain(draft, file, saved, recipe, examined).catch(() => undefined)
      : undefined;
  // No page is empty, so one that cannot be made at all is found to differ.
  return [{ file, render: () => (report ? reputationPage(report) : "") }];
}

/** A string says what the report was made with that is not at hand. */
function readRecipe(
  { agent, basis, figures }: JsonObject,
  { tables, stamps: trusted }: ExaminedLedger,
): Recipe | string | undefined {
  const {
    computedAt,
    from,
    tokenCost,
    questions: digest,
    stamps: stated,
  } = isObject(basis) ? basis : ({} as JsonObject);
  const readTime = (text: unknown): number | undefined =>
    typeof text === "string" && isDateTime(text) ? epochMs(text) : undefined;
  const now = readTime(computedAt);
  if (typeof agent !== "string" || now === undefined) return undefined;
  const names = (isArray(figures) ? figures : [])
    .map((one) => String(isObject(one) && one.method))
    .filter((name) => name !== "standard");
  const unknown = names.find((name) => !isKnownMethod(name));
  if (unknown !== undefined) return `the method ${show(unknown)}`;
  const questions = tables.find((table) => table.digest === digest);
  if (digest !== undefined && !questions) return "the table of questions";
  const times = new Set(isArray(stated) ? stated : []);
  const stamps = trusted.filter(({ time }) => times.has(formatTime(time)));
  if (new Set(stamps.map(({ time }) => time)).size < times.size) return "trust in the time stamps";
  const cost = tokenCostOption.accepts(tokenCost) ? Number(tokenCost) : undefined;
  return { agent, now, from: readTime(from), methods: methodsNamed(names), tokenCost: cost, questions, stamps };
}

/** A report may be true of the ledger as it once was. That is no error, and no report of the whole either. */
async function makeAgain(
  draft: Draft,
  { name }: SortedFile,
  { basis }: JsonObject,
  recipe: Recipe,
  examined: ExaminedLedger,
): Promise<ReputationReport> {
  let { ledger } = examined.audit;
  const stated = isObject(basis) ? Number(basis.records) : NaN;
  const later = countRecords(findAgent(ledger, recipe.agent, undefined)) - stated;
  if (later > 0) {
    draft.lacking.push(`a report of the whole ledger, since ${name} leaves out its last ${countOf(later, "record")}`);
    ledger = await examined.reader.readUpTo(recipe.agent, stated);
  }
  const report = createReport(ledger, findAgent(ledger, recipe.agent, undefined), recipe);
  if (report.whole) draft.caveats.push(`${name} scores only a part of the record.`);
  return report;
}

/** The first format took calls to be independent, left forfeits out of the skill, and believed the ledger's dates. */
function compareFirstFormat(saved: JsonObject, ledger: Ledger, recipe: Recipe): Remark | undefined {
  const { now, from = -Infinity } = recipe;
  const agent = findAgent(ledger, recipe.agent, undefined);
  const [strict, lenient] = [false, true].map((withoutLatecomers) => {
    const selection = new TrackRecord(agent, NO_PROOF, false).within({
      from,
      to: now,
      now,
      withoutLatecomers,
      withoutEarlier: true,
    });
    const report = describeSelection(agent, selection, recipe);
    report.counts.committed = selection.calls.filter((call) => claimsToBeFirst(ledger, call)).length;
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
    return findDifference(saved, report, "", UNCOMPARED_IN_FIRST);
  });
  return lenient && strict;
}

function claimsToBeFirst({ arrivals }: Ledger, { contract, verification }: LedgerCall): boolean {
  const { commitment, declaredAt, expiresAt } = contract;
  if (!commitment || commitment.origin === "imported" || declaredAt > expiresAt) return false;
  return !verification?.ours?.contractCameLate && !arrivals?.late.has(contract);
}

function findDifference(actual: unknown, expected: unknown, pointer: string, ignored?: RegExp): Remark | undefined {
  if (actual === expected || UNCOMPARED.includes(pointer)) return undefined;
  if (ignored?.test(pointer) && (actual === undefined || /^\/(format|caveats)$/.test(pointer))) return undefined;
  // Engines differ in the last bits of a logarithm.
  const areNumbers = typeof actual === "number" && typeof expected === "number";
  if (areNumbers && Math.abs(actual - expected) < 1e-12 * (1 + Math.abs(expected))) return undefined;
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) {
    const describe = (value: unknown): string => (value === undefined ? "nothing" : show(value));
    const message = `the report has ${describe(actual)} at ${pointer}, and the ledger gives ${describe(expected)}`;
    return { pointer, message, expected, actual };
  }
  for (const key of Object.keys({ ...expected, ...actual })) {
    const found = findDifference(
      (actual as JsonObject)[key],
      (expected as JsonObject)[key],
      pointerTo(pointer, key),
      ignored,
    );
    if (found) return found;
  }
  return undefined;
}
