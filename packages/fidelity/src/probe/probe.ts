import { InputError } from "@crossfoot/core";
import { usable } from "../kinds/input.js";
import { runHeaderKind } from "../kinds/probe.js";
import { profileKind } from "../kinds/profile.js";
import { defaultProfile } from "../profile/built-in.js";
import type { ProbePlan, Profile } from "../schema/index.js";
import { converse, type ConverseOptions, type Run } from "./converse.js";
import { judgeCases, type JudgeOptions } from "./judge.js";
import { measure, type Measurement } from "./results.js";

export interface JudgeRunOptions extends JudgeOptions {
  profile?: Profile;
  /** What the results call the judge. */
  judgeName?: string;
}

export type ProbeOptions = ConverseOptions & JudgeRunOptions;

/**
 * Judges kept transcripts, without calling the agent.
 *
 * @example const { results } = await judgeRun(run, { judge: anotherJudge, profile: strictProfile });
 */
export async function judgeRun(run: Run, options: JudgeRunOptions): Promise<Measurement> {
  const profile = usable(profileKind, options.profile ?? defaultProfile);
  usable(runHeaderKind, run.header);
  return measure(run, await judgeCases(run, options), profile, options.judgeName ?? "a function");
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
    throw new InputError("a probe needs an agent and a separate judge, each a function");
  }
  usable(profileKind, options.profile ?? defaultProfile);
  const run = await converse(plan, options);
  return { ...(await judgeRun(run, options)), run };
}
