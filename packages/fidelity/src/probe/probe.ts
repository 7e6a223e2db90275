import { InputError, option, type OptionChecks, requireOptions, usable } from "@crossfoot/core";
import { runHeaderKind } from "../check/plan.js";
import { defaultProfile, profileKind } from "../check/profile.js";
import type { Judgement, ProbePlan, Profile } from "../check/schema/index.js";
import { Hearing, JUDGE_OPTIONS, type JudgeOptions, stoppageOf } from "../judge/judge.js";
import { type Run, Transcripts } from "./cases.js";
import { type Conversation, Interview, type InterviewOptions } from "./interview.js";
import { measure, type Measurement } from "./measure.js";
import { tallyTurns } from "./rates.js";
import { createHeader, describeChange, type HeaderOptions, PROBE_SETTINGS, type ProbeSettings } from "./run.js";
import { countUpTo } from "./script.js";
import { listTrials } from "./trials.js";
import { Weighing } from "./weighing.js";

export interface JudgeRunOptions extends JudgeOptions {
  profile?: Profile;
  /** What the results call the judge. */
  judgeName?: string;
}

export interface ProbeOptions extends HeaderOptions, InterviewOptions, JudgeRunOptions {
  /** An unfinished run of the same plan, settings and agent. Its exchanges are not asked for again. */
  resume?: Run;
}

export const JUDGE_RUN_OPTIONS: OptionChecks<JudgeRunOptions> = {
  ...JUDGE_OPTIONS,
  profile: option.object,
  judgeName: option.text,
};

export const PROBE_OPTIONS: OptionChecks<ProbeOptions> = {
  ...JUDGE_RUN_OPTIONS,
  ...PROBE_SETTINGS,
  agent: option.required(option.callable),
  substrate: option.required(option.object),
  scores: option.object,
  agentFingerprint: option.text,
  clock: option.callable,
  onLine: option.callable,
  resume: option.object,
};

const RECHECKS_AT_A_TIME = 3;

/**
 * Judges kept transcripts, without calling the agent.
 *
 * @example const { results } = await judgeRun(run, { judge: anotherJudge, profile: strictProfile });
 */
export async function judgeRun(run: Run, options: JudgeRunOptions): Promise<Measurement> {
  // A probe's own options are taken too, so that one object serves both.
  const checks = { ...PROBE_OPTIONS, agent: option.callable, substrate: option.object };
  requireOptions<JudgeRunOptions>("judgeRun", options, checks);
  const profile = usable(profileKind, options.profile ?? defaultProfile);
  usable(runHeaderKind, run.header);
  const hearing = new Hearing(options);
  const judgements = await hearing.judge(new Transcripts(run).cases());
  const measurement = measure(run, judgements, profile, options.judgeName ?? "a function");
  return { ...measurement, ...stoppageOf("judge", hearing.calls) };
}

/** The calls that a probe makes before it probes any failure again. An agent's rounds of tool calls add to them. */
export function plannedCalls(plan: ProbePlan, settings: ProbeSettings = {}): { agent: number; judge: number } {
  requireOptions("plannedCalls", settings, PROBE_SETTINGS);
  const header = createHeader(plan, { ...settings, substrate: { modelId: "any" } }, 0);
  const { turns, repeats } = header;
  const trials = listTrials(header);
  const exchanges = new Set(trials.flatMap(({ subject, steps }) => steps.map(({ arm }) => `${subject}/${arm}`)));
  const cases = trials.flatMap(({ task, steps }) => (task ? steps.filter(({ judgedAs }) => judgedAs) : []));
  return {
    agent: repeats * (turns.length * exchanges.size + Math.max(...turns) - 1),
    judge: repeats * turns.length * cases.length,
  };
}

function everyConversation(transcripts: Transcripts): Conversation[] {
  return transcripts.run.header.turns.flatMap((turn) =>
    transcripts.trials.flatMap((trial) =>
      countUpTo(transcripts.countRepeats(turn, trial)).map((repeat) => ({ turn, trial, repeat })),
    ),
  );
}

function rechecksDue(transcripts: Transcripts, judgements: Judgement[], { tolerances }: Profile): Conversation[] {
  if (!tolerances) return [];
  return tallyTurns(transcripts, judgements).flatMap(({ turn, tallies, forbidden }) => {
    const unsettled = forbidden.length > 0 ? [] : new Weighing(tallies, tolerances).unsettled();
    return unsettled.flatMap(({ trial, planned, rechecks }) =>
      countUpTo(RECHECKS_AT_A_TIME).map((more) => ({ turn, trial, repeat: planned.length + rechecks.length + more })),
    );
  });
}

/**
 * Runs §5 against an agent: a result for each turn that could be measured, and the transcripts. It throws an
 * `InputError` for an unusable plan or options, before any call; a failing agent or judge gives `notMeasured`.
 *
 * @example
 * const { results, notMeasured, run } = await probe(plan, {
 *   agent: (messages) => myAgent.reply(messages),
 *   substrate: { modelId: "example-large" },
 *   judge: modelJudge(chatEndpoint({ url: "http://localhost:8001/v1", model: "judge", refusals: "unusable" })),
 * });
 */
export async function probe(plan: ProbePlan, options: ProbeOptions): Promise<Measurement & { run: Run }> {
  if (typeof options.agent !== "function" || typeof options.judge !== "function") {
    throw new InputError("a probe needs an agent and a separate judge, each a function", { reason: "invalid-option" });
  }
  requireOptions("probe", options, PROBE_OPTIONS);
  const { resume, clock = Date.now, onLine, judgeName = "a function" } = options;
  const profile = usable(profileKind, options.profile ?? defaultProfile);
  const header = createHeader(plan, options, clock());
  const change = resume && describeChange(resume.header, header);
  if (change) throw new InputError(`the run cannot be resumed, since ${change}`, { reason: "conflict" });
  if (!resume) onLine?.(header);

  const interview = new Interview(resume?.header ?? header, resume?.exchanges ?? [], options);
  const hearing = new Hearing(options);
  let judgements: Judgement[] = [];
  for (let due = everyConversation(new Transcripts(interview.run)); due.length > 0;) {
    await interview.hold(due);
    const transcripts = new Transcripts(interview.run);
    judgements = await hearing.judge(transcripts.cases());
    due = rechecksDue(transcripts, judgements, profile);
  }
  const { run } = interview;
  const stoppage = { ...stoppageOf("judge", hearing.calls), ...stoppageOf("agent", interview.calls) };
  return { ...measure(run, judgements, profile, judgeName), ...stoppage, run };
}
