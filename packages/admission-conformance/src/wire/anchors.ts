import { type JsonObject, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { type Refusal, refuse } from "./refusal.js";
import { inactiveRefusal } from "./trust.js";
import { dig, isBlank } from "../check/values.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { TrustAnchor } from "../admit/verifier/types.js";
import { unreadKey } from "./unread.js";

/** When a signature was made, and when it is looked at. A key that has since expired still counts; a revoked one does not. */
export interface Times {
  signedAt: string;
  now: string;
}

/** Whether the key has been withdrawn, or is outside its period. */
export function standingRefusal(anchor: TrustAnchor, times: Times): Refusal | undefined {
  const hasPeriod = anchor.not_before !== undefined || anchor.not_after !== undefined;
  return inactiveRefusal(anchor, "", hasPeriod ? times.signedAt : undefined) ?? endRefusal(anchor, times);
}

/** What an anchor says against its key, in fields that VATE's own look-up does not read. */
export function restrictionRefusal(anchor: TrustAnchor, times: Times): Refusal | undefined {
  return barRefusal(anchor) ?? endRefusal(anchor, times);
}

/** What keeps a key from signing at any time. */
export function barRefusal(anchor: TrustAnchor): Refusal | undefined {
  const barred = (why: string): Refusal =>
    refuse("ISSUER_NOT_AUTHORIZED", {
      pointer: "",
      message: `the trust bundle's entry for the key ${show(anchor.kid)} ${why}`,
    });
  const unread = unreadKey(anchor, dig(trustBundleKind.schema, "properties", "issuers", "items"), ["use"]);
  if (unread !== undefined) return barred(`has ${show(unread)}, which this verifier cannot enforce`);
  if (!isBlank(anchor.constraints)) return barred("has constraints, which this verifier cannot enforce");
  const { use = "sig" } = anchor as JsonObject;
  if (use !== "sig" || anchor.usages?.some((usage) => /^(verify|sig)/.test(usage)) === false) {
    return barred("does not allow it to be used for signatures");
  }
  return undefined;
}

function endRefusal(
  { revoked_at: revoked, expires_at: end }: TrustAnchor,
  { signedAt, now }: Times,
): Refusal | undefined {
  // Whoever stole a key can put any date on what they sign, so the date does not save it.
  if (revoked !== undefined && [now, signedAt].some((time) => compareInstants(revoked, time) <= 0)) {
    return refuse("TRUST_ANCHOR_REVOKED", { pointer: "", message: `the trust anchor was revoked at ${show(revoked)}` });
  }
  if (end === undefined || compareInstants(signedAt, end) <= 0) return undefined;
  const message = `the trust anchor is valid until ${show(end)}, not at ${show(signedAt)}`;
  return refuse("TRUST_ANCHOR_EXPIRED", { pointer: "", message });
}
