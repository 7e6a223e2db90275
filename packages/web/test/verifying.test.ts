import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { repositoryPath } from "@crossfoot/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { hasChromium, useBrowser } from "./browser.js";

const VERIFIED = "verified from its raw records";

/** A real measurement of the toy filter. */
function measure() {
  const cwd = mkdtempSync(join(tmpdir(), "crossfoot-"));
  const executable = repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs");
  const leak = (...args: string[]) =>
    execFileSync(process.execPath, [executable, "leak", ...args], { cwd, stdio: "pipe" });
  const [about, filter] = ["about.json", "toy-filter.mjs"].map((name) => repositoryPath("examples/leak", name));
  leak("generate", "--count", "200", "--seed", "7", "--out", "requests.jsonl");
  leak("measure", "--test-set", "requests.jsonl", "--about", about!, "--module", filter!, "--out", ".");
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  const files = { report: read("report.json"), records: read("records.jsonl"), testSet: read("requests.jsonl") };
  rmSync(cwd, { recursive: true });
  return files;
}

describe.skipIf(!hasChromium)("a leak report beside its raw records", () => {
  const visit = useBrowser();
  let report: string, records: string, testSet: string;
  beforeAll(() => void ({ report, records, testSet } = measure()));

  const vouchingFor = (raw: string) =>
    report.replace(JSON.parse(report).provenance.rawRecordsSha256, createHash("sha256").update(raw).digest("hex"));

  it("is verified when all are dropped at once, whatever their names", async () => {
    const { page, drop, verdict } = await visit();
    await drop({ a: testSet, b: records, c: report });
    await verdict(VERIFIED);
    expect(await page.locator(".evidence p span").allTextContents()).toEqual([
      "b the hash and every count match",
      "a the hash matches",
    ]);
    await page.getByRole("button", { name: "Remove the raw records" }).click();
    await page.getByText("waiting for the raw records").waitFor();
    expect(await page.locator("#verdict").textContent()).not.toContain(VERIFIED);
  });

  it("fails at a count that only the records can refute", async () => {
    const { page, drop, paste, verdict } = await visit();
    const forged = JSON.parse(report);
    forged.results.protectedByFallback++;
    forged.results.protectedByRecognition--;
    await paste(JSON.stringify(forged, null, 2));
    await verdict("No errors");
    await drop({ "records.jsonl": records });
    await verdict("2 errors");
    await page.getByRole("button", { name: /^Line/ }).first().click();
    await page.keyboard.type(String(forged.results.protectedByRecognition + 1));
    await verdict("1 error");
  });

  it("places a changed record in its own file, and not in the report", async () => {
    const { page, drop, paste, verdict, findings } = await visit();
    const changed = records.replace('"verdict":"leaked"', '"verdict":"recognised"');
    const line = changed.split("\n").findIndex((text, index) => text !== records.split("\n")[index]) + 1;
    await drop({ "records.jsonl": changed });
    await page.getByText("waiting for one leak report").waitFor();
    await paste(report);
    await verdict(/\d errors?/);
    await page.getByText("the hash does not match").waitFor();
    await paste(vouchingFor(changed));
    await verdict("1 error");
    expect(await findings.first().textContent()).toContain(`records.jsonl, line ${line}`);
    expect(await page.locator(".cm-lint-marker-error").count()).toBe(0);
  });

  it("vouches only for the hash of another tool's records", async () => {
    const { page, paste, verdict } = await visit();
    const chooser = page.waitForEvent("filechooser");
    const table = "request,leaked\n1,no\n";
    await paste(vouchingFor(table));
    await verdict("No errors");
    await page.getByRole("button", { name: "Add the raw records" }).click();
    await (await chooser).setFiles({ name: "raw.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
    await page.getByText("the hash matches, but the counts are not verified").waitFor();
    expect(await page.locator("#verdict").textContent()).not.toContain(VERIFIED);
  });

  it("is verified without Web Crypto, as on plain HTTP", async () => {
    const { page, drop, paste, verdict } = await visit();
    await paste(report);
    await verdict("No errors");
    const [worker] = page.workers();
    await worker!.evaluate("delete Crypto.prototype.subtle");
    await drop({ "records.jsonl": records });
    await verdict(VERIFIED);
    expect(await worker!.evaluate("Object.keys(crypto.subtle)")).toEqual(["digest"]);
  });
});
