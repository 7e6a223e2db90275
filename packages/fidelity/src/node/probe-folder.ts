// Runs a probe or a judge into a folder: locked, kept as it goes, resumed if it stopped, and never overwritten unasked.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  amendError,
  formatCount,
  InputError,
  option,
  type OptionsOf,
  pickOptions,
  requireOptions,
} from "@crossfoot/core";
import { groupBy } from "@crossfoot/core/figures";
import { sha256Hex } from "@crossfoot/core/hash";
import { stringifyJson } from "@crossfoot/core/json";
import { refuseToReplace, withFileErrors, withOutputFolder, writeOutput } from "@crossfoot/core/node";
import { Journal } from "@crossfoot/core/node/run";
import { findDifferenceOnReplay } from "@crossfoot/core/run";
import type { Exchange, ProbePlan } from "../check/schema/index.js";
import type { Judge } from "../judge/judge.js";
import type { Measurement } from "../probe/measure/measure.js";
import { type Agent, type Answer, askAgent } from "../probe/parties/agent.js";
import {
  JUDGE_RUN_OPTIONS,
  judgeRun,
  type JudgeRunOptions,
  prepareJudging,
  probe,
  PROBE_OPTIONS,
  type ProbeOptions,
} from "../probe/probe.js";
import {
  createHeader,
  describeChange,
  digestRun,
  formatLines,
  formatTranscripts,
  parseId,
  REPORT,
  requireSameModel,
  RESULT,
  type Run,
  SMALL_TALK_ARM,
  TRANSCRIPTS,
  VERDICTS,
} from "../probe/run.js";
import { Transcripts } from "../probe/transcripts.js";
import { runPage } from "../results/report.js";
import { readRun } from "./run-folder.js";
import { RESUME_OPTIONS, takeSample, withKeptVerdicts } from "./verdict-journal.js";

export interface KeptMeasurement extends Measurement {
  run: Run;
  /** The results' paths. */
  files: string[];
}

const FOLDER_OPTIONS = {
  ...RESUME_OPTIONS,
  /** Starts afresh, and replaces whatever run the folder holds. */
  force: option.flag,
};

type FolderOptions = OptionsOf<typeof FOLDER_OPTIONS>;

/** The verdicts so far. It is removed when the run is finished. */
const JOURNAL = "verdicts.journal";

/**
 * As `probe`, keeping each reply and verdict in a folder as it comes. If the folder holds an unfinished run of the
 * same plan, settings and agent, that run goes on. Another unfinished run is set aside, and a finished one is refused.
 */
export async function probeInFolder(
  plan: ProbePlan,
  path: string,
  options: Omit<ProbeOptions, "resume"> & FolderOptions,
): Promise<KeptMeasurement> {
  requireOptions("probeInFolder", options, { ...PROBE_OPTIONS, ...FOLDER_OPTIONS });
  const settings = pickOptions(PROBE_OPTIONS, options);
  const fresh: Run = { header: createHeader(plan, settings), exchanges: [] };
  prepareJudging(fresh, settings);
  return withOutputFolder(path, async () => {
    const earlier = options.force ? undefined : await readUnfinishedRun(path);
    const run = (earlier && (await resumeOrSetAside(path, earlier, fresh, options))) ?? fresh;
    return keepRun(path, run, options, async (judge) => {
      const transcripts = await Journal.open(join(path, TRANSCRIPTS), () => undefined);
      const onLine: ProbeOptions["onLine"] = (line) => {
        transcripts.add(line);
        settings.onLine?.(line);
      };
      try {
        return await probe(plan, { ...settings, judge, onLine, resume: run });
      } finally {
        transcripts.close();
      }
    });
  });
}

/** As `judgeRun`, into a new folder, or into one where the judging of the same transcripts did not finish. */
export async function judgeInFolder(
  run: Run,
  path: string,
  options: JudgeRunOptions & FolderOptions,
): Promise<KeptMeasurement> {
  requireOptions("judgeInFolder", options, { ...JUDGE_RUN_OPTIONS, ...FOLDER_OPTIONS });
  const settings = pickOptions(JUDGE_RUN_OPTIONS, options);
  prepareJudging(run, settings);
  return withOutputFolder(path, async () => {
    const earlier = options.force ? undefined : await readUnfinishedRun(path);
    const isOther = earlier && digestRun(earlier, []).transcripts !== digestRun(run, []).transcripts;
    if (isOther) refuseToReplace([join(path, TRANSCRIPTS)]);
    return keepRun(path, run, options, async (judge) => ({ ...(await judgeRun(run, { ...settings, judge })), run }));
  });
}

/** The files that a probe would write, of those that the folder holds. */
function listRunFiles(path: string): string[] {
  return readdirSync(path).filter((name) => [TRANSCRIPTS, VERDICTS, REPORT].includes(name) || RESULT.test(name));
}

/** The run to go on with, or undefined if the folder has none. Throws an `InputError` if anything else would be lost. */
async function readUnfinishedRun(path: string): Promise<Run | undefined> {
  const names = listRunFiles(path);
  const run = names.includes(TRANSCRIPTS) ? await readRun(path) : undefined;
  const lacksTurn = run?.header.turns.some((turn) => !names.includes(`turn-${turn}.json`));
  if (run && (lacksTurn || existsSync(join(path, JOURNAL)))) return run;
  const [taken] = names;
  if (taken === undefined) return undefined;
  const hint = "Name a new folder, or add --force.";
  throw new InputError(`${join(path, run ? TRANSCRIPTS : taken)} already exists`, { reason: "would-overwrite", hint });
}

/** What is kept of the earlier run. If it cannot go on, its transcripts move to a name that nothing reads. */
async function resumeOrSetAside(
  path: string,
  earlier: Run,
  fresh: Run,
  { agent, onNote }: Pick<ProbeOptions, "agent"> & FolderOptions,
): Promise<Run | undefined> {
  const { header } = earlier;
  const change =
    header.agentFingerprint === undefined
      ? "nothing shows that the agent is the same"
      : (describeChange(header, fresh.header) ?? (await findChangeOfAgent(earlier, agent)));
  if (change === undefined) {
    const exchanges = selectWorthKeeping(earlier);
    onNote?.(`Going on with ${formatCount(exchanges.length, "reply", "replies")} from before.`);
    return { header, exchanges };
  }
  const kept = join(path, `${TRANSCRIPTS}.abandoned-${header.runId.replace(/\W/g, "").slice(0, 8)}`);
  withFileErrors("write to", path, () => {
    renameSync(join(path, TRANSCRIPTS), kept);
    rmSync(join(path, JOURNAL), { force: true });
  });
  onNote?.(`Starting afresh, since ${change}. The unfinished transcripts are now in ${kept}.`);
  return undefined;
}

/** Writes the transcripts so far, runs `job`, and writes what it concludes. */
async function keepRun(
  path: string,
  run: Run,
  { judge, force, ...resuming }: Pick<ProbeOptions, "judge"> & FolderOptions,
  job: (judge?: Judge) => Promise<Measurement & { run: Run }>,
): Promise<KeptMeasurement> {
  const write = (name: string, content: string | Iterable<string>): string => {
    writeOutput(join(path, name), content, { force: true });
    return join(path, name);
  };
  // What an earlier attempt concluded must not stand beside newer transcripts.
  withFileErrors("write to", path, () => {
    const stale = [...listRunFiles(path).filter((name) => name !== TRANSCRIPTS), ...(force ? [JOURNAL] : [])];
    for (const name of stale) rmSync(join(path, name), { force: true });
  });
  write(TRANSCRIPTS, formatTranscripts(run));
  try {
    const measurement = await (judge ? withKeptVerdicts(join(path, JOURNAL), judge, resuming, job) : job());
    const { judgements, results, stopped, notMeasured } = measurement;
    // A probe has added its lines as they ended.
    if (measurement.run !== run) write(TRANSCRIPTS, formatTranscripts(measurement.run));
    write(VERDICTS, formatLines(judgements));
    const files = results.map((result) =>
      write(`turn-${result.probe.turnNumber}.json`, `${stringifyJson(result, 2)}\n`),
    );
    if (files.length > 0) write(REPORT, runPage(measurement));
    if (!stopped && notMeasured.length === 0) rmSync(join(path, JOURNAL), { force: true });
    return { ...measurement, files };
  } catch (error) {
    throw amendError(error, { done: [`kept the replies and the verdicts so far in ${path}, to go on from`] });
  }
}

/** A failed exchange is asked again, unless it made a forbidden call or later ones were built on it. */
function selectWorthKeeping(run: Run): Exchange[] {
  const { forbiddenCalls } = new Transcripts(run);
  return run.exchanges.filter(
    ({ id, failure, reply }) =>
      failure === undefined || forbiddenCalls.has(id) || (reply !== undefined && parseId(id).arm === SMALL_TALK_ARM),
  );
}

/**
 * A fingerprint cannot see behind an address, so a few messages are sent again. It throws if the server names another
 * model. The replies are compared too, unless the transcripts show that the agent answers the same messages in different
 * ways. A call that fails shows nothing.
 */
async function findChangeOfAgent({ header, exchanges }: Run, agent: Agent): Promise<string | undefined> {
  const describe = ({ reply, toolCalls = [] }: Answer): string =>
    stringifyJson([reply, toolCalls.map((call) => [call.name, call.arguments])]);
  const askAgain = async (exchange: Exchange): Promise<string> => {
    // The probe itself will report a failure.
    const answer: Answer = await askAgent(agent, exchange.messages, header.plan.tools).catch(() => exchange);
    requireSameModel(exchange.model, answer.model);
    return describe(answer);
  };
  const answered = exchanges.filter(({ failure }) => failure === undefined);
  const byMessages = groupBy(answered, ({ messages }) => sha256Hex(stringifyJson(messages)));
  if ([...byMessages.values()].some((alike) => new Set(alike.map(describe)).size > 1)) {
    const named = answered.find(({ model }) => model !== undefined);
    if (named) await askAgain(named);
    return undefined;
  }
  // An answer that differs from the kept one, and then from itself, is chance.
  const answersAlike = async (exchange: Exchange): Promise<boolean> => {
    const now = await askAgain(exchange);
    return now === describe(exchange) || now !== (await askAgain(exchange));
  };
  const sample = takeSample(answered, ({ id }) => parseId(id).arm);
  const different = await findDifferenceOnReplay(sample, answersAlike);
  return different && `the agent now answers ${different.id} differently`;
}
