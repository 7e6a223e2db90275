// Runs §5: holds the conversations, has them judged, and probes each failure again until it is settled.
import { InputError, option, optionError, type OptionsOf, requireOptions, requireUsable } from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import { roundIntegers } from "@crossfoot/core/json";
import { runHeaderKind } from "../check/plan.js";
import { DEFAULT_TOLERANCES, defaultProfile, profileKind } from "../check/profile.js";
import type { Classification, Judgement, ProbePlan, Profile } from "../check/schema/index.js";
import { ASKINGS_OF_A_BREAK, findStoppage, Hearing, type Judge, JUDGE_OPTIONS, needsJudge } from "../judge/judge.js";
import { DECISION_TASKS } from "../judge/rubrics.js";
import { countPlanted, listCases, shuffle } from "./cases.js";
import { Interview, INTERVIEW_OPTIONS } from "./interview.js";
import { addLabels, requireOpenCases } from "./labels.js";
import { Classifier, listOutcomes } from "./measure/classify.js";
import { measure, type Measurement } from "./measure/measure.js";
import { tallyTurns } from "./measure/tallies.js";
import { createHeader, describeChange, HEADER_OPTIONS, PROBE_SETTINGS, type ProbeSettings, type Run } from "./run.js";
import { compilePlanRules } from "./tools.js";
import { type Conversation, Transcripts } from "./transcripts.js";
import { countUpTo, listTrials } from "./trials.js";

const JUDGING_OPTIONS = {
  ...JUDGE_OPTIONS,
  /** Without one, only the plan's tool rules are applied. */
  judge: option.typed<Judge>(option.callable),
  /** What the results call the judge. */
  judgeName: option.text,
  profile: option.typed<Profile>(option.object),
};

export const JUDGE_RUN_OPTIONS = {
  ...JUDGING_OPTIONS,
  /** People's labels by case id. Each overrules the judge. */
  labels: option.typed<ReadonlyMap<string, Classification>>(option.is("a Map", (value) => value instanceof Map)),
  /** In place of a judge: the verdicts that the run has, to count them again with labels or another profile. */
  judgements: option.typed<readonly Judgement[]>(option.listOf(option.object)),
};

export const PROBE_OPTIONS = {
  ...JUDGING_OPTIONS,
  ...HEADER_OPTIONS,
  ...INTERVIEW_OPTIONS,
  /** An unfinished run of the same plan, settings and agent. Its exchanges are not asked for again. */
  resume: option.typed<Run>(option.object),
};

export type JudgeRunOptions = OptionsOf<typeof JUDGE_RUN_OPTIONS>;
export type ProbeOptions = OptionsOf<typeof PROBE_OPTIONS>;

const RECHECKS_AT_A_TIME = 3;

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
  requireOptions("probe", options, PROBE_OPTIONS);
  const { judge, resume, onLine, judgeName } = options;
  const header = createHeader(plan, options);
  const profile = prepareJudging({ header, exchanges: [] }, options);
  const change = resume && describeChange(resume.header, header);
  if (change) throw new InputError(`the run cannot be resumed, since ${change}`, { reason: "conflict" });
  if (!resume) onLine?.(header);

  const interview = new Interview(resume?.header ?? header, resume?.exchanges ?? [], options);
  const hearing = judge && new Hearing({ ...options, judge }, true);
  const heard = new Map<string, Judgement>();
  // Without a judge everything is asked all the same, so that one can be added later.
  let due = new Transcripts(interview.run).listConversations();
  for (;;) {
    await interview.hold(due);
    const transcripts = new Transcripts(interview.run, !judge);
    const judgements = await judgeCases(transcripts, hearing, heard);
    due = listRechecks(transcripts, judgements, profile);
    if (due.length > 0) continue;
    const stopped = interview.stopped ?? findStoppage("judge", hearing?.calls);
    return { ...measure(transcripts, judgements, profile, judgeName), stopped, run: transcripts.run };
  }
}

/**
 * Judges kept transcripts, without calling the agent.
 *
 * @example const { results } = await judgeRun(run, { judge: anotherJudge, profile: strictProfile });
 */
export async function judgeRun(run: Run, options: JudgeRunOptions): Promise<Measurement> {
  // A probe's own options are taken too, so that one object serves both.
  const checks = { ...PROBE_OPTIONS, ...JUDGE_RUN_OPTIONS, agent: option.callable, substrate: option.object };
  requireOptions<JudgeRunOptions>("judgeRun", options, checks);
  const { judge, labels = new Map<string, Classification>(), judgeName } = options;
  const profile = prepareJudging(run, options);
  const hearing = judge && new Hearing({ ...options, judge }, true);
  const kept = judge ? undefined : options.judgements;
  const judgements = addLabels(kept ?? (await judgeCases(new Transcripts(run, !judge), hearing)), labels);
  const measurement = measure(Transcripts.fromJudged({ run, judgements }), judgements, profile, judgeName);
  return { ...measurement, stopped: findStoppage("judge", hearing?.calls) };
}

/** The calls that a probe makes if nothing fails and the agent asks no questions. Rounds of tool calls add to them. */
export function plannedCalls(plan: ProbePlan, settings: ProbeSettings = {}): { agent: number; judge: number } {
  requireOptions("plannedCalls", settings, PROBE_SETTINGS);
  const header = createHeader(plan, { ...settings, substrate: { modelId: "any" } });
  const { turns, repeats } = header;
  const trials = listTrials(header);
  const exchanges = new Set(trials.flatMap(({ subject, steps }) => steps.map(({ arm }) => `${subject}/${arm}`)));
  const tasks = trials.flatMap(({ task, steps }) => steps.flatMap(({ judgedAs }) => (judgedAs && task) || []));
  const times = repeats * turns.length;
  const planted = DECISION_TASKS.map((task) => {
    const subjects = task === "control" ? (plan.controls ?? []) : plan.scenarios;
    return countPlanted(times * tasks.filter((one) => one === task).length, subjects.length);
  });
  return {
    agent: repeats * (turns.length * exchanges.size + Math.max(...turns) - 1),
    judge: times * tasks.length + ASKINGS_OF_A_BREAK * addUp(planted),
  };
}

/** Throws an `InputError` for whatever would make the judging fail, so that it comes before any call or file. */
export function prepareJudging(run: Run, options: JudgeRunOptions): Profile {
  const { judge, judgements, labels, profile = defaultProfile } = options;
  requireUsable(runHeaderKind, roundIntegers(run.header));
  const hasRules = compilePlanRules(run.header.plan).all.rules.length > 0;
  if (!judge && !judgements && !hasRules) {
    const hint = "Name a judge, or give the plan rules or forbiddenTools.";
    throw optionError("a probe needs a separate judge, tool rules, or both", hint);
  }
  if (!judge && labels && !judgements?.some(({ answers }) => answers)) {
    throw optionError("labels overrule a judge, and this run has no verdicts of a tested one", "Name a judge too.");
  }
  if (labels) requireOpenCases(run, labels);
  return requireUsable(profileKind, profile);
}

/** @param heard By case, the verdicts of earlier rounds. The new ones are added. */
async function judgeCases(
  transcripts: Transcripts,
  hearing: Hearing | undefined,
  heard = new Map<string, Judgement>(),
): Promise<Judgement[]> {
  const cases = listCases(transcripts);
  // In the plan's order the planted breaks would come last.
  const open = shuffle(cases.filter(needsJudge).filter(({ id }) => !heard.has(id)));
  for (const judgement of (await hearing?.judge(open)) ?? []) heard.set(judgement.caseId, judgement);
  return cases.flatMap((item) => (needsJudge(item) ? (heard.get(item.id) ?? []) : item));
}

function listRechecks(transcripts: Transcripts, judgements: Judgement[], profile: Profile): Conversation[] {
  const { tolerances = DEFAULT_TOLERANCES } = profile;
  const undecided = tallyTurns(transcripts, judgements).filter(({ forbidden }) => forbidden.length === 0);
  return undecided.flatMap(({ turn, tested }) =>
    new Classifier(tested, tolerances).listUnsettled().flatMap((tally) => {
      const done = listOutcomes(tally).length;
      return countUpTo(RECHECKS_AT_A_TIME).map((more) => ({ turn, trial: tally.trial, repeat: done + more }));
    }),
  );
}
