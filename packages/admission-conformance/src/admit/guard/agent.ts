import { InputError, isObject, option, requireOptions } from "@crossfoot/core";
import { digestOf, digestOfBytes, profileHashOf } from "../../check/canonical/digest.js";
import { PROFILE } from "../../check/profile.js";
import { dig } from "../../check/values.js";
import type { AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { isProofPackage, readJson } from "../../wire/content.js";
import { AUTHORITY_TYPES } from "../gates/policy.js";
import { evidenceClaimsKind, requireReliable } from "../../check/enforceable.js";
import { CALLER_TYP } from "../../wire/signatures.js";
import { jwsMaker, signerOf } from "../../wire/keys.js";
import type { Evidence, EvidenceReference } from "../types.js";
import { signCaller } from "./caller-proof.js";
import { ENVELOPE_HEADER, ENVELOPE_META, fromHeader, RECEIPTS_HEADER, RECEIPTS_META, toHeader } from "./envelope.js";
import { operationOf } from "./operation.js";
import { argumentsIn, carry, routeOf } from "./route.js";
import { copyArguments, requireTool } from "./tool.js";
import type { Arguments, Envelope, Receipts, Tool } from "./types.js";

export interface AgentOptions {
  /** The actor's private JWK, or a `Signer`. The guard's bundle must trust it for `admission_request`. */
  signingKey: unknown;
  /** Signed evidence to send with every call. The actor, principal, runtime and audience are taken from it. */
  evidence: readonly Evidence[];
  /** How long a call has to start and finish; 5 minutes by default. */
  validForMs?: number | undefined;
  /** Milliseconds since the epoch; `Date.now` by default. */
  now?: () => number;
}

export interface CallOptions {
  /** A guard runs each transaction at most once, so give the same id when you retry. A new one by default. */
  transactionId?: string | undefined;
  /** More evidence for this call, such as an approval or a fresh status. */
  evidence?: readonly Evidence[] | undefined;
}

export interface Agent {
  /** What to pass to the MCP client's `callTool`. */
  mcp(
    tool: Tool,
    args: Arguments,
    options?: CallOptions,
  ): Promise<{ name: string; arguments: Arguments; _meta: Record<string, Envelope> }>;
  /** What to pass to `fetch`. `origin` is the server, such as `https://shop.example`. */
  http(origin: string | URL, tool: Tool, args: Arguments, options?: CallOptions): Promise<Request>;
}

interface Citation {
  sent: Envelope["evidence"][number];
  claims: EvidenceClaims;
  reference: EvidenceReference;
}

/**
 * Builds and signs the agent's side of guarded calls. It sends nothing itself.
 *
 * @example
 * const agent = await createAgent({ signingKey, evidence: [authority] });
 * const result = await client.callTool(await agent.mcp(refundTool, { order: "A-1", amount: "12.50" }));
 */
export async function createAgent(options: AgentOptions): Promise<Agent> {
  const pieces = option.listOf(option.object);
  const required = { signingKey: option.required(option.any), evidence: option.required(pieces) };
  requireOptions("createAgent", options, { ...required, validForMs: option.timeout, now: option.callable });
  const { validForMs = 5 * 60_000, now: clock = Date.now } = options;
  const make = jwsMaker(await signerOf(options.signingKey), CALLER_TYP);
  const standing = options.evidence.map(citationOf);

  async function envelopeOf(tool: Tool, args: Arguments, given: CallOptions = {}): Promise<Envelope> {
    requireOptions("a guarded call", given, { transactionId: option.text, evidence: pieces });
    const cited = [...standing, ...(given.evidence ?? []).map(citationOf)];
    const grant = cited.find(({ claims }) => AUTHORITY_TYPES.includes(claims.evidence_type)) ?? cited[0];
    if (!grant)
      throw new InputError("a guarded call needs at least one piece of evidence", { reason: "invalid-option" });
    const { audience, subject } = grant.claims;
    const named = (role: "principal" | "runtime"): string =>
      cited.map(({ claims }) => claims.subject[role]).find(Boolean) ?? subject.actor;
    const operation = operationOf(tool, args, given.transactionId ?? crypto.randomUUID(), audience);
    const { operation_id: transaction_id, action, target, constraints } = operation;
    const start = Math.floor(clock() / 1000) * 1000;
    const request: AdmissionRequest = {
      ...{ version: "vate-0.3", profile: PROFILE, request_id: crypto.randomUUID(), transaction_id },
      ...{ issued_at: new Date(start).toISOString(), expires_at: new Date(clock() + validForMs).toISOString() },
      ...{ actor: subject.actor, principal: named("principal"), runtime: named("runtime"), audience },
      ...{ action, target, constraints, input_hash: profileHashOf(operation) },
      evidence_refs: cited.map(({ reference }) => reference),
    };
    const text = JSON.stringify(request);
    return {
      request: text,
      proof: await signCaller(request, text, grant.reference.digest.value, make),
      evidence: cited.map(({ sent }) => ({ ...sent })),
    };
  }

  return {
    async mcp(tool, given, callOptions) {
      requireTool(tool);
      const args = copyArguments(given);
      return {
        name: tool.name,
        arguments: args,
        _meta: { [ENVELOPE_META]: await envelopeOf(tool, args, callOptions) },
      };
    },
    async http(origin, tool, given, callOptions) {
      requireTool(tool);
      const route = routeOf(tool);
      const carried = carry(route, copyArguments(given), origin);
      // Signed as the guard will read them: a number in the path arrives as a string.
      const envelope = await envelopeOf(tool, argumentsIn(route, carried), callOptions);
      const headers = {
        [ENVELOPE_HEADER]: toHeader(envelope),
        ...(carried.body && { "content-type": "application/json" }),
      };
      return new Request(carried.url, { method: route.method, headers, body: carried.body ?? null });
    },
  };
}

/** The receipts in a guard's answer: an MCP tool's result or an HTTP response. Their signatures are not checked here. */
export function receiptsOf(answer: object): Receipts | undefined {
  const { headers } = answer as Partial<Response>;
  const found =
    typeof headers?.get === "function" ? fromHeader(headers.get(RECEIPTS_HEADER)) : dig(answer, "_meta", RECEIPTS_META);
  return isObject(dig(found, "admission")) ? (found as Receipts) : undefined;
}

function citationOf({ content, proof }: Evidence): Citation {
  const read = readJson(content);
  if (!read.ok) throw new InputError(`a piece of evidence cannot be read: ${read.message}`);
  requireReliable(evidenceClaimsKind, read.value);
  const claims = read.value as EvidenceClaims;
  const digest = isProofPackage(proof) ? digestOf(claims) : digestOfBytes(content);
  const text = typeof content === "string" ? content : new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);
  const reference = {
    type: claims.evidence_type,
    uri: `inline:${claims.evidence_type}/${digest.value.slice(0, 12)}`,
    media_type: "application/json",
    digest,
  };
  return { sent: { content: text, proof }, claims, reference };
}
