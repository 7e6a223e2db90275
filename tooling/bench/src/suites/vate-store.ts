// Durable calls for a client with no key, as a proxy makes them, beside the least that such a call can cost: two Ed25519
// signatures and one synced append, which calls in flight share. Then the start and the memory of a store that has grown.
import { createPrivateKey, sign } from "node:crypto";
import { closeSync, fdatasyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createGuard } from "@crossfoot/admission-conformance/guard";
import { folderReplayStore } from "@crossfoot/admission-conformance/node";
import { generateKey, type Policy, type Signer } from "@crossfoot/admission-conformance/verifier";
import { printTable, repositoryPath, type Suite, timeCalls } from "../measure.js";

const CALLS_A_ROUND = 32;
const ROUNDS = 100;
const RECEIPT = Buffer.alloc(1600, "r");

const { kid, privateJwk } = await generateKey({ issuer: "did:web:shop.example", alg: "Ed25519" });
const privateKey = createPrivateKey({ key: privateJwk, format: "jwk" });
const signingKey: Signer = { alg: "Ed25519", kid, sign: (data) => sign(null, data, privateKey) };

async function openRefund(folder: string): Promise<(transactionId?: string) => Promise<unknown>> {
  const policy = JSON.parse(readFileSync(repositoryPath("examples/vate/guard/policy.json"), "utf8")) as Policy;
  Object.assign(policy.rules, { required_evidence_types: [], max_total: { currency: "USD", value: "1000000000" } });
  const anchor = { issuer_id: policy.issuer.id, kid, alg: "Ed25519", public_key_ref: kid };
  const issuers = [{ ...anchor, allowed_evidence_types: ["admission_receipt"] }];
  const guard = await createGuard({
    policy,
    trustBundle: { version: "vate-trust-bundle-2026-07", trust_bundle_id: "bench", issuers },
    publicKey: () => undefined,
    signingKey,
    store: folderReplayStore(folder),
  });
  const tool = { name: "refund", resource: "orders/{order}", amount: { argument: "amount", currency: "USD" } };
  const refund = guard.fn(tool, () => "done", { actor: "bench" });
  return (transactionId) => refund({ order: "A-1", amount: "18.50" }, { transactionId });
}

async function compareWithFloor(folder: string, inFlight: number): Promise<number[]> {
  const refund = await openRefund(folder);
  const log = openSync(join(folder, "floor"), "a");
  const ms = await timeCalls(
    {
      async guarded() {
        for (let done = 0; done < CALLS_A_ROUND; done += inFlight)
          await Promise.all(Array.from({ length: inFlight }, () => refund()));
      },
      floor() {
        for (let done = 0; done < CALLS_A_ROUND; done += inFlight) {
          const parts = Array.from({ length: 2 * inFlight }, () => [RECEIPT, sign(null, RECEIPT, privateKey)]);
          writeSync(log, Buffer.concat(parts.flat()));
          fdatasyncSync(log);
        }
      },
    },
    ROUNDS,
  );
  closeSync(log);
  return [inFlight, ms.guarded / CALLS_A_ROUND, ms.floor / CALLS_A_ROUND, ms.guarded / ms.floor];
}

/** Each call has a transaction id, which the store must remember for good. */
async function measureGrowth(folder: string, sizes: number[]): Promise<number[][]> {
  const refund = await openRefund(folder);
  const rows = [];
  let done = 0;
  for (const size of sizes) {
    while (done < size) await Promise.all(Array.from({ length: 100 }, () => refund(`t${done++}`)));
    const memory = process.memoryUsage().rss / 2 ** 20;
    rows.push([size, (await timeCalls({ start: () => openRefund(folder) }, 3)).start, memory]);
  }
  return rows;
}

const suite: Suite = async ({ scratch, scale }) => {
  const rows = [await compareWithFloor(join(scratch, "one"), 1), await compareWithFloor(join(scratch, "many"), 32)];
  printTable("Durable calls on a folder store", ["In flight", "A call (ms)", "The floor (ms)", "Cost ratio"], rows);
  const growth = await measureGrowth(join(scratch, "grown"), [10_000 * scale, 100_000 * scale]);
  printTable("A folder store as it grows", ["Calls made", "Start (ms)", "Memory (MB)"], growth);
};

export default suite;
