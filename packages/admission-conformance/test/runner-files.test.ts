import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { mutations, scratchFolder, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareResults, indexCorpus, runCorpus } from "../src/node/index.js";

const receipt = { decision: { outcome: "deny", reason_codes: ["PERMIT_EXPIRED", "FAIL_CLOSED"] } };
const theCase = {
  case_id: "ours",
  category: "negative",
  artifacts: { admission_receipt: "receipts/a.json" },
  expected: { admission_decision: "deny", should_execute: false, reason_codes: ["PERMIT_EXPIRED", "FAIL_CLOSED"] },
};

/** A checkout with one case, beside a receipt that is not part of it. */
function checkout(changed: unknown = theCase, files: Record<string, string | Uint8Array> = {}) {
  const folder = scratchFolder({
    "outside.json": JSON.stringify(receipt),
    "top/receipts/a.json": JSON.stringify(receipt),
    "top/conformance/v/cases/ours.json": JSON.stringify(changed),
    ...files,
  });
  return { corpusRoot: join(folder, "top/conformance/v"), path: (name: string) => join(folder, name) };
}

const errorsOf = ({ findings }: { findings: { severity: string }[] }) =>
  findings.filter(({ severity }) => severity === "error");

describe("a corpus of one's own", () => {
  it("runs, and gets an index without having had one", async () => {
    const { corpusRoot } = checkout();
    expect(await runCorpus({ corpusRoot, now: 0 })).toMatchObject({
      ok: true,
      report: { checked_at: "1970-01-01T00:00:00Z" },
    });
    const { index } = await indexCorpus({ corpusRoot });
    expect(index).toMatchObject({
      root: "conformance/v",
      manifest: [{ path: "conformance/v/cases/ours.json" }, { path: "receipts/a.json" }],
    });
  });

  it("fails if it has no cases", async () => {
    const { path } = checkout();
    expect(await runCorpus({ corpusRoot: path("top/conformance/w") })).toMatchObject({
      ok: false,
      findings: [{ rule: "vate/corpus" }],
    });
  });

  it.each(["../outside.json", "link.json", "up/outside.json"])(
    "does not follow %s out of the checkout",
    async (cited) => {
      const { corpusRoot, path } = checkout({ ...theCase, artifacts: { admission_receipt: cited } });
      symlinkSync(path("outside.json"), path("top/link.json"));
      symlinkSync(path(""), path("top/up"));
      const result = await runCorpus({ corpusRoot });
      expect(result.report.corpus.artifact_count).toBe(1);
      expect(errorsOf(result)).toMatchObject([{ message: expect.stringContaining("lies outside") }]);
    },
  );

  it("lists a file once, under its real path", async () => {
    const { corpusRoot, path } = checkout({
      ...theCase,
      artifacts: { admission_receipt: "link.json", again: "./receipts//a.json" },
    });
    symlinkSync(path("top/receipts/a.json"), path("top/link.json"));
    expect((await indexCorpus({ corpusRoot })).index).toMatchObject({ manifest: [{}, { path: "receipts/a.json" }] });
  });

  it.each([
    [/byte order mark/, `\ufeff${JSON.stringify(receipt)}`],
    [/UTF-8/, Buffer.from(`\ufeff${JSON.stringify(receipt)}`, "utf16le")],
    [/UTF-8/, Buffer.from('{"a": "é"}', "latin1")],
    [/comma/, '{"a": 1,}'],
    [/empty/, ""],
    [/not a JSON object/, "[]"],
    [/more than 200,000 values/, `[${"{},".repeat(100_000)}{}]`],
    [/nested/, "[".repeat(20_000) + "]".repeat(20_000)],
  ])("says %s of a receipt that cannot be read", async (cause, content) => {
    const result = await runCorpus({ corpusRoot: checkout(theCase, { "top/receipts/a.json": content }).corpusRoot });
    expect(errorsOf(result)).toMatchObject([
      { file: expect.stringMatching(/a\.json$/), message: expect.stringMatching(cause) },
    ]);
  });

  it("replaces a report or an index only with force", async () => {
    const { corpusRoot, path } = checkout(theCase, { "old.json": "{}" });
    const [report, fresh] = [path("old.json"), path("new.json")];
    const refused = { reason: "would-overwrite" };
    await expect(
      runCorpus({ corpusRoot, report: fresh, implementationReport: { path: report } }),
    ).rejects.toMatchObject(refused);
    await expect(indexCorpus({ corpusRoot, out: report })).rejects.toMatchObject(refused);
    expect([existsSync(fresh), readFileSync(report, "utf8")]).toEqual([false, "{}"]);
    await runCorpus({ corpusRoot, report, force: true });
    expect(readFileSync(report, "utf8")).toContain("vate-conformance-report");
  });

  it("never writes over an input", async () => {
    const { corpusRoot, path } = checkout();
    await expect(runCorpus({ corpusRoot, report: path("top/receipts/a.json") })).rejects.toThrow("would replace");
    await expect(
      compareResults({ corpusRoot, sutResults: path("outside.json"), report: path("outside.json") }),
    ).rejects.toThrow("would replace");
    await expect(
      runCorpus({ corpusRoot, report: path("r.json"), implementationReport: { path: path("r.json") } }),
    ).rejects.toThrow("would replace");
    expect(JSON.parse(readFileSync(path("outside.json"), "utf8"))).toEqual(receipt);
  });

  it("gives an error finding exactly when it fails, however a case is changed", async () => {
    const cited = { artifact: "admission_receipt" };
    const full = {
      ...theCase,
      integrity_checks: [{ ...cited, expected_digest: { value: "0" }, expect_match: false }],
      artifact_reference_checks: [
        { ...cited, expect_match: false, reference_paths: [{ ...cited, path: "decision.reason_codes[0]" }] },
      ],
      attenuation_checks: [{ ...cited, source_path: "decision", expect_valid: false }],
      trust_checks: [{ trust_bundle: "admission_receipt", issuer_id: "i", kid: "k", expect_trusted: false }],
    };
    expect((await runCorpus({ corpusRoot: checkout(full).corpusRoot })).ok).toBe(true);
    for (const changed of fc.sample(mutations([full]), { seed: SEED, numRuns: 200 })) {
      const result = await runCorpus({ corpusRoot: checkout(changed).corpusRoot });
      expect(errorsOf(result).length === 0, JSON.stringify(changed)).toBe(result.ok);
    }
  });
});
