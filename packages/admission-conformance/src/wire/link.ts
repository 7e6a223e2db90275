import { type Finding, findingOf, isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { admittedConstraints, shouldExecute } from "../check/decision.js";
import { postExecutionReceiptKind } from "../check/kinds/messages.js";
import { roundingFault } from "../check/money.js";
import { violationCode } from "../check/reason-codes.js";
import { brokenLink } from "../check/rules/receipts.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";
import { dig, isText, isTextList } from "../check/values.js";
import { linkageRefusals, linkedReasonCodes, mismatch } from "./linkage.js";
import { type Refusal, refuse } from "./refusal.js";
import { covers } from "./resources.js";

export interface Link {
  ok: boolean;
  /** VATE's `POST_EXEC_…` codes, or those of a sound link. */
  reasonCodes: string[];
  /** Pointers are within the post-execution receipt. */
  findings: Finding[];
}

/**
 * Holds a post-execution receipt against its admission receipt. It looks at no signature.
 *
 * @example
 * const { ok, reasonCodes } = linkReceipts(admission.receipt, postExecutionReceipt);
 */
export function linkReceipts(admission: AdmissionReceipt, post: PostExecutionReceipt): Link {
  const refusals = [
    ...executionRefusals(admission, post),
    ...(shouldExecute(admission) ? conductRefusals(admission, post) : []),
  ];
  const findings = refusals.map(({ reason, pointer, message, expected, actual }) =>
    findingOf(brokenLink, postExecutionReceiptKind.id, {
      pointer,
      message: `${reason}: ${message}`,
      ...(expected !== undefined && { expected, actual }),
    }),
  );
  const ok = refusals.length === 0;
  return {
    ok,
    reasonCodes: ok ? linkedReasonCodes(post) : [...new Set(refusals.map(({ reason }) => reason))],
    findings,
  };
}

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

// What Crossfoot asks of an execution beyond VATE's linkage relations. Pointers are within the post-execution receipt.

const ACTION_KEYS = ["type", "action"];
const RESOURCE_KEYS = ["resource", "target_resource", "target"];
const NAMES_MONEY = /amount|currency|usd|^(total|price|cost|sum)$/i;

export function conductRefusals(admission: AdmissionReceipt, post: PostExecutionReceipt): Refusal[] {
  const effects = post.result.side_effects.flatMap((effect, index) => {
    const refusal = effectRefusal(admission, effect, `/result/side_effects/${index}`);
    return refusal ? [refusal] : [];
  });
  return [strangerRefusal(admission, post), backdatingRefusal(post), ...effects].filter((one) => one !== undefined);
}

function strangerRefusal(admission: AdmissionReceipt, { issuer }: PostExecutionReceipt): Refusal | undefined {
  const named = dig(admission, "executors");
  const { actor, runtime } = admission.subject;
  const parties = [...new Set([actor, runtime, admission.verifier.id, ...(isTextList(named) ? named : [])])];
  if (parties.includes(issuer.id)) return undefined;
  const message = `its issuer ${show(issuer.id)} is not the admission's actor, runtime, verifier or one of its executors`;
  return refuse("POST_EXEC_LINKAGE_MISMATCH", { pointer: "/issuer/id", message });
}

function backdatingRefusal({ issued_at: issued, execution }: PostExecutionReceipt): Refusal | undefined {
  if (compareInstants(issued, execution.started_at) >= 0) return undefined;
  const message = `it is dated ${show(issued)}, before the action started at ${show(execution.started_at)}`;
  return refuse("POST_EXEC_LINKAGE_MISMATCH", { pointer: "/issued_at", message });
}

function effectRefusal(admission: AdmissionReceipt, effect: JsonObject, at: string): Refusal | undefined {
  const beyond = (key: string, message: string): Refusal =>
    refuse("POST_EXEC_EFFECTIVE_CONSTRAINTS_EXCEEDED", { pointer: `${at}/${key}`, message });
  const { action } = admission.request;
  const otherAction = ACTION_KEYS.find((key) => effect[key] !== undefined && effect[key] !== action);
  if (otherAction) {
    return beyond(otherAction, `the side effect is ${show(effect[otherAction])}, but ${show(action)} was admitted`);
  }
  const constraints = admittedConstraints(admission);
  const resource = dig(constraints, "target_resource") ?? dig(admission, "request", "target_resource");
  for (const key of RESOURCE_KEYS) {
    const touched = dig(effect, key, "resource") ?? effect[key];
    if (touched === undefined || !isText(resource) || (isText(touched) && covers(resource, touched))) continue;
    return beyond(key, `the side effect is on ${show(touched)}, but ${show(resource)} was admitted`);
  }
  if (dig(constraints, "max_amount") === undefined) return undefined;
  const stray = Object.keys(effect).find((key) => key !== "amount" && holdsMoney(key, effect[key]));
  if (stray === undefined) return undefined;
  const message = `${show(stray)} seems to hold money, which counts against the limit only as amount: { currency, value }`;
  return refuse("POST_EXEC_EFFECTIVE_CONSTRAINTS_EXCEEDED", { pointer: at, message });
}

function holdsMoney(key: string, value: unknown): boolean {
  if (NAMES_MONEY.test(key)) return true;
  if (Array.isArray(value)) return value.some((item) => holdsMoney("", item));
  return isObject(value) && Object.entries(value).some(([name, member]) => holdsMoney(name, member));
}
