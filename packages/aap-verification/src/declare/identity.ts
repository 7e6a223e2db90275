import { option, requireOptions, usable } from "@crossfoot/core";
import { identityKind } from "../kinds/identity.js";
import { present } from "../ledger/records.js";
import { timeText, wholeMs } from "../ledger/time.js";
import type { Identity } from "../schema/index.js";

export type IdentityDraft = Omit<Identity, "created_at"> & { created_at?: string };

/**
 * An identity record, created at `now` unless the draft says when. Throws an `InputError` if it is not valid.
 *
 * @example
 * identify({ agent_id: "frost-watch", version: "1.0.0", capabilities: ["signal_generation"], model_reference: { model_id: "gbm" } });
 */
export function identify(draft: IdentityDraft, options: { now?: Date | number } = {}): Identity {
  requireOptions("identify", options, { now: option.time });
  const now = wholeMs(options.now);
  return usable(identityKind, { ...present(draft), created_at: draft.created_at ?? timeText(now) }, { now });
}
