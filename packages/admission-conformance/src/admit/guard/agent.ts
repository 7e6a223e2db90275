// The agent's side of guarded calls: it signs them, and gets their receipts.
import { InputError, isObject, option, optionError, type OptionsOf, requireOptions } from "@crossfoot/core";
import { decodeLoosely } from "@crossfoot/core/text";
import { digestOf, digestOfBytes } from "../../check/canonical/digest.js";
import { evidenceClaimsKind, requireReliable } from "../../check/enforceable.js";
import type { EvidenceClaims } from "../../check/schema/index.js";
import { dig } from "../../check/values.js";
import { isProofPackage, readJson } from "../../wire/content.js";
import { createJwsSigner, toSigner } from "../../wire/keys.js";
import { CALLER_TYP, type Evidence } from "../../wire/signatures.js";
import type { EvidenceReference } from "../gates/evidence.js";
import { AUTHORITY_TYPES } from "../gates/policy.js";
import { clockOption } from "../settings.js";
import { signCaller } from "./caller-proof.js";
import {
  type Envelope,
  ENVELOPE_META,
  localReceipts,
  RECEIPT_HEADER,
  type Receipts,
  RECEIPTS_META,
  toEnvelopeHeaders,
} from "./envelope.js";
import { buildOperation, buildRequest, DEFAULT_VALID_FOR_MS } from "./operation.js";
import { decodeArguments, encodeArguments, parseRoute } from "./route.js";
import { type Arguments, checkTool, copyArguments, type Tool } from "./tool.js";

const evidenceOption = option.listOf(option.typed<Evidence>(option.object));

const AGENT_OPTIONS = {
  /** The actor's private JWK, or a `Signer`. The guard's bundle must trust it for `admission_request`. */
  signingKey: option.required(option.any),
  /** Signed evidence to send with every call. The actor, principal, runtime and audience are taken from it. */
  evidence: option.required(evidenceOption),
  /** How long a call has to finish; an hour by default. It must start within the policy's `request_freshness_seconds`. */
  validForMs: option.timeout,
  now: clockOption,
};
export type AgentOptions = OptionsOf<typeof AGENT_OPTIONS>;

const CALL_OPTIONS = {
  /** A guard runs each transaction at most once, so give the same id when you retry. A new one by default. */
  transactionId: option.text,
  /** More evidence for this call, such as an approval or a fresh status. */
  evidence: evidenceOption,
};
export type CallOptions = OptionsOf<typeof CALL_OPTIONS>;

export interface Agent {
  /** The envelope for exactly these arguments, for a transport of your own. */
  sign(tool: Tool, args: Arguments, options?: CallOptions): Promise<Envelope>;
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
  requireOptions("createAgent", options, AGENT_OPTIONS);
  const { validForMs = DEFAULT_VALID_FOR_MS, now: clock = Date.now } = options;
  const make = createJwsSigner(await toSigner(options.signingKey), CALLER_TYP);
  const alwaysCited = options.evidence.map(citeEvidence);

  async function signCall(tool: Tool, args: Arguments, given: CallOptions = {}): Promise<Envelope> {
    requireOptions("a guarded call", given, CALL_OPTIONS);
    const cited = [...alwaysCited, ...(given.evidence ?? []).map(citeEvidence)];
    const grant = cited.find(({ claims }) => AUTHORITY_TYPES.includes(claims.evidence_type)) ?? cited[0];
    if (!grant) throw optionError("a guarded call needs at least one piece of evidence");
    const { audience, subject } = grant.claims;
    const named = (role: "principal" | "runtime"): string =>
      cited.map(({ claims }) => claims.subject[role]).find(Boolean) ?? subject.actor;
    const operation = buildOperation(tool, args, given.transactionId ?? crypto.randomUUID(), audience);
    const parties = { actor: subject.actor, principal: named("principal"), runtime: named("runtime") };
    const [start, end] = [new Date(Math.floor(clock() / 1000) * 1000), new Date(clock() + validForMs)];
    const request = buildRequest(operation, parties, start.toISOString(), end.toISOString());
    request.evidence_refs = cited.map(({ reference }) => reference);
    const text = JSON.stringify(request);
    return {
      request: text,
      proof: await signCaller(request, text, grant.reference.digest.value, make),
      evidence: cited.map(({ sent }) => ({ ...sent })),
    };
  }

  return {
    sign: async (tool, args, callOptions) => signCall(checkTool(tool), copyArguments(args), callOptions),
    async mcp(tool, given, callOptions) {
      checkTool(tool);
      const args = copyArguments(given);
      return {
        name: tool.name,
        arguments: args,
        _meta: { [ENVELOPE_META]: await signCall(tool, await applySchema(tool, args), callOptions) },
      };
    },
    async http(origin, tool, given, callOptions) {
      checkTool(tool);
      const route = parseRoute(tool);
      const carried = encodeArguments(route, copyArguments(given), origin);
      // Signed as the guard will read them: a number in the path arrives as a string.
      const envelope = await signCall(tool, decodeArguments(route, carried), callOptions);
      const headers = {
        ...toEnvelopeHeaders(envelope),
        ...(carried.body && { "content-type": "application/json" }),
      };
      return new Request(carried.url, { method: route.method, headers, body: carried.body ?? null });
    },
  };
}

/**
 * The receipts of a guard's answer. Their signatures are not checked here. An MCP result holds them. An HTTP response
 * only names them, so they are fetched with `send` from where it came: read its body first, and ask within five minutes.
 */
export function receiptsOf(answer: Response, send?: typeof fetch): Promise<Receipts | undefined>;
export function receiptsOf(answer: object): Receipts | undefined;
export function receiptsOf(answer: object, send = fetch): Receipts | undefined | Promise<Receipts | undefined> {
  const isResponse = typeof (answer as Partial<Response>).headers?.get === "function";
  return isResponse ? fetchReceipts(answer as Response, send) : asReceipts(dig(answer, "_meta", RECEIPTS_META));
}

async function fetchReceipts(answer: Response, send: typeof fetch): Promise<Receipts | undefined> {
  const [id, method] = answer.headers.get(RECEIPT_HEADER)?.split(" ") ?? [];
  if (id === undefined || method === undefined) return undefined;
  const response = await (localReceipts.get(answer)?.() ??
    send(answer.url, { method, headers: { [RECEIPT_HEADER]: id } }));
  const text = await response.text();
  if (response.status === 404) return undefined;
  if (response.ok) return asReceipts(JSON.parse(text));
  throw new InputError(`the guard answered ${response.status} when asked for receipts`, { reason: "unreachable" });
}

function asReceipts(found: unknown): Receipts | undefined {
  return isObject(dig(found, "admission")) ? (found as Receipts) : undefined;
}

/** An MCP server's SDK applies the schema before the guard sees the arguments, so that is what must be signed. */
async function applySchema({ name, inputSchema: schema }: Tool, args: Arguments): Promise<Arguments> {
  type Validate = (value: unknown) => Promise<{ value?: unknown; issues?: readonly { message: string }[] }>;
  const standard = (schema as { "~standard"?: { validate: Validate } } | undefined)?.["~standard"];
  if (!standard) return fillDefaults(schema, args) as Arguments;
  const { value, issues } = await standard.validate(args);
  if (issues) throw new InputError(`the arguments do not fit the schema of ${name}: ${issues[0]?.message ?? ""}`);
  return copyArguments(value);
}

/** The `default`s of a JSON Schema's properties and items. */
function fillDefaults(schema: unknown, value: unknown): unknown {
  if (!isObject(schema)) return value;
  if (value === undefined) return schema.default;
  if (Array.isArray(value)) return value.map((item) => fillDefaults(schema.items, item));
  if (!isObject(value) || !isObject(schema.properties)) return value;
  const filled = Object.entries(schema.properties).map(
    ([key, one]) => [key, fillDefaults(one, dig(value, key))] as const,
  );
  return { ...value, ...Object.fromEntries(filled.filter(([, member]) => member !== undefined)) };
}

function citeEvidence({ content, proof }: Evidence): Citation {
  const read = readJson(content);
  if (!read.ok) throw new InputError(`a piece of evidence cannot be read: ${read.message}`);
  requireReliable(evidenceClaimsKind, read.value);
  const claims = read.value as EvidenceClaims;
  const digest = isProofPackage(proof) ? digestOf(claims) : digestOfBytes(content);
  const text = typeof content === "string" ? content : decodeLoosely(content);
  const reference = {
    type: claims.evidence_type,
    uri: `inline:${claims.evidence_type}/${digest.value.slice(0, 12)}`,
    media_type: "application/json",
    digest,
  };
  return { sent: { content: text, proof }, claims, reference };
}
