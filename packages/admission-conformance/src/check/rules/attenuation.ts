import { isArray, type Remark, type Rule, show } from "@crossfoot/core";
import { checkedAttenuationShape } from "../../generated/shapes.js";
import { readMoneyValue } from "../money.js";
import type { AdmissionReceipt } from "../schema/index.js";
import { A_TIMESTAMP, readRfc3339, type TimeReader } from "../time.js";
import { isText, listItems, mustBe, readShape, type Unchecked } from "../values.js";

type Attenuation = NonNullable<AdmissionReceipt["attenuation"]>;
type Constraints = Unchecked<Attenuation["effective_constraints"]>;

const CONSTRAINTS = "/attenuation/effective_constraints";
const CAP = "/constraints/max_amount/value";
/** No unsafe segment holds `~` or `/`, so a path's segments need no unescaping. */
const UNSAFE_SEGMENT = /\/(\.{0,2}|__proto__|prototype|constructor)(?=\/|$)/;
export const LEGACY_NAMES = { max_amount_usd: "max_amount", resource: "target_resource" };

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
    for (const fault of checkChanges(attenuation, "/attenuation", decision.reason_codes)) context.report(fault);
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
    const fault = findWidening(attenuation, request.constraints);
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
export function findWidening(attenuation: Attenuation, asked: Constraints | null | undefined): Remark | undefined {
  const { changes, effective_constraints: granted } = attenuation;
  for (const [index, { path, from, to }] of changes.entries()) {
    let how: string | undefined;
    if (path === CAP) how = describeRaise({ value: from }, { value: to });
    else if (path === "/constraints/max_amount") how = describeRaise(from ?? {}, to ?? {});
    else if (path === "/constraints/tool_allowlist") how = describeAddedTool(from, to);
    if (how) return { pointer: `/attenuation/changes/${index}/to`, message: `this change ${how}`, actual: to };
  }
  const from = changes.find(({ path }) => path === CAP)?.from;
  const amount = describeRaise(asked?.max_amount ?? { ...granted.max_amount, value: from }, granted.max_amount);
  if (amount) return { pointer: `${CONSTRAINTS}/max_amount/value`, message: `the attenuation ${amount}` };
  const tool = describeAddedTool(asked?.tool_allowlist, granted.tool_allowlist);
  return tool ? { pointer: `${CONSTRAINTS}/tool_allowlist`, message: `the attenuation ${tool}` } : undefined;
}

/** Amounts in two currencies cannot be ordered. */
function describeRaise(from: Constraints["max_amount"], to: Constraints["max_amount"]): string | undefined {
  // Rounding keeps the order, so an amount that is lower as a double is lower.
  if (typeof from?.value === "string" && typeof to?.value === "string" && +to.value < +from.value) return undefined;
  const [before, after] = [readMoneyValue(from), readMoneyValue(to)];
  if (!before || !after || from?.currency !== to?.currency || after.lte(before)) return undefined;
  return `raises the amount from ${show(from?.value)} to ${show(to?.value)}`;
}

function describeAddedTool(from: unknown, to: unknown): string | undefined {
  if (!isArray(from) || !isArray(to)) return undefined;
  const asked = new Set(from);
  const tool = to.find((one) => typeof one === "string" && !asked.has(one));
  return tool === undefined ? undefined : `adds the tool ${show(tool)}, which was not asked for`;
}

export interface AttenuationOptions {
  /** Where the attenuation stands in its record, such as `/attenuation`. */
  pointer?: string;
  /** The decision's reason codes. If given, each change must cite one of them. */
  reasonCodes?: readonly unknown[] | undefined;
  readTime?: TimeReader;
}

/** All that makes an attenuation invalid. A verifier denies any of it with `SCHEMA_INVALID`. */
export function checkAttenuation(given: unknown, options: AttenuationOptions = {}): Remark[] {
  const { pointer = "", reasonCodes, readTime = readRfc3339 } = options;
  const attenuation: Unchecked<Attenuation> = given ?? {};
  const constraints: Record<string, unknown> = attenuation.effective_constraints ?? {};
  const [at, end] = [`${pointer}/effective_constraints`, constraints.expires_at];
  const legacy = Object.entries(LEGACY_NAMES).filter(([name]) => constraints[name] !== undefined);
  return [
    ...(readShape(checkedAttenuationShape, given, pointer).faults ?? []),
    ...checkChanges(attenuation, pointer, reasonCodes),
    ...legacy.map(([old, name]) => ({ pointer: `${at}/${old}`, message: `${old} is for input only; write ${name}` })),
    ...(end === undefined || readTime(end) ? [] : [mustBe(`${at}/expires_at`, end, A_TIMESTAMP)]),
  ];
}

/** What the schema of an attenuation cannot say. */
function checkChanges(attenuation: Unchecked<Attenuation>, at: string, codes?: readonly unknown[]): Remark[] {
  const { mode, require_new_permit: needsPermit, effective_request_hash: hash, changes } = attenuation;
  const faults: Remark[] = [];
  if (mode === "require_new_permit" && needsPermit === false)
    faults.push(mustBe(`${at}/require_new_permit`, needsPermit, "true in the mode require_new_permit"));
  if (isText(hash) && hash === attenuation.original_request_hash) {
    const message = "effective_request_hash equals original_request_hash, so the request was not changed";
    faults.push({ pointer: `${at}/effective_request_hash`, message, actual: hash });
  }
  for (const [index, change] of listItems<Attenuation["changes"][number]>(changes).entries()) {
    const { path, reason_code: code } = change ?? {};
    const wanted = isText(path) && path !== CAP && findPathDemand(path);
    if (wanted) faults.push(mustBe(`${at}/changes/${index}/path`, path, wanted));
    if (isText(code) && codes && !codes.includes(code))
      faults.push(
        mustBe(`${at}/changes/${index}/reason_code`, code, `one of the decision's reason codes, ${show(codes)}`),
      );
  }
  return faults;
}

/** What a path must be, and is not. */
function findPathDemand(path: string): string | undefined {
  if (/[^ -\uffff]/.test(path)) return "free of control characters";
  if (/~(?![01])/.test(path)) return "a JSON Pointer, in which ~ is followed by 0 or 1";
  const unsafe = UNSAFE_SEGMENT.exec(path)?.[1];
  if (unsafe === undefined) return undefined;
  return unsafe ? `free of the segment ${show(unsafe)}` : "free of empty segments";
}
