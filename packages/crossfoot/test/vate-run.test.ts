import { existsSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, readShared, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot, executable } from "./cli.js";

const corpus = ["--corpus-root", sharedPath("data/vate/conformance/al2-vate-v0.3")];

describe.skipIf(!hasShared)("on the VATE corpus", () => {
  it("holds every acceptance case", { timeout: 300_000 }, () => {
    const { status, stdout } = spawnSync(process.execPath, [sharedPath("run-vate-cases"), executable]);
    expect(status, String(stdout)).toBe(0);
  });

  it("puts each flag in the implementation report, and verifies the bundle", async () => {
    const cwd = scratchFolder();
    const flags = Object.entries({
      report: "out/report.json",
      now: "2026-07-01T09:00:00+09:00",
      "implementation-report": "ours.json",
      "implementation-report-uri": "https://example.org/ours.json",
      "conformance-report-uri": "https://example.org/report.json",
      "publication-controlled-origin": "https://example.org",
      "publication-published-at": "2026-07-02T00:00:00Z",
      "publication-immutability": "git_commit",
      "proof-uri": "https://example.org/proof",
      "proof-key-ref": "key-1",
      "proof-covered-artifact": "release_bundle",
      "implementation-name": "Vérifier",
      "implementation-version": "2",
      "implementation-repo": "https://example.org/source",
      environment: "CI",
    }).flatMap(([name, value]) => [`--${name}`, value]);
    expect((await crossfoot(["vate", "run", ...corpus, ...flags], { cwd })).status).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, "ours.json"), "ascii"))).toMatchObject({
      generated_at: "2026-07-01T00:00:00Z",
      implementation: { name: "Vérifier", version: "2", source: "https://example.org/source", environment: "CI" },
      conformance_report: { uri: "https://example.org/report.json" },
      publication: {
        uri: "https://example.org/ours.json",
        controlled_origin: "https://example.org",
        published_at: "2026-07-02T00:00:00Z",
        immutability: "git_commit",
      },
      proofs: [
        { format: "other", uri: "https://example.org/proof", key_ref: "key-1", covered_artifact: "release_bundle" },
      ],
    });
    const bundle = [
      "--conformance-report",
      "out/report.json",
      "--implementation-report",
      "ours.json",
      "--format",
      "json",
    ];
    const verified = await crossfoot(["vate", "verify-bundle", ...corpus, ...bundle], { cwd });
    expect([verified.status, verified.json().checks]).toEqual([0, { total: 17, passed: 17, failed: 0 }]);
  });

  it("sums up a partial submission", async () => {
    const results = readShared("data/vate/examples/conformance/sut-results-pass.example.json") as any;
    const cwd = scratchFolder({ "results.json": JSON.stringify({ ...results, results: results.results.slice(0, 3) }) });
    const { status, stdout } = await crossfoot(["vate", "compare", ...corpus, "--sut-results", "results.json"], {
      cwd,
    });
    expect(status).toBe(1);
    expect(stdout).toContain("3 attempted, 3 passed, 0 failed, 72 skipped");
  });
});

it.each([
  [["run"], "--corpus-root"],
  [["run", "--corpus-root", ".", "--proof-format", "other"], "--proof-format needs --proof-uri"],
  [["run", "--corpus-root", ".", "--proof-uri", "urn:a:b"], "--proof-uri needs --implementation-report"],
  [["run", "--corpus-root", ".", "--implementation-report", "ours.json"], "--report or --conformance-report-uri"],
])("refuses the usage %j", async (args, said) => {
  const { status, stderr } = await crossfoot(["vate", ...args], { cwd: scratchFolder() });
  expect([status, stderr]).toEqual([2, expect.stringContaining(said)]);
});

it.each([
  "run --corpus-root absent --report out.json",
  "index --corpus-root absent --out out.json",
  "compare --corpus-root absent --sut-results a.json --report out.json",
  "compare --corpus-root a/b --sut-results absent --report out.json",
  "verify-bundle --corpus-root a/b --conformance-report absent --implementation-report a.json --report out.json",
  "verify-bundle --corpus-root a/b --conformance-report a.json --implementation-report absent --report out.json",
])("vate %s exits with 2 and writes nothing", async (line) => {
  const cwd = scratchFolder({ "a.json": "{}", "a/b/corpus.json": "{}" });
  const { status, stderr } = await crossfoot(["vate", ...line.split(" ")], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot read absent: there is no such file or folder")]);
  expect(existsSync(join(cwd, "out.json"))).toBe(false);
});

it("the runner's commands do not wait for jose to load", async () => {
  const spy = 'process.on("exit", () => console.error(Object.keys(require.cache).join()))';
  const folder = scratchFolder({ "spy.cjs": spy, "conformance/empty/corpus.json": "{}" });
  const nodeArgs = ["--require", join(folder, "spy.cjs")];
  const loadsJose = async (...args: string[]) =>
    /[\\/]jose[\\/]/.test((await crossfoot(["vate", ...args], { nodeArgs })).stderr);
  for (const name of ["run", "compare", "index", "verify-bundle"]) expect(await loadsJose(name, "--help")).toBe(false);
  expect(await loadsJose("run", "--corpus-root", join(folder, "conformance/empty"))).toBe(false);
  expect(await loadsJose("keygen", "--issuer", "did:web:a.example", "--out", join(folder, "key"))).toBe(true);
});
