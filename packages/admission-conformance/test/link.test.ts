import { describe, expect, it } from "vitest";
import { digestOf, parseExactJson } from "../src/check/canonical/index.js";
import { linkReceipts, signEvidence, verifyPostExecutionReceipt } from "../src/admit/index.js";
import { keys, scene, sha256, usd } from "./scene.js";

async function pair(action = "buy") {
  const given = scene();
  Object.assign(given.request, { action, constraints: { max_amount: usd("120"), tool_allowlist: ["pay"] } });
  const { receipt } = await given.admit();
  const hash = receipt.attenuation?.effective_request_hash ?? receipt.request.input_hash;
  const post: any = {
    ...{ version: receipt.version, profile: receipt.profile, receipt_type: "post_execution", receipt_id: "p1" },
    ...{ issued_at: "2026-07-01T09:03:00Z", issuer: { id: receipt.subject.actor, role: "runtime" } },
    admission: { receipt_id: receipt.receipt_id, uri: "urn:a", digest: digestOf(receipt), decision: "attenuate" },
    execution: {
      ...{ transaction_id: "t1", runtime: receipt.subject.runtime, effective_request_hash: hash },
      ...{ started_at: "2026-07-01T09:01:00Z", finished_at: "2026-07-01T09:10:00Z" },
    },
    result: {
      ...{ outcome: "success", output_hash: `sha-256:${sha256("")}`, policy_violations: [] },
      side_effects: [{ tool: "pay", amount: usd("24.9") }, { amount: usd(0.1) }],
    },
  };
  return { receipt, post, trust: given.trust() };
}

describe("linking", () => {
  it("accepts an execution that uses all of its amount and period", async () => {
    const { receipt, post } = await pair();
    const reasonCodes = ["ADMISSION_RECEIPT_LINKED", "EFFECTIVE_REQUEST_HASH_MATCH", "NO_POLICY_VIOLATIONS"];
    expect(linkReceipts(receipt, post)).toEqual({ ok: true, reasonCodes, findings: [] });
  });

  it.each<[string, unknown, string]>([
    ["admission.receipt_id", "other", "LINKAGE_MISMATCH"],
    ["admission.decision", "allow", "LINKAGE_MISMATCH"],
    ["admission.digest.value", sha256("x"), "ADMISSION_DIGEST_MISMATCH"],
    ["execution.transaction_id", "t2", "TRANSACTION_MISMATCH"],
    ["execution.runtime", "other", "RUNTIME_MISMATCH"],
    ["execution.effective_request_hash", `sha-256:${sha256("input")}`, "EFFECTIVE_REQUEST_HASH_MISMATCH"],
    ["execution.finished_at", "2026-07-01T09:10:00.001Z", "ADMISSION_EXPIRED"],
    ["result.side_effects.1.amount.value", "0.10000000000000000001", "EFFECTIVE_CONSTRAINTS_EXCEEDED"],
    [
      "result.side_effects.1.amount",
      parseExactJson('{"currency": "USD", "value": 0.10000000000000000001}'),
      "EFFECTIVE_CONSTRAINTS_EXCEEDED",
    ],
    ["result.side_effects.0.tool", "refund", "EFFECTIVE_CONSTRAINTS_EXCEEDED"],
    ["result.policy_violations.0", "runtime_mismatch", "RUNTIME_MISMATCH"],
  ])("gives one finding for %s as %s", async (path, value, code) => {
    const { receipt, post } = await pair();
    const steps = path.split(".");
    steps.slice(0, -1).reduce((inner, key) => inner[key], post)[steps.at(-1)!] = value;
    expect(linkReceipts(receipt, post)).toMatchObject({
      ok: false,
      reasonCodes: [`POST_EXEC_${code}`],
      findings: [{}],
    });
  });

  it("names a denial alone", async () => {
    const { receipt, post } = await pair("sell");
    expect(linkReceipts(receipt, post).reasonCodes).toEqual(["POST_EXEC_ADMISSION_DENIED"]);
  });

  it("verifies who signed the post-execution receipt", async () => {
    const { post, trust } = await pair();
    const content = JSON.stringify(post);
    const faults = async (proof?: string) => (await verifyPostExecutionReceipt({ content, proof }, trust)).length;
    expect(await faults(await signEvidence(content, keys.agent.privateJwk))).toBe(0);
    expect(await faults(await signEvidence(content, keys.wallet.privateJwk))).toBe(1);
    expect(await faults()).toBe(1);
  });
});
