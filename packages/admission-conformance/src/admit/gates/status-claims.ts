import type { Effect } from "../../check/enforceable.js";
import type { EvidenceClaims } from "../../check/schema/index.js";
import { malformed, refuse, type Refusal } from "../../wire/refusal.js";
import { statusRefusal } from "./request.js";
import { isBlank } from "../../check/values.js";

interface Status {
  /** `permit`, `passport` or `runtime` for one of `entries`, and undefined for the evidence's own status. */
  of: string | undefined;
  state: string | undefined;
  effect: Effect | undefined;
}

/** Refuses evidence that reports something withdrawn, or narrowed in a way that cannot be applied. */
export function claimedStatusRefusal(claims: EvidenceClaims): Refusal | undefined {
  if (claims.revoked) return statusRefusal("revoked", "/revoked");
  const statuses = statusesOf(claims);
  for (const status of statuses) {
    const refusal = statusRefusal(status.state, "/status") ?? effectRefusal(status);
    if (refusal) return status.of ? { ...refusal, message: `its ${status.of} entry: ${refusal.message}` } : refusal;
  }
  return undefined;
}

function statusesOf({ status, effect, entries = {} }: EvidenceClaims): Status[] {
  const listed = Object.entries(entries).map(([of, entry]) => ({ of, state: entry.state, effect: entry.effect }));
  return [{ of: undefined, state: status, effect }, ...listed];
}

function effectRefusal({ of, state, effect }: Status): Refusal | undefined {
  const fault = (message: string): Refusal => malformed({ pointer: "/effect", message });
  if (state !== "attenuated") return effect && fault('it has an effect, but its status is not "attenuated"');
  if (!effect || (isBlank(effect.constraints) && !effect.require_new_permit)) {
    return fault('its status is "attenuated", but it has no effect that says how');
  }
  if (of === undefined || of === "permit") return undefined;
  return refuse("STATUS_REVOKED", {
    pointer: "/entries",
    message: "it is attenuated, and only a permit can be narrowed",
  });
}
