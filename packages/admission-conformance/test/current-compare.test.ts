import { readFileSync, symlinkSync } from "node:fs";
import { hasShared } from "@crossfoot/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { digestOf } from "../src/check/canonical/index.js";
import { fixtureMode } from "../src/conformance/harness/index.js";
import { checkBundleReport, checkConformanceReport, checkSutResults, type SutResults } from "../src/index.js";
import { compareResults, indexCorpus, runCorpus, testImplementation, verifyBundle } from "../src/node/index.js";
import { copyCheckout, failedIds, RESULTS } from "./checkout.js";
import { AL2, at, BINDING, change, fileOf, keep, read, write } from "./current.js";
import { patched } from "./patch.js";

const about = { name: "test", type: "verifier", version: "1", language: "TypeScript" };
const STALE = "deny-status-stale-just-over-boundary";
const resultsOf = (root: string): string => (root === AL2 ? "al2.json" : "bound.json");
const [REPORT, OURS] = ["report.json", "ours.json"];

function compare(root: string, reports = false) {
  const files = reports ? { report: at(REPORT), implementationReport: { path: at(OURS) }, force: true } : {};
  return compareResults({ corpusRoot: at(root), sutResults: at(resultsOf(root)), ...files });
}

function verify(root: string, compared = true) {
  const sutResults = compared ? at(resultsOf(root)) : undefined;
  return verifyBundle({
    corpusRoot: at(root),
    sutResults,
    conformanceReport: at(REPORT),
    implementationReport: at(OURS),
  });
}

describe.skipIf(!hasShared)("the 2026-09 line", () => {
  beforeAll(async () => {
    for (const root of [AL2, BINDING]) {
      const answer = fixtureMode();
      const implementation = {
        ask: async (line: string) => ({ ok: true as const, line: await answer(line) }),
        restart() {},
      };
      const cases = root === AL2 ? [STALE, "deny-status-revoked", "deny-kid-mismatch", "deny-expired-permit"] : [];
      await indexCorpus({ corpusRoot: at(root), out: at(`${root}/corpus.json`), force: true });
      await testImplementation({ corpusRoot: at(root), implementation, about, cases, out: at(resultsOf(root)) });
    }
  });

  describe("compare", () => {
    const INPUT = "/results/3/artifacts/input_artifacts/0";

    it.each<[string, unknown]>([
      [`${INPUT}/uri`, "https://example.org/status.json"],
      [`${INPUT}/media_type`, "text/plain"],
      [`${INPUT}/role`, "other"],
      [`${INPUT}/digest/value`, "0".repeat(64)],
      [`${INPUT}/digest/note`, "raw"],
      [`${INPUT}/local_path`, "status.json"],
      ["/results/3/artifacts/input_artifacts", []],
      ["/results/3/artifacts/admission_receipt", {}],
      ["/results/3/request_binding_artifacts", {}],
      ["/results/1/artifacts/input_artifacts", []],
    ])("fails one case for %s as %j", async (pointer, value) => {
      change("al2.json", pointer, value);
      expect((await compare(AL2)).tally).toMatchObject({ passed: 2, failed: 1 });
    });

    it.each<[string, unknown]>([
      ["/version", "vate-sut-results-2026-07"],
      ["/generated_at", "2026-09-01T00:00:00"],
      ["/implementation/language", undefined],
      ["/implementation/commit", ""],
    ])("fails the file for %s as %j", async (pointer, value) => {
      change("bound.json", pointer, value);
      const { ok, report } = await compare(BINDING);
      expect([ok, report.fatal_errors?.length]).toEqual([false, 1]);
    });

    it("holds a case's context against its receipt, whatever the result says", async () => {
      change(fileOf(STALE, "admission_receipt"), "/evidence/0/verification/result", "verified");
      expect(failedIds(await compare(AL2))).toContain(STALE);
    });

    // The verdicts that Vaara and Bolyra submitted, and the failures that VATE published for them.
    it.each([
      [STALE, "revocation_stale", [/^reason_codes/, /^checks lacks/, /^checks lacks/, /primary/]],
      [
        "deny-audience-mismatch",
        "request_mismatch",
        [
          /^reason_codes/,
          /^checks lacks/,
          /^checks lacks/,
          /^checks lacks/,
          /^admission_receipt is missing/,
          /primary/,
        ],
      ],
    ])("gives the published failures of %s", async (case_id, code, failures) => {
      const artifacts =
        (read("al2.json") as SutResults).results.find((one) => one.case_id === case_id)?.artifacts ?? {};
      const result = { case_id, status: "completed", outcome: "deny", should_execute: false, reason_codes: [code] };
      change("al2.json", "/results", [{ ...result, artifacts }]);
      expect(checkSutResults(read("al2.json")).findings).toEqual([]);
      const { report } = await compare(AL2, true);
      const [own, others] = [report.cases.find((one) => one.case_id === case_id), report.cases.at(0)];
      expect(report.summary).toEqual({ total: 76, passed: 0, failed: 76, skipped: 0 });
      expect(own?.failures).toEqual(failures.map((words): unknown => expect.stringMatching(words)));
      expect(others?.failures).toEqual(["sut result missing"]);
      expect((await verify(AL2)).ok).toBe(true);
    });

    const MANIFEST = "/results/0/request_binding_artifacts";
    it.each<[string, unknown, string]>([
      [MANIFEST, undefined, "SCHEMA_INVALID"],
      [`${MANIFEST}/media_type`, "text/plain", "SCHEMA_INVALID"],
      [`${MANIFEST}/digest/value`, "0".repeat(64), "MANIFEST_DIGEST_MISMATCH"],
      [`${MANIFEST}/uri`, "../manifest.json", "UNSAFE_ARTIFACT_PATH"],
      [`${MANIFEST}/uri`, "missing.json", "NOT_A_REGULAR_FILE"],
    ])("fails a binding for %s as %j", async (pointer, value, cause) => {
      change("bound.json", pointer, value);
      const result = await compare(BINDING);
      expect(failedIds(result)).toEqual(["request-binding-allow"]);
      expect(result.report.cases[0]?.request_binding?.failures).toEqual([cause]);
    });

    it("fails a manifest that is another case's, or is reached through a link", async () => {
      const references = (read("bound.json") as SutResults).results.map((one) => one.request_binding_artifacts);
      keep("link.json");
      symlinkSync(at(references[1]?.uri ?? ""), at("link.json"));
      change("bound.json", MANIFEST, references[1]);
      change("bound.json", "/results/1/request_binding_artifacts/uri", "link.json");
      const causes = (await compare(BINDING)).report.cases.flatMap((one) => one.request_binding?.failures);
      expect(causes).toEqual(["ARTIFACT_NOT_SUPPLIED", "NOT_A_REGULAR_FILE"]);
    });

    it.each<[string, unknown, string, unknown, boolean]>([
      ["/verifier/id", "ours", "/issuer/id", "ours", true],
      ["/request_binding", undefined, "/issuer/id", "ours", false],
      ["/verifier/id", "ours", "/admission/receipt_id", "another", false],
    ])("judges a generated pair with %s as %j and %s as %j", async (own, value, posts, cited, ok) => {
      const receipt = patched(read(fileOf("request-binding-allow", "admission_receipt")), own, value);
      let post = patched(read(fileOf("request-binding-allow", "post_execution_receipt")), posts, cited);
      post = patched(patched(post, "/admission/digest", digestOf(receipt)), "/admission/uri", "a.json");
      const cite = (uri: string, type: string, one: unknown) => ({
        uri,
        media_type: `application/vate-${type}-receipt+json`,
        digest: write(uri, one),
      });
      change("bound.json", "/results/0/artifact_mode", "generated-receipts");
      change("bound.json", "/results/0/generated_artifacts", {
        admission_receipt: cite("a.json", "admission", receipt),
        post_execution_receipt: cite("p.json", "post-execution", post),
      });
      expect((await compare(BINDING)).ok).toBe(ok);
    });
  });

  describe("verify-bundle", () => {
    const failing = async (root: string): Promise<string[]> =>
      (await verify(root)).report.checks.filter(({ pass }) => !pass).map(({ name }) => name);

    it("makes v0.7.0's 69 checks on a comparison, and its 55 on a run", async () => {
      await compare(AL2, true);
      const { report, findings } = await verify(AL2);
      expect([report.summary, findings]).toEqual([{ total: 69, passed: 69, failed: 0 }, []]);
      expect([checkBundleReport(report).findings, checkConformanceReport(read(REPORT)).findings]).toEqual([[], []]);
      await runCorpus({
        corpusRoot: at(AL2),
        report: at(REPORT),
        implementationReport: { path: at(OURS) },
        force: true,
      });
      expect((await verify(AL2, false)).report.summary).toEqual({ total: 55, passed: 55, failed: 0 });
    });

    const [INDEX, ASSESSMENT] = [`${BINDING}/corpus.json`, "/cases/0/request_binding/assessment"];
    it.each<[string, string, string, unknown]>([
      ["corpus_index.identity", INDEX, "/name", "other"],
      ["corpus_index.cases.entries", INDEX, "/cases/0/expected_should_execute", 1],
      ["corpus_index.cases.shape", INDEX, "/cases/0/case_id", "request-binding-attenuate"],
      ["corpus_index.summary.category_counts", INDEX, "/summary/category_counts/negative", 2],
      ["conformance_report.envelope", REPORT, "/cases/0/failures", undefined],
      ["conformance_report.cases.coverage", REPORT, "/cases", []],
      ["conformance_report.cases.expectations", REPORT, "/cases/0/category", "negative"],
      ["conformance_report.cases.internal_consistency", REPORT, "/cases/0/failures", ["something"]],
      ["conformance_report.cases.internal_consistency", REPORT, "/cases/0/request_binding/failures", ["something"]],
      ["conformance_report.cases.sut_actual_projection", "bound.json", "/results/0/outcome", "deny"],
      ["conformance_report.cases.sut_actual_projection", "bound.json", "/results/0/status", "error"],
      ["conformance_report.summary.arithmetic", REPORT, "/summary/passed", 5],
      ["conformance_report.summary.skipped", "bound.json", "/results/0/status", "skipped"],
      ["conformance_report.corpus.artifact_count", REPORT, "/corpus/artifact_count", 1],
      ["implementation_report.envelope", OURS, "/generated_at", "today"],
      ["implementation_report.implementation", OURS, "/implementation/commit", "abc"],
      ["implementation_report.corpus.case_count", OURS, "/corpus/case_count", 76],
      ["sut_results.results.structure", "bound.json", "/results/4", 1],
      ["request_binding.coverage", REPORT, "/cases/0/request_binding", undefined],
      ["request_binding.coverage_summary", REPORT, "/request_binding_coverage", undefined],
      [
        "request_binding.request-binding-allow.recomputed",
        REPORT,
        `${ASSESSMENT}/receipt_digest/value`,
        "0".repeat(64),
      ],
    ])("fails %s if %s has %s as %j, though the digests follow", async (name, file, pointer, value) => {
      await compare(BINDING, true);
      change(file, pointer, value);
      change(REPORT, "/sut_results/digest", digestOf(read("bound.json")));
      change(OURS, "/conformance_report/digest", digestOf(read(REPORT)));
      expect(await failing(BINDING)).toContain(name);
    });

    it("reads a binding's files again", async () => {
      await compare(BINDING, true);
      expect(await failing(BINDING)).toEqual([]);
      const manifest = (read("bound.json") as SutResults).results[1]?.request_binding_artifacts?.uri ?? "";
      const effective = manifest.replace("binding-manifest", "effective");
      write(effective, readFileSync(at(effective), "utf8").replace("24.50", "24.51"));
      expect(await failing(BINDING)).toEqual([
        "request_binding.request-binding-attenuate.recomputed",
        "request_binding.coverage_summary",
      ]);
    });
  });
});

describe.skipIf(!hasShared)("a bundle from before artifact modes", () => {
  it("passes v0.3.2's 23 checks, but only on a checkout of that time", async () => {
    const { corpusRoot, sutResults, path, read: readOwn, write: writeOwn } = copyCheckout();
    const withoutModes = (name: string): unknown => {
      const text = JSON.stringify(readOwn(name), (key, value: unknown) =>
        key.startsWith("artifact_mode") ? undefined : value,
      );
      writeOwn(name, JSON.parse(text));
      return JSON.parse(text);
    };
    withoutModes(RESULTS);
    await compareResults({ corpusRoot, sutResults, report: path(REPORT), implementationReport: { path: path(OURS) } });
    const report = withoutModes(REPORT);
    writeOwn(OURS, patched(withoutModes(OURS), "/conformance_report/digest", digestOf(report)));
    const summary = async () =>
      (
        await verifyBundle({
          corpusRoot,
          sutResults,
          conformanceReport: path(REPORT),
          implementationReport: path(OURS),
        })
      ).report.summary;
    expect(await summary()).toEqual({ total: 27, passed: 24, failed: 3 });
    withoutModes("schemas/sut-result.schema.json");
    expect(await summary()).toEqual({ total: 23, passed: 23, failed: 0 });
    expect(checkConformanceReport(report).findings).toEqual([]);
  });
});
