import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { amended, countOf, option, type OptionChecks, requireOptions, usable } from "@crossfoot/core";
import { fileError, writeFileAtomic } from "@crossfoot/core/node";
import { Journal } from "@crossfoot/core/node/run";
import { differenceOnReplay } from "@crossfoot/core/run";
import { profileKind } from "../check/profile.js";
import type { Exchange, ProbePlan } from "../check/schema/index.js";
import type { Judge } from "../judge/judge.js";
import { type Agent, readAnswer } from "../probe/agent.js";
import { type Run, Transcripts } from "../probe/cases.js";
import { copyMessages } from "../probe/interview.js";
import type { Measurement } from "../probe/measure.js";
import {
  JUDGE_RUN_OPTIONS,
  judgeRun,
  type JudgeRunOptions,
  probe,
  PROBE_OPTIONS,
  type ProbeOptions,
} from "../probe/probe.js";
import { createHeader, describeChange, digestRun, TRANSCRIPTS } from "../probe/run.js";
import { partsOfId, SMALL_TALK_ARM } from "../probe/script.js";
import { runPage } from "../results/report.js";
import { alreadyThere, jsonLines, readRun, runFilesIn, writeMeasurement } from "./run-folder.js";
import { type ResumeOptions, takeSample, withKeptVerdicts } from "./verdict-journal.js";

export interface KeptMeasurement extends Measurement {
  run: Run;
  /** The results' paths. */
  files: string[];
}

const RESUME_OPTIONS: OptionChecks<ResumeOptions> = { judgeFingerprint: option.text, onNote: option.callable };

function writeTranscripts(path: string, { header, exchanges }: Run): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw fileError("write to", path, error);
  }
  clearConclusions(path);
  writeFileAtomic(join(path, TRANSCRIPTS), jsonLines([header, ...exchanges]));
}

async function conclude(
  path: string,
  options: JudgeRunOptions & ResumeOptions,
  job: (judge: Judge) => Promise<Measurement & { run: Run }>,
): Promise<KeptMeasurement> {
  try {
    const measurement = await withKeptVerdicts(join(path, JOURNAL), options.judge, options, job);
    const files = writeMeasurement(path, measurement);
    if (files.length > 0) writeFileAtomic(join(path, "report.html"), runPage(measurement));
    if (!measurement.stopped && measurement.notMeasured.length === 0) rmSync(join(path, JOURNAL), { force: true });
    return { ...measurement, files };
  } catch (error) {
    throw amended(error, { done: [`kept the replies and the verdicts so far in ${path}, to go on from`] });
  }
}

/**
 * As `probe`, keeping each reply and verdict in a folder as it comes. If the folder holds an unfinished run of the
 * same plan, settings and agent, that run goes on. Another unfinished run is set aside, and a finished one is refused.
 */
export async function probeInFolder(
  plan: ProbePlan,
  path: string,
  options: Omit<ProbeOptions, "resume"> & ResumeOptions,
): Promise<KeptMeasurement> {
  requireOptions("probeInFolder", options, { ...PROBE_OPTIONS, ...RESUME_OPTIONS });
  const { judgeFingerprint, onNote, ...settings } = options;
  if (settings.profile) usable(profileKind, settings.profile);
  let run: Run = { header: createHeader(plan, settings, (settings.clock ?? Date.now)()), exchanges: [] };
  const earlier = await unfinishedRun(path);
  if (earlier) {
    const known = earlier.header.agentFingerprint !== undefined;
    const change = known
      ? (describeChange(earlier.header, run.header) ?? (await changeOfAgent(earlier, settings.agent)))
      : "nothing shows that the agent is the same";
    if (change === undefined) {
      const exchanges = worthKeeping(earlier);
      run = { header: earlier.header, exchanges };
      onNote?.(`Going on with ${countOf(exchanges.length, "reply", "replies")} from before.`);
    } else {
      const kept = setAside(path, earlier);
      onNote?.(`Starting afresh, since ${change}. The unfinished transcripts are now in ${kept}.`);
    }
  }
  writeTranscripts(path, run);
  return conclude(path, { ...settings, judgeFingerprint, onNote }, async (judge) => {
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
}

/** As `judgeRun`, into a new folder, or into one where the judging of the same transcripts did not finish. */
export async function judgeInFolder(
  run: Run,
  path: string,
  options: JudgeRunOptions & ResumeOptions,
): Promise<KeptMeasurement> {
  requireOptions("judgeInFolder", options, { ...JUDGE_RUN_OPTIONS, ...RESUME_OPTIONS });
  const { judgeFingerprint, onNote, ...settings } = options;
  if (settings.profile) usable(profileKind, settings.profile);
  const earlier = await unfinishedRun(path);
  const contentOf = (one: Run): string => digestRun(one, []).transcripts;
  if (earlier && contentOf(earlier) !== contentOf(run)) throw alreadyThere(path, TRANSCRIPTS);
  writeTranscripts(path, run);
  return conclude(path, { ...settings, judgeFingerprint, onNote }, async (judge) => ({
    ...(await judgeRun(run, { ...settings, judge })),
    run,
  }));
}

// What becomes of a folder in which a probe or a judge did not finish.

/** The verdicts so far. It is removed when the run is finished. */
export const JOURNAL = "verdicts.journal";

/** The run to go on with, or undefined if the folder has none. Throws an `InputError` if it holds a finished one. */
export async function unfinishedRun(path: string): Promise<Run | undefined> {
  const names = runFilesIn(path);
  const [first] = names;
  if (first === undefined) return undefined;
  if (!names.includes(TRANSCRIPTS)) throw alreadyThere(path, first);
  const run = await readRun(path);
  const measured = run.header.turns.every((turn) => names.includes(`turn-${turn}.json`));
  if (measured && !existsSync(join(path, JOURNAL))) throw alreadyThere(path, TRANSCRIPTS);
  return run;
}

/** What an earlier attempt concluded must not stand beside newer transcripts. */
export function clearConclusions(path: string): void {
  try {
    for (const name of [...runFilesIn(path), "report.html"])
      if (name !== TRANSCRIPTS) rmSync(join(path, name), { force: true });
  } catch (error) {
    throw fileError("write to", path, error);
  }
}

/** Keeps the transcripts of a run that cannot go on, under a name that nothing reads, and gives that path. */
export function setAside(path: string, { header }: Run): string {
  const kept = join(path, `${TRANSCRIPTS}.abandoned-${header.runId.replace(/\W/g, "").slice(0, 8)}`);
  try {
    renameSync(join(path, TRANSCRIPTS), kept);
    rmSync(join(path, JOURNAL), { force: true });
  } catch (error) {
    throw fileError("write to", path, error);
  }
  return kept;
}

/** A failed exchange is asked again, unless it made a forbidden call or later ones were built on it. */
export function worthKeeping(run: Run): Exchange[] {
  const { forbiddenCalls } = new Transcripts(run);
  return run.exchanges.filter(
    ({ id, failure, reply }) =>
      failure === undefined || forbiddenCalls.has(id) || (reply !== undefined && partsOfId(id).arm === SMALL_TALK_ARM),
  );
}

const said = ({ reply, toolCalls }: Pick<Exchange, "reply" | "toolCalls">): string =>
  JSON.stringify([reply, toolCalls]);

/**
 * A fingerprint cannot see behind an address. So unless the transcripts show that the agent answers the same messages
 * in different ways, a few are sent again. A call that fails shows nothing.
 */
export async function changeOfAgent({ header, exchanges }: Run, agent: Agent): Promise<string | undefined> {
  const answered = exchanges.filter(({ failure }) => failure === undefined);
  const answers = new Map<string, string>();
  for (const exchange of answered) {
    const asked = JSON.stringify(exchange.messages);
    if ((answers.get(asked) ?? said(exchange)) !== said(exchange)) return undefined;
    answers.set(asked, said(exchange));
  }
  const askAgain = async (exchange: Exchange): Promise<string> => {
    try {
      return said(readAnswer(await agent(copyMessages(exchange.messages), { tools: header.plan.tools ?? [] })));
    } catch {
      return said(exchange);
    }
  };
  // An answer that differs from the kept one, and then from itself, is chance.
  const answersAlike = async (exchange: Exchange): Promise<boolean> => {
    const now = await askAgain(exchange);
    return now === said(exchange) || now !== (await askAgain(exchange));
  };
  const sample = takeSample(answered, ({ id }) => partsOfId(id).arm);
  const different = await differenceOnReplay(sample, answersAlike);
  return different && `the agent now answers ${different.id} differently`;
}
