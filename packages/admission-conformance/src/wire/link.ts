import { type Finding, findingOf } from "@crossfoot/core";
import { conductRefusals } from "./conduct.js";
import { shouldExecute } from "../check/decision.js";
import { executionRefusals } from "./execution.js";
import { linkedReasonCodes } from "./linkage.js";
import { postExecutionReceiptKind } from "../check/kinds/messages.js";
import { brokenLink } from "../check/rules/link.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../check/schema/index.js";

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
