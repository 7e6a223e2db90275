// Whole guarded MCP calls beside their four signature operations alone, one after another: a call verifies the caller
// and the authority, and signs two receipts. Every call cites the same authority, which the guard parses once but
// verifies each time.
import { readFileSync } from "node:fs";
import { createAgent, createGuard, type SignedReceipt, type Tool } from "@crossfoot/admission-conformance/guard";
import {
  type Algorithm,
  generateKey,
  memoryReplayStore,
  type Policy,
  signEvidence,
} from "@crossfoot/admission-conformance/verifier";
import { printTable, repositoryPath, type Suite, timeCalls } from "../measure.js";
import { signatureOperations } from "../signatures.js";

/** A round is short, so that some of each contender's miss a busy spell. */
const COUNT = 10;
/** Also under `--quick`: with fewer, the code would be timed before it is compiled. */
const ROUNDS = 600;
const TRUSTED_FOR = { wallet: "payment_authority", agent: "admission_request" };
const tool: Tool = {
  name: "refund",
  resource: "https://shop.example/orders/{order}",
  amount: { argument: "amount", currency: "USD", fixed: false },
};

const example = (name: string): string => readFileSync(repositoryPath("examples/vate/guard", name), "utf8");

async function measure(alg: Algorithm, amount: string, outcome: string): Promise<(string | number)[]> {
  const pair = await generateKey({ issuer: "bench", alg });
  const { kid, privateJwk, publicJwk } = pair;
  const content = example("authority.json").replace("50.00", "1000000000");
  const proof = await signEvidence(content, privateJwk);
  const issuers = Object.entries(TRUSTED_FOR).map(([name, type]) => ({
    ...{ issuer_id: `did:web:${name}.example`, kid, alg },
    ...{ public_key_ref: kid, allowed_evidence_types: [type] },
  }));
  const last: SignedReceipt[] = [];
  const start = Date.now();
  const now = (): number => start;
  const guard = await createGuard({
    policy: JSON.parse(example("policy.json")) as Policy,
    trustBundle: { version: "vate-trust-bundle-2026-07", trust_bundle_id: "bench", issuers },
    publicKey: () => publicJwk,
    signingKey: privateJwk,
    store: memoryReplayStore(),
    receipts: (signed) => void (last[signed.proof === undefined ? 0 : 1] = signed),
    now,
  });
  const handler = guard.mcp(tool, () => ({ content: [{ type: "text", text: "done" }] }));
  const agent = await createAgent({ signingKey: privateJwk, evidence: [{ content, proof }], now });
  const calls = await Promise.all(
    Array.from({ length: COUNT * ROUNDS }, () => agent.mcp(tool, { order: "A-1", amount })),
  );

  const { verify, sign } = await signatureOperations(alg, pair);
  const callerProof = Object.values(calls[0]?._meta ?? {})[0]?.proof ?? "";
  const ms = await timeCalls(
    {
      async guarded() {
        for (const call of calls.splice(-COUNT)) {
          const result = await handler(call.arguments, call);
          if ("isError" in result) throw new Error(JSON.stringify(result.content));
        }
        if (!last[0]?.content.includes(`"outcome":"${outcome}"`)) throw new Error(`expected ${outcome}`);
      },
      async signatures() {
        for (let index = 0; index < COUNT; index++) {
          await verify(callerProof);
          await verify(proof, content);
          for (const receipt of last) await sign(proof, receipt.content);
        }
      },
    },
    ROUNDS,
  );
  const perSecond = (time: number): number => (COUNT * 1000) / time;
  return [alg, outcome, perSecond(ms.guarded), perSecond(ms.signatures), ms.guarded / ms.signatures];
}

const suite: Suite = async () => {
  const rows = [];
  for (const alg of ["ES256", "Ed25519"] as const) {
    rows.push(await measure(alg, "18.50", "allow"));
    rows.push(await measure(alg, "120.00", "attenuate"));
  }
  const head = ["Algorithm", "Outcome", "Guarded calls a second", "Their signatures alone", "Cost ratio"];
  printTable("Guarded MCP calls, one at a time, with the store in memory", head, rows);
};

export default suite;
