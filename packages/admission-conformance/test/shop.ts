import * as guards from "../src/admit/guard/index.js";
import { auditReceipts } from "../src/results/index.js";
import type { TrustBundle } from "../src/index.js";
import * as vate from "../src/admit/index.js";

export const AUDIENCE = "https://shop.example/agents";
export const START = Date.parse("2026-07-01T09:00:00Z");
export const usd = (value: string) => ({ currency: "USD", value });

const ROLES = {
  shop: ["admission_receipt", "post_execution_receipt"],
  agent: ["admission_request", "runtime_attestation", "payment_authority"],
  other: ["admission_request"],
  wallet: ["payment_authority", "status_bundle"],
  manager: ["mission_permit"],
};
export type Name = keyof typeof ROLES;
export const idOf = (name: Name) => `did:web:${name}.example`;
const names = Object.keys(ROLES) as Name[];
export const keys = Object.fromEntries(
  await Promise.all(names.map(async (name) => [name, await vate.generateKey({ issuer: idOf(name) })])),
) as Record<Name, vate.KeyPair>;

export const refundTool: guards.Tool = {
  name: "refund",
  resource: "https://shop.example/orders/{order}",
  amount: { argument: "amount", currency: "USD", fixed: false },
  route: "POST /orders/{order}/refunds",
};

export function trustBundle(): TrustBundle {
  const issuers = names.map((name) => {
    const { kid, alg } = keys[name];
    return {
      issuer_id: idOf(name),
      kid,
      alg,
      public_key_ref: `${name}.public.jwk`,
      allowed_evidence_types: ROLES[name],
    };
  });
  return { version: "vate-trust-bundle-2026-07", trust_bundle_id: "shop", issuers };
}

export function settingsOf(rules: Partial<vate.Policy["rules"]> = {}, bundle = trustBundle()): vate.Settings {
  return {
    policy: {
      ...({ version: "vate-0.3", type: "policy_snapshot", policy_id: "shop", policy_version: "1" } as const),
      ...{ issued_at: "2026-07-01T00:00:00Z", issuer: { id: idOf("shop") } },
      rules: { target_audiences: [AUDIENCE], allowed_actions: ["refund", "lookup"], ...rules },
    },
    trustBundle: bundle,
    publicKey: ({ kid }) => Object.values(keys).find((key) => key.kid === kid)?.publicJwk,
    signingKey: keys.shop.privateJwk,
  };
}

/** By default, the wallet's word that the agent may refund 50 dollars in all. */
export async function evidenceOf(claims: Partial<vate.EvidenceClaims> = {}, signer: Name = "wallet") {
  const content = JSON.stringify({
    ...{ evidence_type: "payment_authority", issuer: idOf(signer), audience: AUDIENCE },
    ...{ subject: { actor: idOf("agent"), principal: "did:web:customer.example" } },
    ...{ issued_at: "2026-07-01T09:00:00Z", expires_at: "2026-07-09T00:00:00Z", constraints: { max_total: usd("50") } },
    ...claims,
  });
  return { content, proof: await vate.signEvidence(content, keys[signer].privateJwk) };
}

export interface ShopOptions extends Partial<guards.GuardOptions> {
  rules?: Partial<vate.Policy["rules"]>;
  claims?: Partial<vate.EvidenceClaims>;
  tool?: Partial<guards.Tool>;
}

export type McpCall = Awaited<ReturnType<guards.Agent["mcp"]>>;

/** A guarded refund tool and its agent. `ran` lists the arguments that reached the handler. */
export async function shop({ rules, claims, tool: changes, ...options }: ShopOptions = {}) {
  const clock = { now: START };
  const [ran, saved, errors]: [guards.Arguments[], guards.SignedReceipt[], unknown[]] = [[], [], []];
  const tool = { ...refundTool, ...changes };
  const store = options.store ?? vate.memoryReplayStore();
  const operator = guards.openOperator(store, { now: () => clock.now });
  const guard = await guards.createGuard({
    ...settingsOf(rules),
    store,
    receipts: (signed) => void saved.push(signed),
    onError: (error) => errors.push(error),
    now: () => clock.now,
    ...options,
  });
  const agentWith = (evidence: vate.Evidence[], name: Name = "agent") =>
    guards.createAgent({ signingKey: keys[name].privateJwk, evidence, now: () => clock.now });
  const authority = await evidenceOf(claims);
  const agent = await agentWith([authority]);
  const handler = guard.mcp(tool, (args: guards.Arguments) => {
    ran.push(args);
    if (args.order === "broken") throw new Error("postgres://shop:hunter2@db is down");
    return { content: [] };
  });
  /** Hands a call to the guard as the MCP SDK would. */
  async function send(call: McpCall) {
    const result = await handler(call.arguments, { mcpReq: { _meta: call._meta } });
    const text = JSON.stringify(result.content);
    const receipts = guards.receiptsOf(result);
    return {
      code: /^[^(]*(?:Not run|Failed) \((\w+)/.exec(text)?.[1] ?? "ran",
      text,
      receipts,
      receipt: receipts!.admission,
    };
  }
  const refund = async (amount: unknown, order = "A-1", more?: guards.CallOptions) =>
    send(await agent.mcp(tool, { order, amount }, more));
  return { guard, store, operator, agent, agentWith, authority, tool, clock, ran, saved, errors, send, refund };
}

/** The audit of some receipts, each in a file of its own or as a line of a log, by someone who has the shop's bundle. */
export function auditShop(saved: readonly (guards.SignedReceipt | string)[], others: Record<string, string> = {}) {
  const toFile = (path: string, text: string) => ({ path, bytes: new TextEncoder().encode(text) });
  const lines = saved.filter((one) => typeof one === "string");
  const files = new Map(Object.entries(others));
  if (lines.length > 0) files.set("receipts/00000001.jsonl", `${lines.join("\n")}\n`);
  for (const { receipt, content, proof } of saved.filter((one) => typeof one !== "string")) {
    files.set(`receipts/${receipt.receipt_id}.json`, content);
    if (proof) files.set(`receipts/${receipt.receipt_id}.json.jws`, proof);
  }
  const trusted = [
    toFile("mine/trust.json", JSON.stringify(trustBundle())),
    ...names.map((name) => toFile(`mine/${name}.public.jwk`, JSON.stringify(keys[name].publicJwk))),
  ];
  return auditReceipts(
    Array.from(files, ([path, text]) => toFile(path, text)),
    { trusted },
  );
}
