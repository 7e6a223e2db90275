import { isObject, option, requireOptions } from "@crossfoot/core";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { commonOptionChecks, configurationSource } from "./configuration.js";
import { decide, openRequest } from "./decide.js";
import { authorityWarning } from "./demands.js";
import { issue } from "./issue.js";
import { receiptOf } from "./receipt.js";
import { takeRequest } from "./take-request.js";
import type { Verifier, VerifierOptions } from "./types.js";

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
