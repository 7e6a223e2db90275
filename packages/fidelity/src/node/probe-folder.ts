import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { amended, countOf, option, type OptionChecks, requireOptions, usable } from "@crossfoot/core";
import { fileError, writeFileAtomic } from "@crossfoot/core/node";
import { Journal } from "@crossfoot/core/node/run";
import { profileKind } from "../check/kinds/profile.js";
import type { Run } from "../probe/cases.js";
import { digestsOf } from "../probe/digests.js";
import { changeBetween, headerOf } from "../probe/header.js";
import type { Judge } from "../judge/judge.js";
import {
  JUDGE_RUN_OPTIONS,
  judgeRun,
  type JudgeRunOptions,
  probe,
  PROBE_OPTIONS,
  type ProbeOptions,
} from "../probe/probe.js";
import type { Measurement } from "../probe/results.js";
import { TRANSCRIPTS } from "../probe/stored.js";
import { runPage } from "../results/report/run-page.js";
import type { ProbePlan } from "../check/schema/index.js";
import { alreadyThere, jsonLines, writeMeasurement } from "./run-folder.js";
import { changeOfAgent, clearConclusions, JOURNAL, setAside, unfinishedRun, worthKeeping } from "./unfinished-run.js";
import { type ResumeOptions, withKeptVerdicts } from "./verdict-journal.js";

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
  let run: Run = { header: headerOf(plan, settings, (settings.clock ?? Date.now)()), exchanges: [] };
  const earlier = await unfinishedRun(path);
  if (earlier) {
    const known = earlier.header.agentFingerprint !== undefined;
    const change = known
      ? (changeBetween(earlier.header, run.header) ?? (await changeOfAgent(earlier, settings.agent)))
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
  const contentOf = (one: Run): string => digestsOf(one, []).transcripts;
  if (earlier && contentOf(earlier) !== contentOf(run)) throw alreadyThere(path, TRANSCRIPTS);
  writeTranscripts(path, run);
  return conclude(path, { ...settings, judgeFingerprint, onNote }, async (judge) => ({
    ...(await judgeRun(run, { ...settings, judge })),
    run,
  }));
}
