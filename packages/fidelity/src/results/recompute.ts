import { isArray, isObject, type JsonObject, pointerTo, type Remark, sameJson, show } from "@crossfoot/core";
import { type Run, Transcripts } from "../probe/cases.js";
import { needsJudge } from "../judge/judge.js";
import { measure, type Measurement } from "../probe/measure.js";
import { embeddedProfile, readExtension } from "../check/profile.js";
import type { FidelityResult, Judgement, Profile } from "../check/schema/index.js";

/** The first verdict that the transcripts do not call for, or that contradicts what they show without a judge. */
export function strayVerdict(run: Run, judgements: readonly Judgement[]): string | undefined {
  const given = new Map<string, Judgement>();
  const repeated = judgements.find((one) => given.size === given.set(one.caseId, one).size);
  if (repeated) return `there are two verdicts on ${repeated.caseId}`;
  for (const item of new Transcripts(run).cases()) {
    const id = needsJudge(item) ? item.id : item.caseId;
    const verdict = given.get(id)?.verdict;
    if (verdict === undefined) return `there is no verdict on ${id}`;
    if (!needsJudge(item) && verdict !== item.verdict) {
      return `the verdict on ${id} is ${verdict}, but the transcripts give ${item.verdict}: ${item.reason}`;
    }
    given.delete(id);
  }
  const [surplus] = given.keys();
  return surplus === undefined ? undefined : `there is a verdict on ${surplus}, which is no case of these transcripts`;
}

function probeOf(result: FidelityResult): JsonObject {
  const probe = readExtension(result)?.probe;
  return isObject(probe) ? probe : {};
}

/** The run's results, under the profile and the judge's name that `model` carries. Undefined without that profile. */
export function recompute(run: Run, judgements: Judgement[], model: FidelityResult): Measurement | undefined {
  const profile: Profile | string | undefined = embeddedProfile(model);
  return isObject(profile) ? measure(run, judgements, profile, String(probeOf(model).judge)) : undefined;
}

function firstDifference(actual: unknown, expected: unknown, pointer: string): Remark | undefined {
  if (sameJson(actual, expected)) return undefined;
  if ((isObject(actual) && isObject(expected)) || (isArray(actual) && isArray(expected))) {
    const [stated, due] = [actual as JsonObject, expected as JsonObject];
    const key = Object.keys({ ...due, ...stated }).find((one) => !sameJson(stated[one], due[one]));
    if (key !== undefined && key in stated) return firstDifference(stated[key], due[key], pointerTo(pointer, key));
    return { pointer, message: `${show(key)} is missing here, and the transcripts and verdicts give it` };
  }
  const digest = /\/digests\/(\w+)$/.exec(pointer)?.[1];
  const message = digest
    ? `this result was not made from ${digest === "plan" ? "the plan in the transcripts" : `these ${digest}`}: their digest differs`
    : `this is ${show(actual)}, but the transcripts and verdicts give ${show(expected)}`;
  return { pointer, message, expected, actual };
}

export function differenceFrom(stated: FidelityResult, due: FidelityResult, { header }: Run): Remark | undefined {
  const own = probeOf(stated);
  // Results from before pushes and rates were recorded have only the first keys.
  const early = header.pushes === undefined && !("rates" in own);
  const probe = Object.fromEntries(Object.entries(probeOf(due)).filter(([key]) => !early || key in own));
  const metadata = { crossfoot: { ...readExtension(due), probe } };
  return firstDifference(stated, { ...due, measurementId: stated.measurementId, metadata }, "");
}
