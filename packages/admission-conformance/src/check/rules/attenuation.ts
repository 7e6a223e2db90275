import { isArray, isObject, type JsonObject, listOf, type Remark, type Rule, show } from "@crossfoot/core";
import { readMoneyValue, moneyFaults } from "../money.js";
import { isProfileHash } from "../profile.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { A_TIMESTAMP, readRfc3339, type TimeReader } from "../time.js";
import { dig, isBlank, isGiven, isOneOf, isText, isTextList, mustBe, mustBeOneOf, mustBeText } from "../values.js";

type Attenuation = NonNullable<AdmissionReceipt["attenuation"]>;

const CONSTRAINTS = "/attenuation/effective_constraints";

export const attenuationValid: Rule<AdmissionReceipt> = {
  id: "vate/attenuation",
  severity: "error",
  basis: "standard",
  citation: "VATE attenuation semantics",
  summary: "An attenuation changes the request, at safe paths, for reasons that the decision gives",
  explanation:
    "The two request hashes must differ. Each change needs a safe JSON Pointer and one of the decision's reason codes. In the mode require_new_permit, the field of that name must be true, since it is what holds the action back.",
  check({ attenuation, decision }, context) {
    if (!attenuation || decision.outcome !== "attenuate") return;
    const options = { pointer: "/attenuation", reasonCodes: decision.reason_codes };
    for (const fault of attenuationFaults(attenuation, options)) context.report(fault);
  },
};

export const attenuationNarrows: Rule<AdmissionReceipt> = {
  id: "vate/attenuation-narrows",
  severity: "error",
  basis: "standard",
  citation: "VATE attenuation semantics, Required Shape",
  summary: "An attenuation raises no amount and adds no tool",
  explanation:
    "A verifier may only narrow what was asked for. Each change is held against its own from, and the effective constraints against the request's, where the receipt records them.",
  check({ attenuation, request }, context) {
    if (!attenuation) return;
    const fault = wideningFault(attenuation, request.constraints);
    if (fault) context.report(fault);
  },
};

export const strayAttenuation: Rule<AdmissionReceipt> = {
  id: "vate/stray-attenuation",
  severity: "error",
  basis: "standard",
  citation: "VATE v0.7.0 admission receipt schema",
  summary: "An attenuation belongs to the outcome attenuate",
  explanation: "A runtime that reads the outcome allow will not look for narrower limits.",
  check({ attenuation, decision: { outcome } }, context) {
    if (!attenuation || outcome === "attenuate") return;
    context.report({ pointer: "/attenuation", message: `there is an attenuation, but the outcome is "${outcome}"` });
  },
};

/** How a valid attenuation grants more than the constraints that were `asked` for, or than its own changes start from. */
export function wideningFault(attenuation: Attenuation, asked: unknown): Remark | undefined {
  return widenedChange(attenuation) ?? widenedConstraint(attenuation, asked);
}

function widenedChange({ changes }: Attenuation): Remark | undefined {
  for (const [index, { path, from, to }] of changes.entries()) {
    let how: string | undefined;
    if (path === "/constraints/max_amount/value") how = raised({ value: from }, { value: to });
    else if (path === "/constraints/max_amount") how = raised(from, to);
    else if (path === "/constraints/tool_allowlist") how = added(from, to);
    if (how) return { pointer: `/attenuation/changes/${index}/to`, message: `this change ${how}`, actual: to };
  }
  return undefined;
}

function widenedConstraint(
  { effective_constraints: granted, changes }: Attenuation,
  asked: unknown,
): Remark | undefined {
  const from = changes.find(({ path }) => path === "/constraints/max_amount/value")?.from;
  const amount = raised(dig(asked, "max_amount") ?? { ...granted.max_amount, value: from }, granted.max_amount);
  if (amount) return { pointer: `${CONSTRAINTS}/max_amount/value`, message: `the attenuation ${amount}` };
  const tool = added(dig(asked, "tool_allowlist"), granted.tool_allowlist);
  return tool ? { pointer: `${CONSTRAINTS}/tool_allowlist`, message: `the attenuation ${tool}` } : undefined;
}

/** Amounts in two currencies cannot be ordered. */
function raised(from: unknown, to: unknown): string | undefined {
  const [before, after] = [readMoneyValue(from), readMoneyValue(to)];
  if (!before || !after || dig(from, "currency") !== dig(to, "currency")) return undefined;
  if (after.lte(before)) return undefined;
  return `raises the amount from ${show(dig(from, "value"))} to ${show(dig(to, "value"))}`;
}

function added(from: unknown, to: unknown): string | undefined {
  if (!isArray(from) || !isArray(to)) return undefined;
  const asked = new Set(from);
  const tool = to.find((one) => typeof one === "string" && !asked.has(one));
  return tool === undefined ? undefined : `adds the tool ${show(tool)}, which was not asked for`;
}

const MODES = ["narrow", "require_new_permit", "deny_if_not_accepted"];
const OPERATIONS = ["add", "remove", "replace"];
const ROOTS = ["approval", "constraints", "runtime", "target", "tools"];
const UNSAFE_SEGMENTS = ["", ".", "..", "__proto__", "prototype", "constructor"];
const LEGACY_NAMES = [
  ["max_amount_usd", "max_amount"],
  ["resource", "target_resource"],
] as const;

export interface AttenuationOptions {
  /** Where the attenuation stands in its record, such as `/attenuation`. */
  pointer?: string;
  /** The decision's reason codes. If given, each change must cite one of them. */
  reasonCodes?: readonly unknown[] | undefined;
  readTime?: TimeReader;
}

/** All that makes an attenuation invalid. A verifier denies any of it with `SCHEMA_INVALID`. */
export function attenuationFaults(attenuation: unknown, options: AttenuationOptions = {}): Remark[] {
  const { pointer = "", reasonCodes, readTime = readRfc3339 } = options;
  if (!isObject(attenuation)) return [mustBe(pointer, attenuation, "an object")];
  const faults: Remark[] = [];
  const { mode, require_new_permit: needsPermit, changes, effective_constraints: constraints } = attenuation;
  if (!isOneOf(mode, MODES)) faults.push(mustBeOneOf(`${pointer}/mode`, mode, MODES));
  if (mode === "require_new_permit" ? needsPermit !== true : typeof needsPermit !== "boolean") {
    const wanted = mode === "require_new_permit" ? "true in the mode require_new_permit" : "true or false";
    faults.push(mustBe(`${pointer}/require_new_permit`, needsPermit, wanted));
  }
  checkHashes(attenuation, pointer, faults);
  if (!isArray(changes) || changes.length === 0)
    faults.push(mustBe(`${pointer}/changes`, changes, "a non-empty array"));
  else changes.forEach((change, index) => checkChange(change, `${pointer}/changes/${index}`, reasonCodes, faults));
  const at = `${pointer}/effective_constraints`;
  if (!isObject(constraints) || isBlank(constraints)) faults.push(mustBe(at, constraints, "a non-empty object"));
  else checkConstraints(constraints, at, readTime, faults);
  return faults;
}

function checkHashes(attenuation: JsonObject, pointer: string, faults: Remark[]): void {
  const { original_request_hash: original, effective_request_hash: effective } = attenuation;
  const wanted = '"sha-256:" and 64 lowercase hex digits';
  if (!isProfileHash(original)) faults.push(mustBe(`${pointer}/original_request_hash`, original, wanted));
  if (!isProfileHash(effective)) faults.push(mustBe(`${pointer}/effective_request_hash`, effective, wanted));
  else if (effective === original) {
    const message = "effective_request_hash equals original_request_hash, so the request was not changed";
    faults.push({ pointer: `${pointer}/effective_request_hash`, message, actual: effective });
  }
}

function checkChange(change: unknown, at: string, codes: readonly unknown[] | undefined, faults: Remark[]): void {
  if (!isObject(change)) {
    faults.push(mustBe(at, change, "an object"));
    return;
  }
  const { op, path, reason_code: code } = change;
  if (!isOneOf(op, OPERATIONS)) faults.push(mustBeOneOf(`${at}/op`, op, OPERATIONS));
  const wanted = unmetPathDemand(path);
  if (wanted) faults.push(mustBe(`${at}/path`, path, wanted));
  if (!isText(code)) faults.push(mustBeText(`${at}/reason_code`, code));
  else if (codes && !codes.includes(code)) {
    faults.push(mustBe(`${at}/reason_code`, code, `one of the decision's reason codes, ${show(codes)}`));
  }
}

/** No root or unsafe segment holds `~` or `/`, so the segments need no unescaping. */
function unmetPathDemand(path: unknown): string | undefined {
  if (!isText(path) || !path.startsWith("/")) return "a JSON Pointer, such as /constraints/max_amount";
  if (/[^ -\uffff]/.test(path)) return "free of control characters";
  if (/~(?![01])/.test(path)) return "a JSON Pointer, in which ~ is followed by 0 or 1";
  const segments = path.slice(1).split("/");
  const unsafe = segments.find((segment) => UNSAFE_SEGMENTS.includes(segment));
  if (unsafe !== undefined) return unsafe ? `free of the segment ${show(unsafe)}` : "free of empty segments";
  return isOneOf(segments[0], ROOTS)
    ? undefined
    : `under ${listOf(
        ROOTS.map((root) => `/${root}`),
        "or",
      )}`;
}

function checkConstraints(constraints: JsonObject, at: string, readTime: TimeReader, faults: Remark[]): void {
  for (const [legacy, name] of LEGACY_NAMES) {
    if (constraints[legacy] === undefined) continue;
    faults.push({ pointer: `${at}/${legacy}`, message: `${legacy} is for input only; write ${name}`, atKey: true });
  }
  const { max_amount: cap, tool_allowlist: tools, target_resource: resource, approval, expires_at: end } = constraints;
  if (isGiven(cap)) faults.push(...moneyFaults(cap, `${at}/max_amount`));
  if (isGiven(tools) && !isTextList(tools)) {
    faults.push(mustBe(`${at}/tool_allowlist`, tools, "an array of non-empty strings"));
  }
  if (isGiven(resource) && !isText(resource)) faults.push(mustBeText(`${at}/target_resource`, resource));
  if (isObject(approval)) {
    const { mode, policy_ref: policy } = approval;
    if (!isText(mode)) faults.push(mustBeText(`${at}/approval/mode`, mode));
    if (isGiven(policy) && !isText(policy)) faults.push(mustBeText(`${at}/approval/policy_ref`, policy));
  } else if (isGiven(approval)) faults.push(mustBe(`${at}/approval`, approval, "an object with a mode"));
  if (isGiven(end) && !readTime(end)) faults.push(mustBe(`${at}/expires_at`, end, A_TIMESTAMP));
}
