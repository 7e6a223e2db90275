import { type Finding, type Remark, show } from "@crossfoot/core";
import { addresseeRefusal, claimedStatusRefusal } from "../admit/gates/claims.js";
import type { Signed } from "../admit/gates/evidence.js";
import { type Grant, narrow } from "../admit/gates/limits.js";
import { asksForPerson, companionRefusal, grantsOf, isApproval, isSuperseded } from "../admit/gates/policy.js";
import { beyondEvidence } from "../check/rules/receipts.js";
import type { EvidenceClaims } from "../check/schema/index.js";
import { dig, isText } from "../check/values.js";
import { faultIn } from "./entries.js";
import type { Grounded } from "./grounds.js";
import { bindingDoubt, type Doubt, timeDoubt } from "./undecided.js";

/** Finds admissions that grant more than the evidence and the policy that they cite, where those are among the files. */
export function excessesAmong(admitted: readonly Grounded[]): { findings: Finding[]; lacking: string[] } {
  const [findings, lacking] = [[] as Finding[], new Set<string>()];
  for (const one of admitted) {
    const remarks: (Remark | undefined)[] = [policyExcess(one), approvalLack(one)];
    for (const signed of one.signed) {
      const doubts = [timeDoubt(one, signed.claims), bindingDoubt(one, signed.claims)];
      for (const doubt of doubts) if (doubt?.settledBy) lacking.add(doubt.settledBy);
      const message = misuseOf(one, signed, doubts) ?? excessOf(one, limitsOf(signed), "this evidence");
      if (message) remarks.push({ pointer: signed.pointer, message });
    }
    for (const remark of remarks) if (remark) findings.push(faultIn(one.admission, beyondEvidence, remark));
  }
  return { findings, lacking: [...lacking] };
}

/** Evidence that is withdrawn, out of date or meant for another request allows nothing. A receipt need not record its audience. */
function misuseOf({ admission, cites }: Grounded, signed: Signed, doubts: (Doubt | undefined)[]): string | undefined {
  const [{ request, subject }, { claims }] = [admission.value, signed];
  const audience = dig(request, "audience") ?? claims.audience;
  const digests = cites.map(({ digest }) => digest.value);
  const refusal =
    claimedStatusRefusal(claims) ??
    addresseeRefusal(claims, { ...request, ...subject, audience }) ??
    doubts.find((doubt) => doubt && !doubt.settledBy) ??
    companionRefusal(signed, digests);
  const why = refusal?.message ?? uselessness(claims);
  return why && `this was admitted on evidence that does not allow it: ${why}`;
}

function uselessness(claims: EvidenceClaims): string | undefined {
  if (claims.availability === "unavailable") return "it says that its source is down";
  return isSuperseded(claims) ? "it asks for a new permit" : undefined;
}

/** No one admission can be above the total, or in another currency. */
function limitsOf(signed: Signed): Grant[] {
  const total = signed.claims.constraints?.max_total;
  return [...grantsOf(signed), ...(total ? [{ source: signed.uri, limits: { max_amount: total } }] : [])];
}

function policyExcess(one: Grounded): Remark | undefined {
  const [{ demands }, pointer] = [one, "/policy"];
  if (!Array.isArray(demands)) return { pointer, message: `this was admitted, but ${demands.message}` };
  const cited = one.admission.value.evidence.map(({ type }): string => type);
  const absent = demands.flatMap((each) => each.required_evidence_types ?? []).find((type) => !cited.includes(type));
  const grants = demands.map((limits) => ({ limits }));
  const message =
    absent === undefined
      ? excessOf(one, grants, "the policy")
      : `this was admitted, but the policy requires evidence of the type ${absent}`;
  return message === undefined ? undefined : { pointer, message };
}

/** A permit that was not sent may be the approval. */
function approvalLack({ demands, signed, cites }: Grounded): Remark | undefined {
  const isAskedFor =
    signed.some(({ claims }) => asksForPerson(claims)) ||
    (Array.isArray(demands) && demands.some((one) => one.requires_human_approval));
  const mayApprove = cites.some(({ type, digest }) => {
    const claims = signed.find((one) => one.digest === digest.value)?.claims;
    return claims ? isApproval(claims) : type === "mission_permit";
  });
  if (!isAskedFor || mayApprove) return undefined;
  return { pointer: "/evidence", message: "this needed a person's approval, but cites none that names the request" };
}

/** What was admitted is narrowed once more, and must not change. What the receipt does not record is left out. */
function excessOf({ granted }: Grounded, stated: readonly Grant[], who: string): string | undefined {
  const grants = stated.map(({ limits: { max_amount, allowed_resources, ...rest }, source }) => ({
    source,
    limits: {
      ...rest,
      ...(max_amount && granted.constraints?.max_amount !== undefined && { max_amount }),
      ...(allowed_resources && isText(granted.target.resource) && { allowed_resources }),
    },
  }));
  const result = narrow(granted, grants);
  if (!result.ok) return `this was admitted, but ${result.message}`;
  const [change] = result.changes.filter(({ op }) => op === "replace");
  return change && `${show(change.from)} was admitted, but ${who} allows only ${show(change.to)}`;
}
