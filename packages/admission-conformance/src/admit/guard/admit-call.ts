import { errorMessage, type JsonObject } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { CANONICALIZATION } from "../../wire/binding/profile.js";
import { malformed, type Refusal } from "../../wire/refusal.js";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import type { Configuration } from "../settings.js";
import { type CallTerms, decide, type Decision, type Grounds, openRequest, refused } from "../decide.js";
import { receiptOf } from "../receipts.js";
import { takeRequest } from "../copy.js";
import type { EvidenceSource } from "../types.js";
import { verifyCaller } from "./caller-proof.js";
import { narrowerOf } from "./effective.js";
import { takeEnvelope } from "./envelope.js";
import { bind, OPERATION_PROFILE } from "./operation.js";
import { defaultsRefusal } from "./safe-defaults.js";
import type { Arguments, Envelope, GuardOptions, Tool } from "./types.js";

/** A call as a transport received it. */
export interface Call {
  tool: Tool;
  envelope: unknown;
  /** Gives a private copy of the real arguments, or throws to say why they are unusable. */
  readArguments: () => Arguments | Promise<Arguments>;
}

/** What is kept of an admitted call, to check it again and to run it. */
export interface Ticket {
  envelope: Envelope;
  request: AdmissionRequest;
  grounds: Grounds;
  arguments: Arguments;
  effect: JsonObject;
  binding: NonNullable<AdmissionReceipt["request"]["action_binding"]>;
}

export function evidenceIn({ evidence }: Envelope, request: AdmissionRequest): EvidenceSource {
  return (reference) => evidence[request.evidence_refs.indexOf(reference)];
}

/** Decides a call: who signed it, whether the request is for these arguments, and then all that a verifier asks. */
export async function admitCall(
  { tool, envelope: sent }: Call,
  args: { value: Arguments } | Refusal,
  now: string,
  configuration: Configuration,
  { store, hook, timeoutMs, require: required = {} }: GuardOptions,
): Promise<{ receipt: AdmissionReceipt; decision: Decision; ticket?: Ticket }> {
  const deny = (request: unknown, decision: Decision): { receipt: AdmissionReceipt; decision: Decision } => ({
    receipt: receiptOf(request, decision, now, configuration),
    decision,
  });
  const envelope = takeEnvelope(sent);
  if ("reason" in envelope) return deny(null, refused(envelope));
  const taken = takeRequest(envelope.request);
  if (taken.refusal) return deny(taken.request, refused(taken.refusal));
  const request = taken.request as AdmissionRequest;

  const isSigned = required.signedRequest !== false || envelope.proof !== undefined;
  // Not awaited yet: another thread verifies the caller while the arguments and the evidence are read.
  const verifying = isSigned ? verifyCaller(envelope, request, now, configuration) : Promise.resolve(undefined);
  const callerRefusal = verifying.then((caller) =>
    caller?.ok === false ? (configuration.failure ?? caller) : undefined,
  );
  const [source, movesMoney] = [evidenceIn(envelope, request), tool.amount !== "none"];
  const opened = await openRequest(request, now, { configuration, source }, movesMoney);
  const original = "reason" in args ? args : bind(request, tool, args.value);
  if ("reason" in original) return deny(request, refused((await callerRefusal) ?? original));

  const under = narrowerOf(original, request, tool);
  const terms: CallTerms = {
    movesMoney,
    callerRefusal,
    evidenceRefusal: (signed, demands) => defaultsRefusal(request, signed, demands, required),
    callUnder(granted) {
      const effective = under(granted);
      return "reason" in effective ? effective : effective.operation.payload;
    },
  };
  const decision = await decide(request, opened, now, { configuration, store, hook, timeoutMs, call: terms });
  const caller = await verifying;
  // A stranger learns only that they are one, and nothing of the policy.
  if (caller?.ok === false) return deny(request, refused(configuration.failure ?? caller));
  const { verdict, grounds } = decision;
  if (!verdict.ok || !grounds) return deny(request, decision);
  const effective = under(verdict.request);
  if ("reason" in effective) return deny(request, { ...decision, verdict: effective });
  if (caller && compareInstants(caller.expiresAt, verdict.expiresAt) < 0) verdict.expiresAt = caller.expiresAt;

  // The receipt's hashes are those of the operation, before and after narrowing, as VATE's request binding has them.
  const { operation, digest, effect } = effective;
  const hashes = { original_request_hash: request.input_hash, effective_request_hash: `sha-256:${digest.value}` };
  const receipt = receiptOf(request, decision, now, configuration, hashes);
  const binding: Ticket["binding"] = {
    type: "profile_defined_digest",
    preimage_profile: OPERATION_PROFILE,
    canonicalization: CANONICALIZATION,
    digest,
  };
  receipt.request.action_binding = binding;
  const anchors = caller ? [...grounds.anchors, caller.anchor] : grounds.anchors;
  const ticket = {
    envelope,
    request,
    grounds: { signed: grounds.signed, anchors },
    arguments: operation.payload.arguments,
    effect,
    binding,
  };
  return { receipt, decision, ticket };
}

export async function argumentsOf({ readArguments }: Call): Promise<{ value: Arguments } | Refusal> {
  try {
    return { value: await readArguments() };
  } catch (error) {
    return malformed({ pointer: "", message: errorMessage(error) });
  }
}
