import { isObject } from "@crossfoot/core";
import { withDeadline } from "@crossfoot/core/run";
import { type Limits, narrowFurther, type Narrowing } from "./limits.js";
import type { AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { readMoneyValue, findMoneyFaults } from "../../check/money.js";
import { refuse, type Refusal } from "../../wire/refusal.js";
import { isTextList } from "../../check/values.js";

export interface HookInput {
  /** The request, already narrowed by the evidence and the policy. */
  request: AdmissionRequest;
  /** What each piece of signed evidence states. All of it has been verified. */
  claims: EvidenceClaims[];
  /** The call as it would run. Only a guard gives it. */
  call?: { tool: string; arguments: Record<string, unknown> };
}

/** `true` lets the request go on and `false` denies it. Limits narrow it. Any other answer denies it. */
export type HookAnswer =
  | boolean
  | Pick<
      NonNullable<EvidenceClaims["constraints"]>,
      "allowed_actions" | "allowed_resources" | "tool_allowlist" | "max_amount"
    >;

/** A second opinion, such as Cedar's or OPA's. It is asked last, so it can narrow or deny but never widen. */
export type PolicyHook = (input: HookInput) => HookAnswer | Promise<HookAnswer>;

const LISTS = ["allowed_actions", "allowed_resources", "tool_allowlist"];

/** The hook gets a copy, and its answer is one more set of limits, so nothing that it does can widen the request. */
export async function askHook(
  hook: PolicyHook,
  narrowing: Narrowing,
  input: Omit<HookInput, "request">,
  timeoutMs: number,
): Promise<Narrowing | Refusal> {
  let answer: unknown;
  try {
    const copy = structuredClone({ ...input, request: narrowing.request });
    answer = structuredClone(await withDeadline(timeoutMs, () => hook(copy)));
  } catch (cause) {
    return { ...refuse("POLICY_DENIED", "the policy hook failed"), cause };
  }
  if (answer === true) return narrowing;
  if (answer === false) return refuse("POLICY_DENIED", "the policy hook denied it");
  if (isLimits(answer)) return narrowFurther(narrowing, [{ limits: answer }]);
  const cause = new TypeError(`a policy hook must return true, false, or some of max_amount, ${LISTS.join(", ")}`);
  return { ...refuse("POLICY_DENIED", "the policy hook's answer was not understood"), cause };
}

/** An empty object is no answer: OPA returns one when no rule is defined. */
function isLimits(answer: unknown): answer is Limits {
  const entries = isObject(answer) ? Object.entries(answer) : [];
  const isLimit = ([key, value]: [string, unknown]): boolean =>
    key === "max_amount" ? isMoney(value) : LISTS.includes(key) && isTextList(value);
  return entries.length > 0 && entries.every(isLimit);
}

/** Another key, such as `per: "day"`, would be a limit that is not enforced. */
function isMoney(value: unknown): boolean {
  return (
    findMoneyFaults(value, "").length === 0 &&
    readMoneyValue(value) !== undefined &&
    Object.keys(value as object).length === 2
  );
}
