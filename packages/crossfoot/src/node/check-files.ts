import { resolve } from "node:path";
import {
  applySettings,
  formatCount,
  type CrossCheck,
  type Finding,
  InputError,
  isInputError,
  LIMITS,
  option,
} from "@crossfoot/core";
import { borrowPieces, displayName, fixFile, readPieces } from "@crossfoot/core/node";
import { holdsKnownRecords, type TextOptions } from "@crossfoot/core/read";
import type { KindSummary, Summary } from "@crossfoot/core/report";
import { type Options, requireCheckOptions, withKinds } from "../check.js";
import { findKind, kinds } from "../standards.js";
import { type Batch, checkPiece } from "./batch.js";
import { CrossRun } from "./cross-check.js";
import { compileIgnore } from "./globs.js";
import { findInputs, type Input } from "./inputs.js";
import { Scheduler } from "./scheduler.js";

export interface FilesOptions extends Options {
  /** Called in reading order, whatever the number of threads. Findings are not kept. */
  onFinding: (finding: Finding) => void;
  /** `total` is undefined while a pipe is among the inputs. */
  onProgress?: (bytes: number, total: number | undefined) => void;
  /** Threads for large JSON Lines. By default one for each core, up to four. */
  jobs?: number;
  /** Rewrite wrong derived figures first, then check what is left. */
  fix?: boolean;
  /** Rules over all the records together. They run on one thread, and their findings come last. */
  across?: CrossCheck;
  /** Globs of files and folders to leave out, even if `paths` names them. They count from the working folder. */
  ignore?: readonly string[];
  /** Skip a named file that holds no known record, as in a folder. For a hook, which is handed every changed file. */
  skipUnknown?: boolean;
}

/**
 * Checks files, folders, globs and `-` for standard input. A path that cannot be read is listed in the summary's
 * `problems`, and the others are still checked.
 *
 * @example
 * const summary = await checkFiles(["reports/"], { onFinding: (finding) => console.log(finding.message) });
 */
export async function checkFiles(paths: readonly string[], options: FilesOptions): Promise<Summary> {
  requireCheckOptions("checkFiles", options, {
    onFinding: option.required(option.callable),
    onProgress: option.callable,
    jobs: option.integer(1),
    fix: option.flag,
    across: option.object,
    ignore: option.listOf(option.text),
    skipUnknown: option.flag,
  });
  const { onFinding, onProgress, jobs, fix = false, across, as, rules, parameters, now = Date.now() } = options;
  const { ignore = [], skipUnknown = false } = options;
  if (as !== undefined) findKind(as);
  if (fix && paths.includes("-"))
    throw new InputError("--fix rewrites files, and cannot take standard input", { reason: "invalid-option" });
  const summary = { files: 0, records: 0, errors: 0, warnings: 0 };
  const counts = new Map<string, number>();
  const problems: string[] = [];
  let [skipped, fixed, bytes, batchesWithContent, strangers] = [0, 0, 0, 0, 0];

  function report(finding: Finding): void {
    if (finding.severity === "error") summary.errors++;
    if (finding.severity === "warning") summary.warnings++;
    onFinding(finding);
  }

  function onBatch(batch: Batch): void {
    // Other threads may have read on, and the output must not depend on them.
    if (strangers > LIMITS.strangers) return;
    strangers += batch.strangers ?? 0;
    if (batch.findings.length + batch.counts.size > 0) batchesWithContent++;
    for (const [kind, count] of batch.counts) {
      summary.records += count;
      counts.set(kind, (counts.get(kind) ?? 0) + count);
    }
    batch.findings.forEach(report);
  }

  const isIgnored = await compileIgnore(ignore);
  const ignored = new Set<string>();
  const leaveOut = (path: string): boolean => isIgnored(path) && Boolean(ignored.add(resolve(path)));
  const inputs = await findInputs(paths, ({ message }) => problems.push(message), leaveOut);
  const knownBytes = inputs.reduce((sum, { size = 0 }) => sum + size, 0);
  const total = inputs.every(({ size }) => size !== undefined) ? knownBytes : undefined;
  const scheduler = new Scheduler(jobs, knownBytes, onBatch);
  const crossRun = across && new CrossRun(across, onBatch);

  async function checkInput(input: Input): Promise<void> {
    const file = displayName(input.path);
    const textOptions = { as, rules, parameters, now, file };
    strangers = 0;
    if (as === undefined && (input.walked || (skipUnknown && input.size !== undefined))) {
      const batch = fix || crossRun ? undefined : await checkSmallFile(input, withKinds(textOptions));
      if (batch?.hasKnown) {
        onBatch(batch);
        onProgress?.((bytes += input.size ?? 0), total);
        summary.files++;
        return;
      }
      if (!(await holdsKnownRecords(readPieces(input.path), kinds))) {
        skipped++;
        return;
      }
    }
    if (fix) await catchProblem(async () => void (fixed += await fixFile(input.path, withKinds(textOptions))));
    const before = batchesWithContent;
    // Rules over many records need a piece again, and cannot read a pipe twice.
    const keepsPieces = crossRun && input.size === undefined;
    for (const piece of (keepsPieces ? readPieces : borrowPieces)(input.path)) {
      await (crossRun ? crossRun.add(input, piece, withKinds(textOptions)) : scheduler.add(piece, textOptions));
      onProgress?.((bytes += piece.bytes.length), total);
      if (strangers > LIMITS.strangers) break;
    }
    await scheduler.drain();
    if (strangers > LIMITS.strangers) {
      const message = `more than ${formatCount(LIMITS.strangers, "value")} here are not records, which is the limit; the rest of the file was not checked`;
      report({ file, kind: "unknown", rule: "core/limit", severity: "error", pointer: "", message });
    }
    if (batchesWithContent === before) throw new InputError(`${file} holds no records`);
    summary.files++;
  }

  async function catchProblem(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!isInputError(error)) throw error;
      if (!problems.includes(error.message)) problems.push(error.message);
    }
  }

  try {
    for (const input of inputs) {
      await catchProblem(() => checkInput(input));
      await scheduler.drain();
    }
    await crossRun?.finish((finding) => {
      const adjusted = applySettings(finding, rules);
      if (adjusted) report(adjusted);
    });
  } finally {
    scheduler.close();
  }
  if (summary.files === 0 && problems.length === 0 && !(skipUnknown && skipped + ignored.size > 0)) {
    const apart = ignored.size > 0 ? ", apart from what is ignored" : "";
    problems.push(`nothing to check: no record of a known kind is in ${paths.join(", ")}${apart}`);
  }
  return {
    ...summary,
    skipped,
    ...(ignored.size > 0 && { ignored: ignored.size }),
    ...(fix && { fixed }),
    problems,
    kinds: summarizeKinds(counts),
  };
}

const LARGEST_SMALL_FILE = 64 * 1024;

/** Most small files in a folder are ours. To ask that first, as of a large one, would be to read them all twice. */
async function checkSmallFile({ path, size = Infinity }: Input, options: TextOptions): Promise<Batch | undefined> {
  const [piece, ...others] = size <= LARGEST_SMALL_FILE ? readPieces(path) : [];
  return piece && others.length === 0 ? checkPiece(piece, options) : undefined;
}

function summarizeKinds(counts: ReadonlyMap<string, number>): KindSummary[] {
  return kinds
    .filter(({ id }) => counts.has(id))
    .map(({ id, title, checked, notChecked }) => ({
      kind: id,
      title,
      records: counts.get(id) ?? 0,
      checked,
      notChecked,
    }));
}
