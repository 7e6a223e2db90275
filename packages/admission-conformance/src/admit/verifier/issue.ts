import { errorMessage, InputError, isInputError } from "@crossfoot/core";
import { shouldExecute } from "../../check/decision.js";
import type { AdmissionReceipt } from "../../check/schema/index.js";
import type { Configuration } from "./configuration.js";
import type { Decision } from "./decide.js";
import type { Admission } from "./types.js";

/** Signs and saves a receipt. If either fails, nobody holds an admission, so what the request used up is given back. */
export async function issue(
  receipt: AdmissionReceipt,
  { verdict, refund }: Decision,
  configuration: Configuration,
  save: (receipt: AdmissionReceipt, content: string) => unknown,
): Promise<Admission> {
  try {
    await save(receipt, await configuration.signReceipt(receipt));
  } catch (error) {
    const isSpent = refund
      ? await refund({ keepRequestId: false }).then(
          () => false,
          () => true,
        )
      : verdict.ok;
    if (!isSpent) throw error;
    const done = [`used up the request ${receipt.request.request_id}, which the store could not take back`];
    throw new InputError(errorMessage(error), {
      reason: isInputError(error) ? error.reason : "unusable-system",
      done,
      cause: error,
    });
  }
  const { outcome, reason_codes: reasonCodes, human_readable_summary: summary = "" } = receipt.decision;
  const admission: Admission = {
    outcome,
    shouldExecute: shouldExecute(receipt),
    reasonCodes: [...reasonCodes],
    summary,
    receipt,
  };
  if (verdict.ok && admission.shouldExecute) admission.effectiveRequest = verdict.request;
  if (!verdict.ok && verdict.cause !== undefined) admission.error = verdict.cause;
  return admission;
}
