import { symlinkSync, writeFileSync } from "node:fs";
import { hasShared, originalValidator, readShared } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { digestOf } from "../src/check/canonical/index.js";
import { compareResults, runCorpus, verifyBundle } from "../src/node/index.js";
import { copyCheckout, CORPUS, failedIds, RESULTS } from "./checkout.js";

type Checkout = ReturnType<typeof copyCheckout>;
type Change = (value: any) => unknown;

const LINKED = "post-execution-linkage-success";
const fits = (schema: string, value: unknown) =>
  originalValidator(readShared(`data/vate/schemas/${schema}.schema.json`))(value);
const resultOf = (results: any, id: string) => results.results.find((one: any) => one.case_id === id);

/** Gives the linked case receipts of its own, as an implementation would write them. */
function generate(
  { read, write, edit, artifactsOf }: Checkout,
  changes: { admission?: Change; post?: Change; cited?: Change } = {},
) {
  const admission = { ...read(artifactsOf(LINKED).admission_receipt), receipt_id: "ours" };
  changes.admission?.(admission);
  const post = read(artifactsOf(LINKED).post_execution_receipt);
  Object.assign(post.admission, { receipt_id: "ours", uri: "a.json", digest: digestOf(admission) });
  changes.post?.(post);
  const cite = (uri: string, type: string, receipt: unknown) => ({
    uri,
    media_type: `application/vate-${type}-receipt+json`,
    digest: write(`examples/conformance/${uri}`, receipt),
  });
  const cited = {
    admission_receipt: cite("a.json", "admission", admission),
    post_execution_receipt: cite("p.json", "post-execution", post),
  };
  changes.cited?.(cited);
  edit(RESULTS, (results) =>
    Object.assign(resultOf(results, LINKED), { artifact_mode: "generated-receipts", generated_artifacts: cited }),
  );
}

const filesOf = ({ corpusRoot, sutResults }: ReturnType<typeof copyCheckout>) => ({ corpusRoot, sutResults });

describe.skipIf(!hasShared)("compare", () => {
  it("passes the published example, even strictly", async () => {
    const { report, implementationReport, findings } = await compareResults({
      ...filesOf(copyCheckout()),
      strict: true,
      implementationReport: { conformanceReportUri: "urn:example:report" },
    });
    expect([report.summary.passed, findings]).toEqual([75, []]);
    expect([fits("conformance-report", report), fits("implementation-report", implementationReport)]).toEqual([
      true,
      true,
    ]);
  });

  it("keeps what was not attempted apart from what failed", async () => {
    const checkout = copyCheckout();
    checkout.edit(RESULTS, (file) => {
      file.results.length = 4;
      file.results[0].status = "skipped";
      file.results[1].outcome = "";
    });
    const { report, tally, findings } = await compareResults(filesOf(checkout));
    expect(tally).toEqual({ total: 75, attempted: 3, passed: 2, failed: 1, skipped: 72 });
    expect(report.summary).toEqual({ total: 75, passed: 2, failed: 73, skipped: 1 });
    expect(findings).toHaveLength(3);
    expect(fits("conformance-report", report)).toBe(true);
  });

  it.each<[string, Change]>([
    ["", (file) => delete file.implementation],
    [
      "/results/0/artifacts/admission_receipt/uri",
      (file) => (file.results[0].artifacts.admission_receipt.uri = "junk"),
    ],
    ["/results/0/checks/0/pass", (file) => file.results[0].checks.unshift({ name: "ours", pass: false })],
  ])("warns at %j, and fails if strict", async (pointer, change) => {
    const checkout = copyCheckout();
    checkout.edit(RESULTS, change);
    expect(await compareResults(filesOf(checkout))).toMatchObject({
      ok: true,
      findings: [{ rule: "vate/loose-result", pointer }],
    });
    expect((await compareResults({ ...filesOf(checkout), strict: true })).ok).toBe(false);
  });

  it("passes generated receipts, and warns of a copy", async () => {
    const checkout = copyCheckout();
    generate(checkout);
    expect(await compareResults(filesOf(checkout))).toMatchObject({ ok: true, findings: [] });
    const { receipt_id } = checkout.read(checkout.artifactsOf(LINKED).admission_receipt);
    generate(checkout, {
      admission: (one) => (one.receipt_id = receipt_id),
      post: (one) => (one.admission.receipt_id = receipt_id),
    });
    expect(await compareResults(filesOf(checkout))).toMatchObject({
      ok: true,
      findings: [{ rule: "vate/copied-receipt" }],
    });
  });

  it.each<[RegExp, Parameters<typeof generate>[1]]>([
    [/subject.actor is "other"/, { admission: (one) => (one.subject.actor = "other") }],
    [/role is "judge"/, { post: (one) => (one.issuer.role = "judge") }],
    [/admission.digest is "0+"/, { post: (one) => (one.admission.digest.value = "0".repeat(64)) }],
    [/uri is "b.json"/, { post: (one) => (one.admission.uri = "b.json") }],
    [/local_path is "\.\./, { cited: (one) => (one.admission_receipt.local_path = "../conformance/a.json") }],
    [/lies outside/, { cited: (one) => (one.admission_receipt.local_path = "link.json") }],
    [/larger than 8 MiB/, { cited: (one) => (one.admission_receipt.local_path = "large.json") }],
  ])("fails a generated pair where %s", async (message, changes) => {
    const checkout = copyCheckout();
    symlinkSync(
      checkout.path(checkout.artifactsOf(LINKED).admission_receipt),
      checkout.path("examples/conformance/link.json"),
    );
    if (message.source.includes("MiB"))
      writeFileSync(checkout.path("examples/conformance/large.json"), "{}".padEnd(8 * 2 ** 20 + 1));
    generate(checkout, changes);
    const result = await compareResults(filesOf(checkout));
    expect(failedIds(result)).toEqual([LINKED]);
    expect(result.findings).toMatchObject([{ message: expect.stringMatching(message) }]);
  });
});

describe.skipIf(!hasShared)("verify-bundle", () => {
  async function bundle(compared = true) {
    const checkout = copyCheckout();
    const { corpusRoot, path } = checkout;
    const options = { corpusRoot, report: path("report.json"), implementationReport: { path: path("ours.json") } };
    const sutResults = compared ? checkout.sutResults : undefined;
    if (sutResults) generate(checkout);
    await (sutResults ? compareResults({ ...options, sutResults }) : runCorpus(options));
    const verify = (more = {}) =>
      verifyBundle({
        corpusRoot,
        sutResults,
        conformanceReport: path("report.json"),
        implementationReport: path("ours.json"),
        ...more,
      });
    const rehash = () =>
      checkout.edit("ours.json", (ours) => (ours.conformance_report.digest = digestOf(checkout.read("report.json"))));
    return { ...checkout, verify, rehash };
  }

  it.each([
    [false, 17],
    [true, 28],
  ])("passes a fresh bundle (of a comparison: %s) with %i checks", async (compared, total) => {
    const { report, findings } = await (await bundle(compared)).verify({ strict: true });
    expect([report.summary, findings]).toEqual([{ total, passed: total, failed: 0 }, []]);
    expect(fits("report-bundle-verification", report)).toBe(true);
  });

  it.each<[string, string, Change]>([
    ["corpus_index.digest", "examples/receipts/admission-allow.example.json", (one) => (one.receipt_id = "other")],
    ["corpus_index.manifest", `${CORPUS}/corpus.json`, (one) => one.manifest.pop()],
    ["conformance_report.version", "report.json", (one) => (one.version = "other")],
    ["conformance_report.corpus.digest", "report.json", (one) => delete one.corpus],
    [
      "implementation_report.conformance_report.digest",
      "report.json",
      (one) => (one.checked_at = "2030-01-01T00:00:00Z"),
    ],
    [
      "conformance_report.sut_results.artifact_mode_counts",
      "report.json",
      (one) => (one.cases[0].artifact_mode = "generated-receipts"),
    ],
    ["implementation_report.profile", "ours.json", (one) => (one.profile = "other")],
    ["implementation_report.corpus.manifest", "ours.json", (one) => one.corpus.manifest.reverse()],
    [
      "implementation_report.conformance_report.digest_basis",
      "ours.json",
      (one) => (one.conformance_report.digest_basis = "exact-bytes"),
    ],
    ["implementation_report.summary", "ours.json", (one) => one.summary.passed++],
    ["implementation_report.status", "ours.json", (one) => (one.status = "partial")],
    ["implementation_report.case_results", "ours.json", (one) => (one.case_results[9].pass = false)],
    ["implementation_report.artifact_mode_counts", "ours.json", (one) => delete one.artifact_mode_counts],
    ["conformance_report.sut_results.digest", RESULTS, (one) => (one.results[0].outcome = "deny")],
    ["conformance_report.sut_results.implementation", RESULTS, (one) => (one.implementation.name = "other")],
    [`sut_results.generated_artifacts.${LINKED}`, "examples/conformance/p.json", (one) => (one.receipt_id = "other")],
  ])("fails %s once %s is changed", async (name, file, change) => {
    const { edit, verify } = await bundle();
    edit(file, change);
    const { ok, report } = await verify();
    expect(ok).toBe(false);
    expect(report.checks).toContainEqual(expect.objectContaining({ name, pass: false }));
  });

  it("fails a comparison without its results, and names an unreadable report once", async () => {
    const { verify, path } = await bundle();
    expect(await verify({ sutResults: undefined })).toMatchObject({
      ok: false,
      findings: [{ pointer: "/sut_results" }],
    });
    writeFileSync(path("report.json"), '{\n"a": 1,\n}');
    expect(await verify()).toMatchObject({ ok: false, findings: [{ line: 2 }] });
  });

  it("fails passing reports hashed anew beside failing results", async () => {
    const { edit, read, verify, rehash } = await bundle();
    edit(RESULTS, (one) => (one.results[0].outcome = "deny"));
    edit("report.json", (one) => (one.sut_results.digest = digestOf(read(RESULTS))));
    rehash();
    expect(await verify()).toMatchObject({
      ok: false,
      summary: undefined,
      findings: [{ rule: "vate/unearned-report", pointer: "/cases/0/pass" }],
    });
    expect((await verify()).report.status).toBe("fail");
  });

  it("fails reports with no cases", async () => {
    const { edit, verify, rehash } = await bundle(false);
    edit("report.json", (one) => (one.cases = []));
    edit("ours.json", (one) => (one.case_results = []));
    rehash();
    expect(await verify()).toMatchObject({
      ok: false,
      findings: [{ rule: "vate/unearned-report", pointer: "/cases" }],
    });
  });
});
