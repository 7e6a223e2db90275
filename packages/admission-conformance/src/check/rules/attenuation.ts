import { isArray, type Remark, type Rule, show } from "@crossfoot/core";
import { attenuationFaults } from "../attenuation.js";
import { amountOf, compareDecimals } from "../money.js";
import { dig } from "../values.js";
import type { AdmissionReceipt } from "../schema/index.js";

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
  const [before, after] = [amountOf(from), amountOf(to)];
  if (!before || !after || dig(from, "currency") !== dig(to, "currency")) return undefined;
  if (compareDecimals(after, before) <= 0) return undefined;
  return `raises the amount from ${show(dig(from, "value"))} to ${show(dig(to, "value"))}`;
}

function added(from: unknown, to: unknown): string | undefined {
  if (!isArray(from) || !isArray(to)) return undefined;
  const asked = new Set(from);
  const tool = to.find((one) => typeof one === "string" && !asked.has(one));
  return tool === undefined ? undefined : `adds the tool ${show(tool)}, which was not asked for`;
}
