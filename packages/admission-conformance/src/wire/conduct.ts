import { isObject, type JsonObject, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";
import { admittedConstraints } from "../check/decision.js";
import { type Refusal, refuse } from "./refusal.js";
import { covers } from "./resources.js";
import { dig, isText, isTextList } from "../check/values.js";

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
