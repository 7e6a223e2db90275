import { isArray, show } from "@crossfoot/core";
import { admittedConstraints } from "../check/decision.js";
import { violationCode } from "../check/linkage-codes.js";
import { linkageRefusals, mismatch } from "./linkage.js";
import { roundingFault } from "../check/money.js";
import { refuse, type Refusal } from "./refusal.js";
import { dig } from "../check/values.js";

/**
 * Every way in which an execution departs from its admission. Pointers are within the post-execution receipt.
 * An action that was not admitted is refused for that alone, since it has no terms to keep.
 */
export function executionRefusals(admission: unknown, post: unknown): Refusal[] {
  const broken = linkageRefusals(admission, post);
  const denied = broken.find(({ relation }) => relation === "admission_executable");
  if (denied) return [denied];
  const refusals = [
    ...broken,
    ...[actionRefusals, amountRefusals, toolRefusals].flatMap((refusalsOf) => refusalsOf(admission, post)),
  ];
  const known = new Set(refusals.map(({ reason }) => reason));
  return [...refusals, ...confessions(post).filter(({ reason }) => !known.has(reason))];
}

function actionRefusals(admission: unknown, post: unknown): Refusal[] {
  const admitted = dig(admission, "request", "action_binding", "digest");
  const executed = dig(post, "execution", "action_binding", "digest");
  if (admitted === undefined || executed === undefined) return [];
  const fault = mismatch("/execution/action_binding/digest", admitted, executed);
  return fault ? [refuse("POST_EXEC_LINKAGE_MISMATCH", fault)] : [];
}

/** The corpus's runner rounds such an amount, which could hide that it is above the cap. */
function amountRefusals(admission: unknown, post: unknown): Refusal[] {
  const effects = dig(post, "result", "side_effects");
  if (dig(admittedConstraints(admission), "max_amount") === undefined || !isArray(effects)) return [];
  return effects.flatMap((effect, index) => {
    const fault = roundingFault(dig(effect, "amount"), `/result/side_effects/${index}/amount`);
    return fault ? [refuse("POST_EXEC_EFFECTIVE_CONSTRAINTS_EXCEEDED", fault)] : [];
  });
}

function toolRefusals(admission: unknown, post: unknown): Refusal[] {
  const tools = dig(admittedConstraints(admission), "tool_allowlist");
  const effects = dig(post, "result", "side_effects");
  if (!isArray(tools) || !isArray(effects)) return [];
  const allowed = new Set(tools);
  return effects.flatMap((effect, index) => {
    const key = ["tool", "tool_id", "name"].find((name) => dig(effect, name));
    if (key === undefined || allowed.has(dig(effect, key))) return [];
    const message = `the tool ${show(dig(effect, key))} is not among those admitted, ${show(tools)}`;
    const pointer = `/result/side_effects/${index}/${key}`;
    return [refuse("POST_EXEC_EFFECTIVE_CONSTRAINTS_EXCEEDED", { pointer, message })];
  });
}

/** A deployment may have tokens of its own, and a violation is one whatever it is called. */
function confessions(post: unknown): Refusal[] {
  const tokens = dig(post, "result", "policy_violations");
  return (isArray(tokens) ? tokens : []).map((token, index) => {
    const remark = { pointer: `/result/policy_violations/${index}`, message: `the receipt reports ${show(token)}` };
    return refuse(violationCode(token) ?? "POST_EXEC_LINKAGE_MISMATCH", remark);
  });
}
