import { readFileSync } from "node:fs";
import { hasShared, originalValidator, readShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { indexCorpus, runCorpus } from "../src/node/index.js";
import { copyCheckout, CORPUS, failedIds } from "./checkout.js";

const corpusRoot = sharedPath("data/vate", CORPUS);

describe.skipIf(!hasShared)("the published corpus", () => {
  it("passes, with valid reports and warnings only of its placeholders", async () => {
    const result = await runCorpus({
      corpusRoot,
      implementationReport: { conformanceReportUri: "urn:example:report" },
    });
    expect(result.report.summary).toEqual({ total: 75, passed: 75, failed: 0, skipped: 0 });
    expect(result.report.corpus.digest.value).toBe("988aae7d03dd5bb743e8e03e6ab1120ce8735a4837ac818ffd9d665de0c1e370");
    expect(originalValidator(readShared("data/vate/schemas/conformance-report.schema.json"))(result.report)).toBe(true);
    expect(
      originalValidator(readShared("data/vate/schemas/implementation-report.schema.json"))(result.implementationReport),
    ).toBe(true);
    expect(new Set(result.findings.map(({ rule }) => rule))).toEqual(
      new Set(["vate/placeholder-proof", "vate/placeholder-digest"]),
    );
  });

  it("fails under strict, in the report too, unless those rules are off", async () => {
    const settings = { "vate/placeholder-proof": "off" } as const;
    expect(failedIds(await runCorpus({ corpusRoot, strict: true, settings }))).toEqual([
      "attenuate-ap2-hnp-amount-overrun",
      "attenuate-max-amount",
    ]);
    expect(
      (await runCorpus({ corpusRoot, strict: true, settings: { ...settings, "vate/placeholder-digest": "off" } })).ok,
    ).toBe(true);
  });

  it("gets its index back byte for byte", async () => {
    const { path, ...copy } = copyCheckout();
    await indexCorpus({ corpusRoot: copy.corpusRoot, out: path(`${CORPUS}/corpus.json`) });
    expect(readFileSync(path(`${CORPUS}/corpus.json`), "latin1")).toBe(
      readFileSync(`${corpusRoot}/corpus.json`, "latin1"),
    );
  });

  it("gets no index once a pair is broken", async () => {
    const { corpusRoot, edit } = copyCheckout();
    edit(`${CORPUS}/cases/deny-mcp-tool-class-mismatch.json`, (one) => (one.pairing.role = "positive"));
    const { index, findings } = await indexCorpus({ corpusRoot });
    expect(index).toBeUndefined();
    expect(findings).toContainEqual(expect.objectContaining({ rule: "vate/corpus", pointer: "/pairing/role" }));
  });

  const [ALLOW, LINKED] = ["allow-ap2-hnp-preauthorized-mandate", "post-execution-ap2-hnp-linkage-success"];
  const MCP = "allow-mcp-oauth-transport-bound";
  it.each<[string, string, string, (record: any) => unknown, string]>([
    [
      "impossible-signature",
      "allow-jose-detached-runtime-attestation",
      "jose_proof",
      (r) => (r.signature_b64u = "AAAA"),
      "/signature_b64u",
    ],
    ["unsound-admission", ALLOW, "admission_request", (r) => (r.expires_at = "2020-01-01T00:00:00Z"), "/expires_at"],
    ["unsound-admission", ALLOW, "admission_request", (r) => (r.audience = "https://other.example"), "/audience"],
    ["unsound-admission", "allow-valid-admission", "admission_receipt", (r) => (r.evidence = []), "/evidence"],
    ["incomplete-artifact", "deny-status-revoked", "admission_receipt", (r) => delete r.subject, ""],
    [
      "incomplete-artifact",
      MCP,
      "admission_receipt",
      (r) => delete r.request.audience && delete r.request.target_audience,
      "/request",
    ],
    [
      "unsound-admission",
      "attenuate-ap2-hnp-amount-overrun",
      "admission_receipt",
      (r) => (r.attenuation.effective_constraints.max_amount.value = "9999"),
      "/attenuation/effective_constraints/max_amount/value",
    ],
    [
      "unchecked-link",
      LINKED,
      "post_execution_receipt",
      (r) => (r.admission.receipt_id = "other"),
      "/admission/receipt_id",
    ],
    [
      "unchecked-link",
      "deny-runtime-mismatch",
      "admission_receipt",
      (r) => (r.subject.runtime = "spiffe://other"),
      "/actual",
    ],
  ])("passes but warns of %s in %s", async (rule, id, name, change, pointer) => {
    const { corpusRoot, edit, artifactsOf } = copyCheckout();
    edit(artifactsOf(id)[name], change);
    const { ok, findings } = await runCorpus({ corpusRoot });
    expect(ok).toBe(true);
    expect(findings).toContainEqual(expect.objectContaining({ rule: `vate/${rule}`, severity: "warning", pointer }));
  });

  it.each<[string, string, (record: any) => unknown, string]>([
    ["allow-valid-with-status-fresh", "status_context", (r) => (r.checked_at = "2026-07-01T00:01:00"), "/checked_at"],
    ["deny-replay-detected", "replay_context", (r) => (r.state = ["consumed"]), "/state"],
  ])("fails %s on input that stops the reference runner", async (id, name, change, pointer) => {
    const { corpusRoot, edit, artifactsOf } = copyCheckout();
    edit(artifactsOf(id)[name], change);
    const result = await runCorpus({ corpusRoot });
    expect(failedIds(result)).toContain(id);
    expect(result.findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { pointer, line: expect.any(Number) },
    ]);
  });
});
