import { errorMessage, InputError, isInputError, isObject, option, requireOptions } from "@crossfoot/core";
import { shouldExecute } from "../check/decision.js";
import type { AdmissionReceipt, AdmissionRequest } from "../check/schema/index.js";
import { takeRequest } from "./copy.js";
import { decide, type Decision, openRequest } from "./decide.js";
import { authorityWarning } from "./gates/policy.js";
import { receiptOf } from "./receipts.js";
import { commonOptionChecks, type Configuration, configurationSource } from "./settings.js";
import type { Admission, Verifier, VerifierOptions } from "./types.js";

/**
 * A verifier that admits requests under one policy and one trust bundle.
 *
 * @throws InputError if the policy, the trust bundle or the signing key is unusable.
 * @example
 * const verifier = await createVerifier({
 *   policy,
 *   trustBundle,
 *   signingKey,
 *   publicKey: (anchor) => publicJwks[anchor.public_key_ref],
 *   evidence: (reference) => received.get(reference.uri),
 *   replayStore: memoryReplayStore(),
 * });
 * const { shouldExecute, effectiveRequest, receipt } = await verifier.admit(request);
 */
export async function createVerifier(options: VerifierOptions): Promise<Verifier> {
  requireOptions("createVerifier", options, {
    ...commonOptionChecks,
    evidence: option.required(option.callable),
    replayStore: option.required(
      option.is("a store with a claim method", (store) => isObject(store) && typeof store.claim === "function"),
    ),
    saveReceipt: option.callable,
  });
  const { evidence: source, replayStore: store, hook, timeoutMs, saveReceipt, now: clock = Date.now } = options;
  const inForce = await configurationSource(options, authorityWarning);
  const save = (receipt: AdmissionReceipt): unknown => saveReceipt?.(receipt);

  return {
    async admit(given) {
      const { request, refusal } = takeRequest(given);
      const configuration = await inForce();
      const now = new Date(clock()).toISOString();
      const asked = request as AdmissionRequest;
      const opened = refusal ?? (await openRequest(asked, now, { configuration, source }));
      const decision = await decide(asked, opened, now, { configuration, store, hook, timeoutMs });
      return issue(receiptOf(request, decision, now, configuration), decision, configuration, save);
    },
  };
}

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
