import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, InputError } from "@crossfoot/core";
import { displayName, fileError, forEachRecord, readRecord, readRecords, writeFileAtomic } from "@crossfoot/core/node";
import { checkSource } from "@crossfoot/core/read";
import { judgementKind } from "../check/plan.js";
import { fidelityKind } from "../check/result.js";
import type { Exchange, FidelityResult, Judgement, RunHeader } from "../check/schema/index.js";
import type { Run } from "../probe/cases.js";
import type { Measurement } from "../probe/measure.js";
import { RESULT, RunReader, TRANSCRIPTS, VERDICTS } from "../probe/run.js";
import {
  denyInvalid,
  denyUnreadable,
  gateAll,
  type GateDecision,
  type GateOptions,
  requireGateOptions,
} from "../results/gate.js";

export function isFolder(path: string): boolean {
  return path !== "-" && existsSync(path) && statSync(path).isDirectory();
}

function fileIn(path: string, name: string): string {
  return isFolder(path) ? join(path, name) : path;
}

/** The results in a run's folder. Any other path stands for itself. */
export function resultFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  return readdirSync(path).flatMap((name) => (RESULT.test(name) ? join(path, name) : []));
}

export function jsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

/** The files of a run that a folder holds. */
export function runFilesIn(path: string): string[] {
  try {
    return readdirSync(path).filter((name) => name === TRANSCRIPTS || name === VERDICTS || RESULT.test(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw fileError("write to", path, error);
  }
}

/** Transcripts cost money, and are never replaced. */
export function alreadyThere(path: string, name: string): InputError {
  return new InputError(`${join(path, name)} already exists`, {
    reason: "would-overwrite",
    hint: "Name a new folder.",
  });
}

/** Writes the verdicts and the results, and gives the results' paths. */
export function writeMeasurement(path: string, { judgements, results }: Measurement): string[] {
  writeFileAtomic(join(path, VERDICTS), jsonLines(judgements));
  return results.map((result) => {
    const file = join(path, `turn-${result.probe.turnNumber}.json`);
    writeFileAtomic(file, `${JSON.stringify(result, null, 2)}\n`);
    return file;
  });
}

/** A new folder for one probe's transcripts, verdicts and results. `probeInFolder` also resumes an unfinished one. */
export class RunFolder {
  /** Throws an `InputError` if the folder holds a run already. */
  constructor(readonly path: string) {
    const [taken] = runFilesIn(path);
    if (taken !== undefined) throw alreadyThere(path, taken);
  }

  /** For `probe`'s `onLine`. Each line is written as it comes, so an interrupted run loses none. */
  readonly keep = (line: RunHeader | Exchange): void => {
    const file = join(this.path, TRANSCRIPTS);
    try {
      if ("runId" in line) mkdirSync(this.path, { recursive: true });
      appendFileSync(file, jsonLines([line]), { flag: "runId" in line ? "ax" : "a" });
    } catch (error) {
      throw fileError("write", file, error);
    }
  };

  /** Writes the verdicts and the results, and gives the results' paths. */
  finish(measurement: Measurement): string[] {
    return writeMeasurement(this.path, measurement);
  }
}

/**
 * The transcripts in a run's folder or file.
 *
 * @example const { results } = await judgeRun(await readRun("run"), { judge });
 */
export async function readRun(path: string): Promise<Run> {
  const source = fileIn(path, TRANSCRIPTS);
  const reader = new RunReader(displayName(source));
  await forEachRecord(source, reader.add);
  return reader.finish();
}

/** The verdicts in a run's folder or file. */
export function readJudgements(path: string): Promise<Judgement[]> {
  return readRecords(fileIn(path, VERDICTS), judgementKind);
}

/** All that a probe wrote to a folder, for `compareRuns`, `runPage` and `gate`. */
export async function readRunFolder(
  path: string,
): Promise<{ run: Run; judgements: Judgement[]; results: FidelityResult[] }> {
  const run = await readRun(path);
  if (!isFolder(path)) {
    throw new InputError(`${displayName(path)} is a file; give the folder that the probe wrote`, {
      reason: "invalid-option",
    });
  }
  const results = await Promise.all(resultFiles(path).map((file) => readRecord(file, fidelityKind)));
  results.sort((a, b) => a.probe.turnNumber - b.probe.turnNumber);
  return { run, judgements: await readJudgements(path), results };
}

/**
 * As `gate`, for a file or a probe's folder. The text is checked too, so a duplicate key is denied. Of several
 * results, the strictest decision stands, and a folder must hold every turn of its run. It never rejects.
 *
 * @example const { decision } = await gateFile("run", { maxAge: "7d" });
 */
export async function gateFile(path: string, options: GateOptions = {}): Promise<GateDecision> {
  try {
    requireGateOptions(options);
    const results: unknown[] = [];
    const files = resultFiles(path);
    if (files.length === 0) {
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
    return gateAll(results, options, isFolder(path));
  } catch (error) {
    return denyUnreadable(error);
  }
}
