import { errorMessage, InputError, isInputError, option, type OptionsOf, requireOptions } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { shouldExecute } from "../check/decision.js";
import type { AdmissionReceipt, AdmissionRequest } from "../check/schema/index.js";
import { charge, listTakenKeys, listUsage, refuseForStore, release, type Taken } from "./charge.js";
import { type Basis, decide, type Decision, DEFAULT_TIMEOUT_MS } from "./decide.js";
import { createExaminer, type EvidenceSource } from "./gates/evidence.js";
import { takeRequest } from "./gates/request.js";
import { draftAdmissionReceipt, signReceipt } from "./receipts.js";
import { checkConfiguration, COMMON_OPTIONS, type Configuration, LiveSettings, storeOption } from "./settings.js";
import { CommitQueue } from "./store/commit-queue.js";
import { GRACE_MS, USED } from "./store/store.js";

const VERIFIER_OPTIONS = {
  ...COMMON_OPTIONS,
  evidence: option.required(option.typed<EvidenceSource>(option.callable)),
  replayStore: storeOption,
  /** Called with each receipt before `admit` returns. If it throws, so does `admit`, and the request is not used up. */
  saveReceipt: option.typed<(receipt: AdmissionReceipt) => void | Promise<void>>(option.callable),
  /** With `authority: false`, a request needs no evidence of authority from someone other than its actor. */
  require: option.typed<{ authority?: boolean | undefined }>(option.object),
};
export type VerifierOptions = OptionsOf<typeof VERIFIER_OPTIONS>;

export interface Admission {
  outcome: AdmissionReceipt["decision"]["outcome"];
  /** False for a denial, and for an attenuation that needs a new permit. */
  shouldExecute: boolean;
  reasonCodes: string[];
  /** Why, for people. */
  summary: string;
  /** What may be executed: the request, narrowed if need be. Present only if `shouldExecute`. */
  effectiveRequest?: AdmissionRequest;
  /** Signed, whatever the outcome. */
  receipt: AdmissionReceipt;
  /** What a source, the store or the hook threw, if that caused a denial. Log it: the receipt does not repeat it. */
  error?: unknown;
}

export interface Verifier {
  /**
   * Takes a request, parsed, as JSON text or as its bytes. Bad input and a failing source, store or hook give a denial.
   * It rejects only if the receipt cannot be signed or saved.
   */
  admit(request: unknown): Promise<Admission>;
}

/** A verdict with its signed receipt, and what that took from the store. */
interface Issued {
  verdict: Decision["verdict"];
  receipt: AdmissionReceipt;
  taken?: Taken;
}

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
  requireOptions("createVerifier", options, VERIFIER_OPTIONS);
  requireOptions("createVerifier's require", options.require, { authority: option.flag });
  const { evidence: source, hook, timeoutMs = DEFAULT_TIMEOUT_MS, saveReceipt, now: clock = Date.now } = options;
  const settings = await LiveSettings.open(options);
  const queue = new CommitQueue(options.replayStore, timeoutMs, clock);

  async function decideAndSign(given: unknown): Promise<Issued> {
    const { request, refusal } = takeRequest(given);
    const configuration = await settings.current();
    const now = new Date(clock()).toISOString();
    const asked = request as AdmissionRequest;
    const unfit = refusal ?? checkConfiguration(configuration, now);
    const examineEvidence = createExaminer(asked, now, source, configuration);
    const { policy, policyRef } = configuration;
    const context = { policy, policyRef, now, examineEvidence, hook, timeoutMs, require: options.require };
    const decision = unfit ? { verdict: unfit, evidence: [] } : await decide(asked, context);
    if (decision.basis) {
      try {
        return await chargeAndSign(decision, decision.basis, configuration);
      } catch (cause) {
        decision.verdict = refuseForStore(cause);
      }
    }
    const { receipt } = await signReceipt(
      draftAdmissionReceipt(request, decision, now, configuration),
      configuration.key,
    );
    return { verdict: decision.verdict, receipt };
  }

  async function chargeAndSign(decision: Decision, basis: Basis, configuration: Configuration): Promise<Issued> {
    const usage = listUsage(basis);
    let attempt: Issued | undefined;
    try {
      return await queue.run({
        keys: usage.keys,
        durable: true,
        run(transaction) {
          const { verdict, charges, taken } = charge(decision.verdict, usage, transaction);
          const outcome = { verdict, evidence: decision.evidence, basis, charges };
          const receipt = draftAdmissionReceipt(basis.request, outcome, basis.now, configuration);
          transaction.issue(receipt, configuration.key, "caller");
          transaction.set(toMarker(receipt), USED, epochMs(basis.now) + GRACE_MS);
          return (attempt = { verdict, receipt, taken });
        },
      });
    } catch (cause) {
      if (attempt) await takeBack(attempt).catch(() => undefined);
      throw cause;
    }
  }

  /** The marker tells whether the charge was stored, which a lost answer leaves open. */
  async function takeBack({ receipt, taken }: Issued): Promise<void> {
    if (!taken) return;
    const marker = toMarker(receipt);
    await queue.insist({
      keys: [marker, ...listTakenKeys(taken)],
      durable: true,
      run(transaction) {
        if (transaction.get(marker) === undefined) return;
        release(taken, transaction, { freesRequestId: true });
        transaction.set(marker, undefined, 0);
      },
    });
  }

  return {
    async admit(given) {
      const issued = await decideAndSign(given);
      try {
        await saveReceipt?.(issued.receipt);
      } catch (error) {
        // Nobody holds the admission, so what it used up is given back.
        await takeBack(issued).catch(() => {
          const done = [
            `used up the request ${issued.receipt.request.request_id}, which the store could not take back`,
          ];
          const reason = isInputError(error) ? error.reason : "unusable-system";
          throw new InputError(errorMessage(error), { reason, done, cause: error });
        });
        throw error;
      }
      return toAdmission(issued);
    },
  };
}

function toMarker({ receipt_id }: AdmissionReceipt): string {
  return JSON.stringify(["admission", receipt_id]);
}

function toAdmission({ verdict, receipt }: Issued): Admission {
  const { outcome, reason_codes: codes, human_readable_summary: summary = "" } = receipt.decision;
  const admission: Admission = {
    outcome,
    shouldExecute: shouldExecute(receipt),
    reasonCodes: [...codes],
    summary,
    receipt,
  };
  if (verdict.ok && admission.shouldExecute) admission.effectiveRequest = verdict.request;
  if (!verdict.ok && verdict.cause !== undefined) admission.error = verdict.cause;
  return admission;
}
