// Decides one call, but for what needs the store: who it is from, whether its request is for these arguments, and the gates.
import { errorMessage } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import type { AdmissionReceipt, AdmissionRequest } from "../../check/schema/index.js";
import { malformed, refuse, type Refusal } from "../../wire/refusal.js";
import { checkKeyInForce } from "../../wire/trust.js";
import { type CallTerms, decide, type Decision, type DecisionContext } from "../decide.js";
import { checkClaimsPeriod } from "../gates/claims.js";
import { createExaminer, type EvidenceExaminer, examineAll, type SignedEvidence } from "../gates/evidence.js";
import { takeRequest } from "../gates/request.js";
import { checkConfiguration, type Configuration } from "../settings.js";
import { type VerifiedCaller, verifyCaller } from "./caller-proof.js";
import { type Envelope, takeEnvelope } from "./envelope.js";
import type { Answer } from "./holds.js";
import {
  applyRequest,
  bindRequest,
  buildOperation,
  buildRequest,
  DEFAULT_VALID_FOR_MS,
  fitCall,
  type Operation,
} from "./operation.js";
import type { Arguments, Tool } from "./tool.js";

/** A client that has no key. The guard makes its requests, and the policy is its only authority. */
export interface Client {
  actor: string;
  /** The actor by default. */
  principal?: string | undefined;
}

/** A call as a transport received it. */
export interface Call {
  tool: Tool;
  /** Gives a private copy of the real arguments, or throws to say why they are unusable. */
  readArguments: () => Arguments | Promise<Arguments>;
  envelope?: unknown;
  /** Whom to act for if there is no envelope. A transport that gives one can also put the policy's question to a person. */
  client?: Client | undefined;
  /** Of a client's call. Each runs at most once. Without it, the call gets a new one. */
  transactionId?: string | undefined;
  /** What a person said of a call that was held. */
  answer?: Answer | undefined;
  /** The transport's own reason to deny it, which gets a receipt like any other. */
  denial?: { reason: string; message: string; rule?: string | undefined } | undefined;
  /** It brings the input that an earlier round of the same transaction asked for. */
  isLaterRound?: boolean | undefined;
  /** Its receipts are kept in the store for some minutes, for `findReceipts`. */
  keepsReceipts?: boolean | undefined;
  signal?: { readonly aborted: boolean } | undefined;
}

/** A call whose request is for its real arguments, from whom it says. */
export interface BoundCall {
  request: AdmissionRequest;
  operation: Operation;
  /** Absent if the guard made the request. */
  envelope?: Envelope;
  caller?: VerifiedCaller | undefined;
}

export interface DecidedCall {
  /** Any JSON, if it was refused. */
  request: unknown;
  decision: Decision;
  bound?: BoundCall;
}

export type CallContext = Pick<DecisionContext, "now" | "hook" | "timeoutMs"> & {
  configuration: Configuration;
  require?: (DecisionContext["require"] & { signedRequest?: boolean | undefined }) | undefined;
};

export function isForClient({ client, envelope }: Call): boolean {
  return client !== undefined && envelope === undefined;
}

export async function readArguments(call: Call): Promise<{ value: Arguments } | Refusal> {
  try {
    return { value: await call.readArguments() };
  } catch (error) {
    return malformed(errorMessage(error));
  }
}

export async function decideCall(
  call: Call,
  args: { value: Arguments } | Refusal,
  context: CallContext,
): Promise<DecidedCall> {
  const { configuration, now } = context;
  const { tool, client, denial } = call;
  const bound =
    client && isForClient(call) ? makeRequest(call, client, args, context) : await openEnvelope(call, args, context);
  const deny = (verdict: Refusal): DecidedCall => ({ request: bound.request, decision: { verdict, evidence: [] } });
  const forbidden = denial && refuse(denial.reason, denial.message);
  if ("refusal" in bound) return deny(configuration.failure ?? forbidden ?? bound.refusal);
  const refusal = checkConfiguration(configuration, now) ?? forbidden;
  if (refusal) return deny(refusal);
  const { request, operation, envelope } = bound;
  const terms: CallTerms = {
    movesMoney: tool.amount !== "none",
    isForClient: !envelope,
    isRepeatable: envelope !== undefined || call.transactionId !== undefined,
    fit: (narrowing) => fitCall(operation, tool, narrowing),
    describe: (granted) => ({ tool: tool.name, arguments: applyRequest(operation, tool, request, granted).arguments }),
  };
  const { policy, policyRef } = configuration;
  const examineEvidence = examineEnvelope(bound, now, configuration);
  const { hook, timeoutMs, require } = context;
  const decision = await decide(request, {
    now,
    policy,
    policyRef,
    examineEvidence,
    hook,
    timeoutMs,
    require,
    call: terms,
  });
  return { request, bound, decision };
}

interface Unbound {
  request: unknown;
  refusal: Refusal;
}

function makeRequest(
  { tool, transactionId = crypto.randomUUID() }: Call,
  { actor, principal = actor }: Client,
  args: { value: Arguments } | Refusal,
  { configuration: { policy }, now }: CallContext,
): BoundCall | Unbound {
  const [audience = ""] = policy.rules.target_audiences;
  const parties = { actor, principal, runtime: policy.issuer.id };
  const leaveUnbound = (refusal: Refusal): Unbound => ({
    request: { ...parties, audience, transaction_id: transactionId, action: tool.action ?? tool.name },
    refusal,
  });
  if ("reason" in args) return leaveUnbound(args);
  try {
    const operation = buildOperation(tool, args.value, transactionId, audience);
    const expiresAt = new Date(epochMs(now) + DEFAULT_VALID_FOR_MS).toISOString();
    return { operation, request: buildRequest(operation, parties, now, expiresAt) };
  } catch (error) {
    return leaveUnbound(malformed(errorMessage(error)));
  }
}

/** The actor's signature comes first, so a stranger learns only that they are one, and nothing of the policy. */
async function openEnvelope(
  call: Call,
  args: { value: Arguments } | Refusal,
  { configuration, now, require: required }: CallContext,
): Promise<BoundCall | Unbound> {
  const envelope = takeEnvelope(call.envelope);
  if ("reason" in envelope) return { request: null, refusal: envelope };
  const taken = takeRequest(envelope.request);
  if (taken.refusal) return { request: taken.request, refusal: taken.refusal };
  const request = taken.request as AdmissionRequest;
  const isSigned = required?.signedRequest !== false || envelope.proof !== undefined;
  const caller = isSigned ? await verifyCaller(envelope, request, now, configuration, call.isLaterRound) : undefined;
  if (caller?.ok === false) return { request, refusal: caller };
  const operation = "reason" in args ? args : bindRequest(request, call.tool, args.value);
  return "reason" in operation ? { request, refusal: operation } : { request, operation, envelope, caller };
}

function examineEnvelope(
  { request, envelope }: BoundCall,
  now: string,
  configuration: Configuration,
): EvidenceExaminer {
  const source = (reference: AdmissionRequest["evidence_refs"][number]): Envelope["evidence"][number] | undefined =>
    envelope?.evidence[request.evidence_refs.indexOf(reference)];
  return createExaminer(request, now, source, configuration);
}

/** The signatures that an admitted call rests on. */
export interface VerifiedSignatures {
  signed: readonly SignedEvidence[];
  caller: VerifiedCaller | undefined;
}

/** Verifies every signature of an admitted call again, under settings that have changed since. */
export async function verifyAgain(
  bound: BoundCall,
  now: string,
  current: Configuration,
): Promise<VerifiedSignatures | Refusal> {
  const { request, envelope } = bound;
  const caller = envelope && bound.caller && (await verifyCaller(envelope, request, now, current, true));
  if (caller?.ok === false) return caller;
  const { signed, refusal } = await examineAll(request, [], examineEnvelope(bound, now, current));
  return refusal ?? { signed, caller };
}

/** What may have changed or ended between a call's admission and its start. */
export function checkBeforeStart(
  receipt: AdmissionReceipt,
  { signed, caller }: VerifiedSignatures,
  current: Configuration,
  { now, startBy = receipt.expires_at }: { now: string; startBy?: string | undefined },
): Refusal | undefined {
  if (current.failure || current.policyDigest !== receipt.policy.policy_snapshot?.digest.value) {
    return refuse("DISPATCH_CONFIGURATION_CHANGED", "the policy changed after the call was admitted");
  }
  if (compareInstants(now, receipt.issued_at) < 0) {
    return refuse("DISPATCH_CLOCK_ROLLBACK", "the clock went back after the admission");
  }
  if (compareInstants(now, receipt.expires_at) > 0 || compareInstants(now, startBy) > 0) {
    return refuse("DISPATCH_OUTSIDE_WINDOW", "the admission expired before the call could start");
  }
  return (
    checkConfiguration(current, now) ??
    [...signed, caller]
      .map((one) => one?.anchor && checkKeyInForce(one.anchor, { signedAt: now, now }))
      .find(Boolean) ??
    signed.map(({ claims }) => checkClaimsPeriod(claims, current.policy.rules, now)).find(Boolean)
  );
}
