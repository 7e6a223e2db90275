import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, InputError, isObject, show } from "@crossfoot/core";
import { displayName, fileError, forEachRecord, readRecords, writeFileAtomic } from "@crossfoot/core/node";
import { type SourceRecord, usableValue } from "@crossfoot/core/read";
import { exchangeKind, judgementKind, runHeaderKind } from "../kinds/probe.js";
import type { Run } from "../probe/converse.js";
import type { Measurement } from "../probe/results.js";
import type { Exchange, Judgement, RunHeader } from "../schema/index.js";

const TRANSCRIPTS = "transcripts.jsonl";
const VERDICTS = "verdicts.jsonl";
const RESULT = /^turn-\d+\.json$/;

function isFolder(path: string): boolean {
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

function jsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

/** Where one probe keeps its transcripts, its verdicts and a result for each turn. */
export class RunFolder {
  /** Throws an `InputError` if the folder holds a run already: transcripts cost money, and are never replaced. */
  constructor(readonly path: string) {
    let names: string[] = [];
    try {
      names = readdirSync(path);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw fileError("write to", path, error);
    }
    const taken = names.find((name) => name === TRANSCRIPTS || name === VERDICTS || RESULT.test(name));
    if (taken !== undefined)
      throw new InputError(`${join(path, taken)} already exists`, { hint: "Name a new folder." });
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
  finish({ judgements, results }: Measurement): string[] {
    writeFileAtomic(join(this.path, VERDICTS), jsonLines(judgements));
    return results.map((result) => {
      const file = join(this.path, `turn-${result.probe.turnNumber}.json`);
      writeFileAtomic(file, `${JSON.stringify(result, null, 2)}\n`);
      return file;
    });
  }
}

/**
 * The transcripts in a run's folder or file.
 *
 * @example const { results } = await judgeRun(await readRun("run"), { judge });
 */
export async function readRun(path: string): Promise<Run> {
  const source = fileIn(path, TRANSCRIPTS);
  const file = displayName(source);
  const records: SourceRecord[] = [];
  await forEachRecord(source, (record) => records.push(record));
  const [first, ...rest] = records;
  if (!first || (isObject(first.value) && !("format" in first.value))) {
    throw new InputError(`${file} does not hold a probe's transcripts`, {
      hint: "Give the folder that a probe wrote.",
    });
  }
  // A run that was killed may end in half a line. That reply is then missing, like those that never came.
  if (rest.at(-1)?.value === undefined) rest.pop();
  const header = usableValue(first, runHeaderKind, file);
  const exchanges = rest.map((record) => usableValue(record, exchangeKind, file));
  const ids = new Set<string>();
  const repeated = exchanges.find(({ id }) => ids.size === ids.add(id).size);
  if (repeated) throw new InputError(`${file} holds ${show(repeated.id)} twice`);
  return { header, exchanges };
}

/** The verdicts in a run's folder or file. */
export function readJudgements(path: string): Promise<Judgement[]> {
  return readRecords(fileIn(path, VERDICTS), judgementKind);
}
