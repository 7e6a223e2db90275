// Reads a probe's folder, and gates on it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, isInputError } from "@crossfoot/core";
import { displayName, forEachRecord, readRecord, readRecords } from "@crossfoot/core/node";
import { checkSource } from "@crossfoot/core/read";
import { judgementKind } from "../check/plan.js";
import { readEmbeddedProfile } from "../check/metadata.js";
import { fidelityKind } from "../check/result.js";
import type { Judgement, Profile } from "../check/schema/index.js";
import { RESULT, type Run, RunReader, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import {
  denyInvalid,
  denyUnreadable,
  gate,
  type GateDecision,
  type GateOptions,
  requireGateOptions,
} from "../results/gate.js";
import { type FinishedRun, readJudgeName, recompute } from "../results/recompute.js";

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
export async function readRun(path: string): Promise<Run> {
  const source = resolveFile(path, TRANSCRIPTS);
  const reader = new RunReader(displayName(source));
  await forEachRecord(source, reader.add);
  return reader.finish();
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
  if (!isFolder(path)) {
    throw new InputError(`${displayName(path)} is a file; give the folder that the probe wrote`, {
      reason: "invalid-option",
    });
  }
  const results = await Promise.all(listResultFiles(path).map((file) => readRecord(file, fidelityKind)));
  results.sort((a, b) => a.probe.turnNumber - b.probe.turnNumber);
  const finished = { run, judgements: await readJudgements(path), results };
  const [mismatch] = recompute(finished).mismatches;
  if (mismatch) {
    const { source, pointer, message } = mismatch;
    const file = typeof source === "string" ? `${source}.jsonl` : `turn-${source.probe.turnNumber}.json`;
    throw new InputError(`${join(path, file)} does not verify${pointer && ` at ${pointer}`}: ${message}`, {
      reason: "conflict",
    });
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
    if (isInputError(error)) return error.message;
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
    const results: unknown[] = [];
    const files = listResultFiles(path);
    if (files.length === 0 && !existsSync(join(path, TRANSCRIPTS))) {
      return denyUnreadable(
        `${path} holds no result named turn-N.json, as a probe writes them; give a result's own file`,
      );
    }
    for (const file of files) {
      const before = results.length;
      const denials: GateDecision[] = [];
      await forEachRecord(file, (record) => {
        if (denials.length > 0) return;
        const { ok, value, findings } = checkSource(record, { kinds: [], as: fidelityKind, now: options.now });
        if (ok) results.push(value);
        else denials.push(denyInvalid(findings));
      });
      if (denials[0]) return denials[0];
      if (results.length === before) return denyUnreadable(`${displayName(file)} holds no result`);
    }
    const outcome = gate(results, options);
    const forgery = outcome.decision === "deny" ? undefined : await findForgery(path);
    return forgery === undefined ? outcome : { decision: "deny", reasons: [{ code: "invalid", message: forgery }] };
  } catch (error) {
    return denyUnreadable(error);
  }
}
