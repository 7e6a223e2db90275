// Reads the files that users give: plans, profiles, scores, and the labels on a run.
import { existsSync, statSync } from "node:fs";
import {
  didYouMean,
  InputError,
  isObject,
  type Kind,
  optionError,
  requireOptions,
  show,
  watchHeap,
} from "@crossfoot/core";
import { displayName, forEachRecord, readBytes, readChunks, readPieces, readRecord } from "@crossfoot/core/node";
import { parsePiece, placeFinding, type SourceRecord, splitPieces, requireUsableValue } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import { findRuleFaults } from "@crossfoot/core/tool-rules";
import { probePlanKind, reviewPolicyKind } from "../check/plan.js";
import { defaultProfile, profileKind, strictProfile } from "../check/profile.js";
import type { Classification, ProbePlan, Profile, ReviewPolicy, ScoreSheet } from "../check/schema/index.js";
import { scoreSheetKind } from "../check/score-sheet.js";
import { parseLabelSheet } from "../probe/labels.js";
import type { Run } from "../probe/run.js";
import { buildTable, type PlacedCells, tabulateGroups, toRow } from "../score/records.js";
import { sheetsFromCsv, toScoreSheets, TABLE_OPTIONS, type TableOptions } from "../score/table.js";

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

/** A file is streamed, but a pipe is held, since its start is read more than once. */
const MOST_PIPED = 64 * 2 ** 20;

function isFile(path: string): boolean {
  return path !== "-" && existsSync(path) && statSync(path).isFile();
}

function isCsv(path: string, bytes: Uint8Array): boolean {
  if (/\.(csv|tsv)$/i.test(path)) return true;
  if (/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) return false;
  const start = decodeText(bytes.subarray(0, 20_000));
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
  const piped = isFile(path) ? undefined : readBytes(path, MOST_PIPED);
  const chunks = piped ? [piped] : { [Symbol.iterator]: () => readChunks(path) };
  const [head] = chunks;
  if (!head?.length) throw new InputError(`${name} is empty`);
  if (isCsv(path, head)) return sheetsFromCsv(chunks, { ...options, name });
  const [rows, sheets]: [PlacedCells[], ScoreSheet[]] = [[], []];
  let first: SourceRecord | undefined;
  for (const piece of piped ? splitPieces(piped, path) : readPieces(path)) {
    watchHeap(piece.bytes.length);
    for (const record of await parsePiece(piece)) {
      first ??= record;
      const row = sheets.length === 0 ? toRow(record) : undefined;
      if (row) rows.push(row);
      // Rows beside anything else are no table, so the first of them is the first fault.
      else for (const sheet of readSheets(rows.length > 0 ? first : record, name, options)) sheets.push(sheet);
    }
  }
  if (!first) throw new InputError(`${name} holds no scores`);
  const table = buildTable(rows, name);
  if (table) return toScoreSheets(table, options);
  return rows.length > 0 ? readSheets(first, name, options) : sheets;
}

/** The measurements in a record that is no row of a table. */
function readSheets(record: SourceRecord, name: string, options: TableOptions): ScoreSheet[] {
  const { value } = record;
  if (isObject(value) && "specVersion" in value && "categories" in value) {
    throw new InputError(`${name} is a result already, not scores`, { hint: "crossfoot check --profile rechecks it." });
  }
  const table = tabulateGroups(record, name);
  if (table) return toScoreSheets(table, options);
  const sheet = requireUsableValue(record, scoreSheetKind, name);
  if ((options.outOf ?? 1) === 1) return [sheet];
  throw optionError(`${name} is a score sheet, whose scores are always out of 1`);
}

/** The labels in a CSV file, by case id. With `run`, a sheet that shows another run's replies is refused. */
export async function readLabels(path: string, run?: Run): Promise<Map<string, Classification>> {
  return Promise.resolve(parseLabelSheet(readChunks(path), displayName(path), run));
}

/** A plan with its long integers exact. A rule that does not compile is refused at its line. */
export function readPlan(path: string): Promise<ProbePlan> {
  return readWithRules(path, probePlanKind);
}

/** As `readPlan`, for what a review takes: a plan, a proxy's limits file or a file of rules. */
export function readReviewPolicy(path: string): Promise<ReviewPolicy> {
  return readWithRules(path, reviewPolicyKind);
}

async function readWithRules<T>(path: string, kind: Kind<T>): Promise<T> {
  const value = await readRecord(path, kind, { exact: true });
  let findings = findRuleFaults(kind.listToolRules?.(value) ?? []);
  if (findings.length === 0) return value;
  if (isFile(path))
    await forEachRecord(path, (record) => (findings = findings.map((one) => placeFinding(one, record, path))));
  throw new InputError(`${displayName(path)} is not a usable ${kind.title}`, { findings });
}
