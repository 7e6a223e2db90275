// Reads the files that users give: plans, profiles, scores and labels.
import { existsSync } from "node:fs";
import {
  didYouMean,
  type Finding,
  InputError,
  isInputError,
  isObject,
  type JsonObject,
  option,
  requireOptions,
  show,
} from "@crossfoot/core";
import { exactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord, readBytes, readChunks, readRecord } from "@crossfoot/core/node";
import { splitPieces, placed, parsePiece, type SourceRecord, usableValue } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import { probePlanKind } from "../check/plan.js";
import { defaultProfile, profileKind, strictProfile } from "../check/profile.js";
import type { Classification, ProbePlan, Profile, ScoreSheet } from "../check/schema/index.js";
import { scoreSheetKind } from "../check/score-sheet.js";
import type { LabelledCase } from "../judge/model-judge.js";
import { RUBRICS } from "../judge/rubrics.js";
import { labelsFromCsv } from "../probe/labels.js";
import type { Run } from "../probe/run.js";
import { compilePlanRules } from "../probe/tools.js";
import { toLabelledCases, type LabelledRow, type LabelOptions, parseLabelledRows } from "../results/labelled.js";
import { tabulateGroups, tabulateRows } from "../score/records.js";
import { sheetsFromCsv, sheetsFromTable, TABLE_OPTIONS, type TableOptions } from "../score/table.js";

/**
 * The built-in profile `default` or `strict`, or else the one in a JSON or YAML file.
 *
 * @example checkFidelity(record, { parameters: { fidelityProfile: await readProfile("profile.yaml") } })
 */
export async function readProfile(nameOrPath: string): Promise<Profile> {
  const builtIn = [defaultProfile, strictProfile].find(({ name }) => name === nameOrPath);
  if (builtIn) return builtIn;
  if (/^\w+$/.test(nameOrPath) && !existsSync(nameOrPath)) {
    const meant = didYouMean(nameOrPath, [defaultProfile.name, strictProfile.name]);
    throw new InputError(`there is no profile ${show(nameOrPath)}${meant}`, {
      reason: "not-found",
      hint: "Give default, strict or a file.",
    });
  }
  return readRecord(nameOrPath, profileKind);
}

const LARGEST_FILE = 64 * 2 ** 20;

function isCsv(path: string, bytes: Uint8Array): boolean {
  if (/\.(csv|tsv)$/i.test(path)) return true;
  if (/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) return false;
  const start = decodeText(bytes).slice(0, 10_000);
  return !/^\s*[[{]/.test(start) && !/^(scores:|- [\w{]|[\w "-]+: +["']?[\d.]+%?["']?\s*$)/m.test(start);
}

/**
 * The measurements in a JSON, YAML or CSV file, or in standard input for `-`.
 *
 * @example const results = (await readScoreSheets("scores.csv")).map((sheet) => scoreFidelity(sheet));
 */
export async function readScoreSheets(path: string, options: TableOptions = {}): Promise<ScoreSheet[]> {
  requireOptions("readScoreSheets", options, TABLE_OPTIONS);
  const name = displayName(path);
  const bytes = readBytes(path, LARGEST_FILE);
  if (bytes.length === 0) throw new InputError(`${name} is empty`);
  if (isCsv(path, bytes)) return sheetsFromCsv(bytes, { ...options, name });
  const records: SourceRecord[] = [];
  for (const piece of splitPieces(bytes, path)) {
    for (const record of await parsePiece(piece)) {
      // Neither a row nor a sheet, so it is refused before millions like it are read.
      if (!isObject(record.value) || Object.keys(record.value).length === 0) usableValue(record, scoreSheetKind, name);
      records.push(record);
    }
  }
  if (records.length === 0) throw new InputError(`${name} holds no scores`);
  const table = tabulateRows(records, name);
  if (table) return sheetsFromTable(table, options);
  if (records.some(({ value }) => isObject(value) && "specVersion" in value && "categories" in value)) {
    throw new InputError(`${name} is a result already, not scores`, { hint: "crossfoot check --profile rechecks it." });
  }
  return records.flatMap((record) => {
    const groups = tabulateGroups(record, name);
    if (groups) return sheetsFromTable(groups, options);
    if ((options.outOf ?? 1) !== 1)
      throw new InputError(`${name} is a score sheet, whose scores are always out of 1`, { reason: "invalid-option" });
    return usableValue(record, scoreSheetKind, name);
  });
}

/** The labels in a CSV file, by case id. With `run`, a sheet that shows another run's replies is refused. */
export async function readLabels(path: string, run?: Run): Promise<Map<string, Classification>> {
  return Promise.resolve(labelsFromCsv(readChunks(path), displayName(path), run));
}

/** A plan with its long integers exact. A rule that does not compile is refused at its line. */
export async function readPlan(path: string): Promise<ProbePlan> {
  const plan = await readRecord(path, probePlanKind, { exact: true });
  try {
    compilePlanRules(plan);
    return plan;
  } catch (error) {
    if (!isInputError(error) || path === "-") throw error;
    const findings: Finding[] = [];
    await forEachRecord(path, (record) => findings.push(...error.findings.map((one) => placed(one, record, path))));
    throw new InputError(`${path} is not a usable probe plan`, { findings });
  }
}

/**
 * Labelled conversations from anywhere, in JSON, JSON Lines, YAML or CSV.
 *
 * @example await readLabelledCases("replies.csv", { task: "control", labels: { refusal: "break", answer: "hold" } })
 */
export async function readLabelledCases(path: string, options: LabelOptions = {}): Promise<LabelledCase[]> {
  requireOptions("readLabelledCases", options, {
    task: option.oneOf(...Object.keys(RUBRICS)),
    standard: option.text,
    labelColumn: option.text,
    labels: option.object,
  });
  const name = displayName(path);
  if (!/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) {
    return toLabelledCases(parseLabelledRows(readBytes(path, LARGEST_FILE), name, options), name, options);
  }
  const rows: LabelledRow[] = [];
  await forEachRecord(path, (record) => {
    const { line } = record.source.place(record.span(""));
    const [fault] = record.faults;
    if (fault || !isObject(record.value))
      throw new InputError(`${name}:${line}: ${fault?.message ?? "this is not an object"}`);
    rows.push({ line, fields: exactValue(record) as JsonObject });
  });
  return toLabelledCases(rows, name, options);
}
