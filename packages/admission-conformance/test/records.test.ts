import { readdirSync } from "node:fs";
import { checkAny, type Kind } from "@crossfoot/core";
import { expectSameVerdicts, hasShared, originalValidator, readShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import * as vate from "../src/index.js";

const ORIGINALS: [string, Kind][] = [
  ["admission-request", vate.admissionRequestKind],
  ["admission-receipt", vate.admissionReceiptKind],
  ["post-execution-receipt", vate.postExecutionReceiptKind],
  ["a2a-vate-metadata", vate.a2aMetadataKind],
  ["trust-bundle", vate.trustBundleKind],
  ["sut-result", vate.sutResultsKind],
  ["conformance-report", vate.conformanceReportKind],
  ["implementation-report", vate.implementationReportKind],
  ["report-bundle-verification", vate.bundleReportKind],
];

const original = (name: string) => readShared("data/vate/schemas", `${name}.schema.json`);
const example = (name: string): any => readShared("data/vate/examples", name);
const check = (record: unknown) => checkAny(vate.standard.kinds, record);

let files: [string, any][] | undefined;
function allFiles() {
  const paths = readdirSync(sharedPath("data/vate"), { recursive: true, encoding: "utf8" });
  return (files ??= paths
    .filter((path) => /\.(json|jwk)$/.test(path))
    .map((path) => [path, readShared("data/vate", path)]));
}

function validFiles(name: string) {
  const valid = originalValidator(original(name));
  return allFiles().filter(([, record]) => valid(record));
}

/** Long lists are cut, or a random change would seldom land outside them. */
function shortened(record: any) {
  if (!record.results) return [record];
  const having = (key: string) => record.results.filter((one: any) => one.artifacts?.[key]).slice(0, 1);
  return ["verification_context", "proof_artifacts"].map((key) => ({ ...record, results: having(key) }));
}

/** The parts of each schema that no example reaches. */
function rarities(name: string): unknown[] {
  const digest = { alg: "sha-256", value: "a".repeat(64) };
  const reference = { type: "agent_card", uri: "https://a.example/", media_type: "application/json", digest };
  const counts = { "corpus-fixture-validation": 2, "generated-receipts": 0 };
  const withMode = (cases: object[]) => cases.map((one) => ({ ...one, artifact_mode: "generated-receipts" }));
  if (name === "a2a-vate-metadata") {
    const signature_profile = { format: "jws", canonicalization: "jcs", required_headers: ["kid"] };
    const extensions = { x_a: 1, "urn:a:b": 2 };
    const evidence_refs = [{ ...reference, signature_profile, extensions }];
    return [{ ...example("a2a/metadata-admission-issued.json"), extensions, evidence_refs }];
  }
  if (name === "admission-receipt") {
    const receipt = example("receipts/admission-attenuate-max-amount.example.json");
    Object.assign(receipt.decision, { reason_visibility: "withheld", reason_withheld: true });
    Object.assign(receipt.attenuation.changes[0], { reason_visibility: "disclosed", reason_withheld: false });
    receipt.request.action_binding = { type: "external_reference", uri: "urn:a", digest };
    return Array(20).fill(receipt);
  }
  if (name !== "conformance-report") return [];
  const report = example("conformance-report.example.json");
  const sut_results = {
    ...{ path: "a", digest, digest_basis: "json-sorted-no-whitespace", implementation: {} },
    ...{ artifact_mode: "generated-receipts", artifact_mode_counts: counts },
  };
  return [{ ...report, sut_results, cases: withMode(report.cases) }];
}

describe.skipIf(!hasShared)("VATE's records", () => {
  it.each(ORIGINALS)("%s gives the original schema's verdicts", (name, kind) => {
    const samples = validFiles(name).flatMap(([, record]) => shortened(record));
    expectSameVerdicts(kind, original(name), [...samples, ...rarities(name)], 1500);
  });

  it.each(ORIGINALS)("every valid %s is recognised and has no error", (name, kind) => {
    const valid = validFiles(name);
    expect(valid).not.toEqual([]);
    for (const [path, record] of valid) {
      const { kind: found, findings } = check(record);
      const complaints = findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
      const deliberate = path.includes("ambiguous.example") && kind === vate.trustBundleKind;
      expect([found, complaints], path).toEqual([kind.id, deliberate ? ["vate/unusable-anchor"] : []]);
    }
  });

  it.each(ORIGINALS)("a %s is recognised without any one of its keys", (name, kind) => {
    const [, record] = validFiles(name)[0]!;
    for (const key of Object.keys(record)) {
      const rest = Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
      expect(check(rest).kind, key).toBe(kind.id);
    }
  });

  it("takes no file of another type for a damaged record", () => {
    const damaged = ({ kind, findings }: ReturnType<typeof check>) =>
      kind !== "unknown" && findings.some(({ rule, severity }) => rule.startsWith("core/") && severity === "error");
    const claimed = allFiles().filter(([, record]) => damaged(check(record)));
    // Both are requests that the original schema refuses too.
    expect(claimed.map(([path]) => path.split(/[\\/]/).at(-1)).sort()).toEqual([
      "admission-request-runtime-proof-stale.example.json",
      "empty-evidence-refs-admission-request.json",
    ]);
  });

  it("knows every example but those of outside protocols", () => {
    const unknown = allFiles().filter(
      ([path, record]) => /^(examples|policies)/.test(path) && check(record).kind === "unknown",
    );
    expect(unknown.map(([path]) => path).filter((path) => !/interop|agent-card|\.jwk$/.test(path))).toEqual([]);
  });

  const AR = "receipts/admission-attenuate-max-amount.example.json";
  const ALLOW = "receipts/admission-allow.example.json";
  const REQUEST = "admission-request.example.json";
  const PAST = "2020-01-01T00:00:00Z";

  it.each<[string, string, unknown, string, string?]>([
    [ALLOW, "/decision/reason_codes/1", "FAIL_CLOSED", "reason-codes"],
    [ALLOW, "/decision/reason_codes/1", "EVIDENCE_VERIFIED", "reason-codes"],
    [ALLOW, "/decision/reason_codes", [], "decision-grounds"],
    [ALLOW, "/evidence", [], "decision-grounds"],
    [ALLOW, "/evidence/0/verification/result", "stale", "decision-grounds"],
    [ALLOW, "/expires_at", PAST, "time-order"],
    [AR, "/attenuation/changes/0/reason_code", "OTHER", "attenuation"],
    [AR, "/attenuation/changes/0/path", "/constraints/__proto__", "attenuation"],
    [AR, "/attenuation/changes/0/to", "120.01", "attenuation-narrows"],
    [AR, "/attenuation/effective_constraints/max_amount/value", 121, "attenuation-narrows"],
    [AR, "/decision/outcome", "allow", "stray-attenuation", "/attenuation"],
    [AR, "/evidence/1/protocol_hint", "ap2", "protocol-hint"],
    [REQUEST, "/evidence_refs/0/protocol_hint", "ap2", "protocol-hint"],
    [REQUEST, "/audience", "https://other.example", "request-audience"],
    [REQUEST, "/expires_at", PAST, "time-order"],
    ["receipts/post-execution-success.example.json", "/execution/finished_at", PAST, "time-order"],
    ["trust-bundle.example.json", "/issuers/0/not_after", PAST, "time-order"],
    ["trust-bundle.example.json", "/issuers/0/alg", "HS256", "unusable-anchor"],
    ["trust-bundle.example.json", "/issuers/0/allowed_evidence_types/0", "agentcard", "unusable-anchor"],
    ["conformance-report.example.json", "/summary/passed", 1, "report-totals"],
    ["conformance-report.example.json", "/cases/0/actual_outcome", "deny", "report-pass", "/cases/0/pass"],
    ["report-bundle-verification.example.json", "/checks/0/pass", false, "report-totals", "/summary/passed"],
    ["implementation-report.example.json", "/summary/skipped", 1, "report-pass", "/status"],
    ["conformance/sut-results-pass.example.json", "/results/74/case_id", "allow-valid-admission", "repeated-case"],
    ["conformance/sut-results-pass.example.json", "/results/0/reason_codes/1", "FAIL_CLOSED", "reason-codes"],
  ])("%s with %s as %j gets one finding", (file, pointer, value, rule, at = pointer) => {
    const record = example(file);
    const keys = pointer.split("/").slice(1);
    keys.slice(0, -1).reduce((inner, key) => inner[key], record)[keys.at(-1)!] = value;
    expect(check(record).findings).toMatchObject([{ rule: `vate/${rule}`, pointer: at }]);
  });

  it("refuses an extension key that is neither a URI nor x_…", () => {
    const record = { ...example("a2a/metadata-admission-issued.json"), extensions: { mine: 1 } };
    expect(check(record).findings).toMatchObject([{ severity: "error", pointer: "/extensions/mine" }]);
  });
});
