import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { digestOf } from "../src/check/canonical/index.js";
import { checkConformanceReport } from "../src/index.js";
import { compareResults, indexCorpus, runCorpus } from "../src/node/runner.js";
import { copyCheckout, failedIds } from "./checkout.js";
import { AL2, at, BINDING, change, fileOf, keep, read, write } from "./current.js";

const run = (root: string) => runCorpus({ corpusRoot: at(root) });
const rootOf = (id: string): string => (id.startsWith("request-binding-") ? BINDING : AL2);
const errorsOf = ({ findings }: Awaited<ReturnType<typeof run>>) => findings.filter((one) => one.severity === "error");

const [FRESH, REVOKED] = ["allow-valid-with-status-fresh", "deny-status-revoked"];
const [UNAVAILABLE, MANDATE] = ["deny-status-unavailable-fail-closed", "deny-ap2-hnp-replay"];
const [REPLAY, RUNTIME, AR] = ["deny-replay-detected", "deny-runtime-mismatch", "admission_receipt"];
const [BOUND, ZEROS] = ["request-binding-attenuate", "0".repeat(64)];

describe.skipIf(!hasShared)("run on the 2026-09 line", () => {
  it("passes the 76 cases, and says that the index beside them is older", async () => {
    const { ok, report, findings } = await run(AL2);
    expect([ok, report.version, report.summary.passed]).toEqual([true, "vate-conformance-report-2026-09", 76]);
    expect(report.request_binding_coverage).toEqual({
      ...{ required_cases: 0, satisfied_cases: 0, not_required_cases: 76, all_cases_satisfied: false },
    });
    expect(findings).toContainEqual(expect.objectContaining({ rule: "vate/stale-index", severity: "warning" }));
    expect(checkConformanceReport(report).findings).toEqual([]);
  });

  it("passes the four binding cases with no warning", async () => {
    const { report, findings } = await run(BINDING);
    expect([report.summary.passed, findings]).toEqual([4, []]);
    expect(report.request_binding_coverage).toMatchObject({ satisfied_cases: 4, all_cases_satisfied: true });
  });

  it("gives the binding corpus's published index, but for the case schema that we lack", async () => {
    const { index } = await indexCorpus({ corpusRoot: at(BINDING) });
    const { manifest, digest, summary, ...rest } = read(`${BINDING}/corpus.json`) as NonNullable<typeof index>;
    const had = (manifest as { path: string }[]).filter(({ path }) => !path.endsWith(".schema.json"));
    expect(digestOf(manifest)).toEqual(digest);
    expect(index).toEqual({
      ...rest,
      manifest: had,
      digest: digestOf(had),
      summary: { ...summary, artifact_count: 25 },
    });
  });

  it("gives v0.4.0's published digest, once the published hash stands for its case schema", async () => {
    const [replay, context] = [fileOf(MANDATE, "case"), fileOf(MANDATE, "replay_context")];
    write(replay, readFileSync(sharedPath("data/vate", replay), "utf8"));
    keep(context);
    rmSync(at(context));
    const { index } = await indexCorpus({ corpusRoot: at(AL2) });
    const sha256 = "69a905f13d9b03a2c7cc663bcfbc285ae8e502142d3b84022e7d251ff11677d5";
    const manifest = (index?.manifest as { path: string }[]).map((entry) =>
      entry.path.endsWith("case.schema.json") ? { ...entry, sha256 } : entry,
    );
    expect(digestOf(manifest).value).toBe("b2a281e372b2e1d6b49be219c715fa69c0b2be237d29a6e1f0dda9c0659b6130");
    expect(index?.version).toBe("vate-conformance-corpus-2026-09");
    expect(index?.cases).toContainEqual(expect.objectContaining({ case_id: FRESH, sut_inputs: [expect.anything()] }));
  });

  it.each<[string, string, string, unknown, string]>([
    [FRESH, "status_context", "/status", "revoked", "case-check"],
    [FRESH, "status_context", "/required", false, "case-check"],
    [FRESH, "status_context", "/failure_reason", "STATUS_STALE", "case-check"],
    [FRESH, "status_context", "/version", "vate-status-context-2027-01", "case-check"],
    [UNAVAILABLE, "status_context", "/status", "active", "case-check"],
    [UNAVAILABLE, "status_context", "/checked_at", "2026-07-01T00:09:04Z", "context-match"],
    [UNAVAILABLE, AR, "/evidence/0/verification/result", "failed", "context-match"],
    [REVOKED, AR, "/evidence/0/verification/status_result", "active", "context-match"],
    [REVOKED, AR, "/evidence/0/type", "vc_status", "context-match"],
    [REVOKED, AR, "/issued_at", "2026-07-01T00:00:00Z", "context-match"],
    [REVOKED, AR, "/subject/actor", undefined, "context-match"],
    [RUNTIME, AR, "/subject/runtime", "spiffe://other", "context-match"],
    [REPLAY, "replay_context", "/nonce", "another", "context-match"],
    [REPLAY, "replay_context", "/first_seen_at", "2030-01-01T00:00:00Z", "context-match"],
    [MANDATE, "admission_request", "/request_id", "another", "context-match"],
    [MANDATE, "admission_request", "/evidence_refs/0/uri", "another", "context-match"],
    [MANDATE, "replay_context", "/replay_key", `vate-fixture-json-sha256:${ZEROS}`, "context-match"],
    [MANDATE, "replay_context", "/consume_key_basis", undefined, "context-match"],
    [MANDATE, "replay_context", "/nonce", "nonce-ap2hnp-valid-001", "context-match"],
    ["deny-expired-permit", AR, "/attenuation", {}, "case-check"],
    ["allow-valid-basic-external-write", AR, "/evidence", [], "case-check"],
    ["attenuate-target-scope", AR, "/attenuation/effective_constraints/max_amount", null, "case-check"],
    [BOUND, "post_execution_receipt", "/execution/started_at", "2026-11-12T00:00:02.0000001Z", "case-check"],
    [BOUND, AR, "/request/request_id", "another", "request-binding"],
    [BOUND, "case", "/request_binding/required_contract", "vate-request-binding-v2", "request-binding"],
    [BOUND, "request_binding_manifest", "/artifacts/2/path", "original.json", "request-binding"],
  ])("fails %s if its %s has %s as %j", async (id, name, pointer, value, rule) => {
    change(fileOf(id, name), pointer, value);
    const result = await run(rootOf(id));
    expect(failedIds(result)).toContain(id);
    expect(errorsOf(result).map((one) => one.rule)).toContain(`vate/${rule}`);
  });

  it("fails a binding whose effective operation has another amount", async () => {
    change(`${BINDING}/fixtures/attenuate/effective.json`, "/payload/amount/value", "1.00");
    const result = await run(BINDING);
    expect(failedIds(result)).toEqual([BOUND]);
    expect(result.report.cases[1]?.request_binding).toEqual({
      assessment: null,
      failures: ["ARTIFACT_DIGEST_MISMATCH"],
    });
    expect(result.report.request_binding_coverage).toMatchObject({ satisfied_cases: 3, all_cases_satisfied: false });
  });

  it.each([
    ...["allow", "attenuate", "new-permit"].map((name) => [name, "effective"]),
    ...["allow", "attenuate", "new-permit", "deny-over-cap"].map((name) => [name, "original"]),
  ])("fails %s if its %s operation has another amount, whether or not a manifest lists it", async (name, role) => {
    change(`${BINDING}/fixtures/${name}/${role}.json`, "/payload/amount/value", "1.00");
    expect(failedIds(await run(BINDING))).toEqual([`request-binding-${name}`]);
  });

  it("fails a denial that has an effective operation beside it", async () => {
    write(`${BINDING}/fixtures/deny-over-cap/effective.json`, read(`${BINDING}/fixtures/allow/effective.json`));
    expect(failedIds(await run(BINDING))).toEqual(["request-binding-deny-over-cap"]);
  });

  it("warns of an index that cannot be read, and of a case that has gone", async () => {
    const warned = {
      ok: true,
      findings: expect.arrayContaining([expect.objectContaining({ rule: "vate/stale-index" })]),
    };
    const name = `${BINDING}/cases/deny-over-cap.json`;
    keep(name);
    rmSync(at(name));
    expect(await run(BINDING)).toMatchObject(warned);
    write(`${BINDING}/corpus.json`, "{");
    expect(await run(BINDING)).toMatchObject(warned);
  });

  it("follows no symbolic link from a binding manifest", async () => {
    const name = `${BINDING}/fixtures/allow/original.json`;
    keep(name);
    renameSync(at(name), at("moved.txt"));
    symlinkSync(at("moved.txt"), at(name));
    expect(errorsOf(await run(BINDING))[0]?.message).toContain("symbolic link");
  });

  it("lets an optional status be unavailable beside an allow, and no required one", async () => {
    const [own, context, receipt] = [fileOf(FRESH, "case"), fileOf(FRESH, "status_context"), fileOf(FRESH, AR)];
    const check = { kind: "status", artifact: "status_context", expect_status: "unavailable", expect_required: false };
    const { checked_at, version, source } = read(context) as Record<string, unknown>;
    const index = (read(receipt) as { evidence: { type: string }[] }).evidence.findIndex(({ type }) => type === source);
    change(own, "/al2_context_checks", [check]);
    change(own, "/expected/checks", []);
    write(context, { checked_at, version, source, availability: "unavailable", required: false });
    change(receipt, `/evidence/${index}/verification`, { result: "unavailable", checked_at, method: "lookup" });
    expect(failedIds(await run(AL2))).toEqual([]);
    change(own, "/al2_context_checks", [
      { ...check, expect_required: true, expected_failure_reason: "STATUS_UNAVAILABLE" },
    ]);
    change(context, "/required", true);
    expect(errorsOf(await run(AL2))).toMatchObject([{ rule: "vate/context-match", pointer: "/decision/outcome" }]);
  });

  it("allows annotations in a digest, and refuses a number that would be rounded", async () => {
    const post = fileOf(BOUND, "post_execution_receipt");
    change(post, "/admission/digest/note", "canonical JSON");
    expect((await run(BINDING)).ok).toBe(true);
    write(post, readFileSync(at(post), "utf8").replace('"24.50"', "25.00000000000000001"));
    expect(errorsOf(await run(BINDING))).toMatchObject([{ pointer: "/result/side_effects/0/amount/value" }]);
  });

  it.each<[string, unknown]>([
    ["/sut_inputs", undefined],
    ["/sut_inputs", []],
    ["/sut_inputs/0/artifact", "nothing"],
    ["/sut_inputs/1", { artifact: "status_context", role: "status_evidence", media_type: "text/plain" }],
    ["/al2_context_checks/0/expected_failure_reason", "STATUS_STALE"],
    ["/expected/should_execute", 0],
    ["/title", undefined],
  ])("judges nothing, and writes no index, if a case has %s as %j", async (pointer, value) => {
    change(fileOf(REVOKED, "case"), pointer, value);
    const { ok, report } = await run(AL2);
    expect([ok, report.cases, report.fatal_errors?.[0]]).toEqual([false, [], expect.stringContaining(REVOKED)]);
    expect((await indexCorpus({ corpusRoot: at(AL2) })).index).toBeUndefined();
  });
});

describe.skipIf(!hasShared)("what Crossfoot does not know", () => {
  const CASE = `${AL2}/cases/deny-jose-alg-none.json`;
  const UNKNOWN: [string, string, unknown, string][] = [
    [`${AL2}/corpus.json`, "/version", "vate-conformance-corpus-2027-01", "2027-01"],
    [`${AL2}/corpus.json`, "/profile", "VATE-AL3", "VATE-AL3"],
    [CASE, "/version", "vate-conformance-0.4", "vate-conformance-0.4"],
    [CASE, "/category", "dispatch", "dispatch"],
    ["examples/trust-bundle.example.json", "/version", "vate-trust-bundle-2027-01", "2027-01"],
    ["examples/receipts/admission-deny-expired-permit.example.json", "/version", "vate-0.4", "vate-0.4"],
    [CASE, "/dispatch_checks", [{ expect_sent: false }], "dispatch_checks"],
    [CASE, "/expected/dispatched", false, "dispatched"],
    [CASE, "/jose_checks/0/expect_signature", true, "expect_signature"],
    [CASE, "/expected/checks/0", { name: "jose.signature", expected: "absent" }, "jose.signature"],
    [CASE, "/expected/checks/0", { name: "dispatch.recheck", expected: "fail" }, "dispatch.recheck"],
  ];

  it.each(UNKNOWN)("fails by name on the newer line: %s with %s as %j", async (file, pointer, value, name) => {
    change(file, pointer, value);
    const result = await run(AL2);
    expect(result.ok).toBe(false);
    expect(errorsOf(result).filter(({ message }) => message.includes(name))).toMatchObject([
      { rule: "vate/not-understood" },
    ]);
  });

  it.each<[string, (one: any) => unknown]>([
    ["deny-replay-detected", (one) => (one.al2_context_checks[0].kind = "quota")],
    ["post-execution-runtime-mismatch", (one) => (one.linkage_checks[0].kind = "quota")],
    ["deny-jose-alg-none", (one) => (one.expected.checks[0].expected = "quota")],
  ])("fails an unknown check of %s in a comparison, which never makes that check", async (id, damage) => {
    const { corpusRoot, sutResults, edit } = copyCheckout();
    edit(`${AL2}/cases/${id}.json`, damage);
    const result = await compareResults({ corpusRoot, sutResults });
    expect(failedIds(result)).toEqual([id]);
    expect(errorsOf(result).find(({ rule }) => rule === "vate/not-understood")?.message).toContain("quota");
  });

  it("takes a string for an approval only in a checkout of v0.3.0, whose schemas leave it open", async () => {
    const { corpusRoot, edit, artifactsOf } = copyCheckout();
    const id = "attenuate-requires-new-permit";
    edit(artifactsOf(id).admission_receipt, (one) => (one.attenuation.effective_constraints.approval = "fresh"));
    edit("schemas/sut-result.schema.json", (one) => delete one.properties.artifact_mode);
    expect(failedIds(await runCorpus({ corpusRoot }))).toEqual([id]);
    edit("schemas/admission-receipt.schema.json", (one) => delete one.$defs.approvalConstraint);
    expect(failedIds(await runCorpus({ corpusRoot }))).not.toContain(id);
  });

  it("fails on the older line too, where a remark under x_ does no harm", async () => {
    const { corpusRoot, edit } = copyCheckout();
    edit(CASE, (one: object) => Object.assign(one, { x_reviewed: true }));
    expect((await runCorpus({ corpusRoot })).ok).toBe(true);
    edit(CASE, (one: object) => Object.assign(one, { dispatch_checks: [] }));
    expect(failedIds(await runCorpus({ corpusRoot }))).toEqual(["deny-jose-alg-none"]);
  });
});
