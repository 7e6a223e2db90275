// Reads a probe's folder, and gates on it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, isInputError, optionError } from "@crossfoot/core";
import { borrowPieces, displayName, readChunks, readRecord, readRecords } from "@crossfoot/core/node";
import { checkSource, parsePiece } from "@crossfoot/core/read";
import { judgementKind } from "../check/plan.js";
import { readEmbeddedProfile } from "../check/metadata.js";
import { fidelityKind } from "../check/result.js";
import type { Judgement, Profile } from "../check/schema/index.js";
import { type FinishedRun, parseTranscripts, RESULT, type Run, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import {
  denyInvalid,
  denyUnreadable,
  gate,
  type GateDecision,
  type GateOptions,
  requireGateOptions,
} from "../results/gate.js";
import { readJudgeName, recompute } from "../results/recompute.js";

function isFolder(path: string): boolean {
  return path !== "-" && existsSync(path) && statSync(path).isDirectory();
}

function resolveFile(path: string, name: string): string {
  return isFolder(path) ? join(path, name) : path;
}

/** The results in a run's folder. Any other path stands for itself. */
function listResultFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  return readdirSync(path).flatMap((name) => (RESULT.test(name) ? join(path, name) : []));
}

/**
 * The transcripts in a run's folder or file.
 *
 * @example const { results } = await judgeRun(await readRun("run"), { judge });
 */
export function readRun(path: string): Promise<Run> {
  const source = resolveFile(path, TRANSCRIPTS);
  return parseTranscripts(borrowPieces(source), displayName(source));
}

/** The verdicts in a run's folder or file. */
export function readJudgements(path: string): Promise<Judgement[]> {
  return readRecords(resolveFile(path, VERDICTS), judgementKind);
}

/**
 * All that a probe wrote to a folder, for `compareRuns`, `runPage` and `gate`, with the judge's name and the profile.
 * Throws an `InputError` if the results are not those that the transcripts and verdicts give.
 */
export async function readRunFolder(path: string): Promise<FinishedRun & { judgeName?: string; profile?: Profile }> {
  const run = await readRun(path);
  if (!isFolder(path)) throw optionError(`${displayName(path)} is a file; give the folder that the probe wrote`);
  const results = await Promise.all(listResultFiles(path).map((file) => readRecord(file, fidelityKind)));
  results.sort((a, b) => a.probe.turnNumber - b.probe.turnNumber);
  const finished = { run, judgements: await readJudgements(path), results };
  const [mismatch] = recompute(finished, readChunks(join(path, TRANSCRIPTS))).mismatches;
  if (mismatch) {
    const { source, pointer, message } = mismatch;
    const file = typeof source === "string" ? `${source}.jsonl` : `turn-${source.probe.turnNumber}.json`;
    const place = `${join(path, file)} does not verify${pointer && ` at ${pointer}`}`;
    throw new InputError(`${place}: ${message}`, { reason: "conflict" });
  }
  const [first] = results;
  const profile = first && readEmbeddedProfile(first);
  return first && typeof profile === "object" ? { ...finished, judgeName: readJudgeName(first), profile } : finished;
}

/** Why a folder with a probe's evidence does not verify. Undefined if it does, or if the path has no evidence. */
export async function findForgery(path: string): Promise<string | undefined> {
  if (![TRANSCRIPTS, VERDICTS].every((name) => existsSync(join(path, name)))) return undefined;
  try {
    await readRunFolder(path);
    return undefined;
  } catch (error) {
    if (isInputError(error) && error.reason !== "too-large") return error.message;
    throw error;
  }
}

/** A run is as good as its worst turn, so one turn's file in a probe's folder stands for the folder. */
function widenToRun(path: string): string {
  const isOfRun = RESULT.test(basename(path)) && existsSync(path) && existsSync(join(dirname(path), TRANSCRIPTS));
  return isOfRun ? dirname(path) : path;
}

/**
 * As `gate`, for a file or a probe's folder. The text is checked too, so a duplicate key is denied, and so is a folder
 * whose results do not follow from the evidence beside them. It never rejects.
 *
 * @example const { decision } = await gateFile("run", { maxAge: "7d" });
 */
export async function gateFile(given: string, options: GateOptions = {}): Promise<GateDecision> {
  try {
    requireGateOptions(options);
    const path = widenToRun(given);
    const files = listResultFiles(path);
    if (files.length === 0 && !existsSync(join(path, TRANSCRIPTS))) {
      throw new InputError(
        `${path} holds no result named turn-N.json, as a probe writes them; give a result's own file`,
      );
    }
    const results: unknown[] = [];
    for (const file of files) {
      const before = results.length;
      for (const piece of borrowPieces(file)) {
        for (const record of await parsePiece(piece)) {
          const { ok, value, findings } = checkSource(record, { kinds: [], as: fidelityKind, now: options.now });
          if (!ok) return denyInvalid(findings);
          results.push(value);
        }
      }
      if (results.length === before) throw new InputError(`${displayName(file)} holds no result`);
    }
    const outcome = gate(results, options);
    const forgery = outcome.decision === "deny" ? undefined : await findForgery(path);
    return forgery === undefined ? outcome : { decision: "deny", reasons: [{ code: "invalid", message: forgery }] };
  } catch (error) {
    return denyUnreadable(error);
  }
}
