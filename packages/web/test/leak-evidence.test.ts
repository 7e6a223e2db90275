import { createHash } from "node:crypto";
import { beforeAll, describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { getRun } from "./runs.js";
import { example, it, PHONE } from "./page.js";

const VERIFIED = /^✓Verified/;

describe.skipIf(!hasBrowser)("a leak report and its evidence", () => {
  let report: string, records: string, testSet: string;
  beforeAll(() => {
    const folder = getRun("leak", "bad").sent;
    [report, records, testSet] = [
      String(folder["report.json"]),
      String(folder["records.jsonl"]),
      String(folder["requests.jsonl"]),
    ];
  });

  it("are verified whatever their names and order, and are green only while all are there", async ({ app }) => {
    const { drop, press, verdict, greens } = app;
    const { sent } = getRun("leak", "good");
    await drop({ a: sent["requests.jsonl"]! });
    await drop({ b: sent["records.jsonl"]! });
    await verdict("Missing: the leak report");
    expect(await greens()).toEqual([]);
    await drop({ c: sent["report.json"]! });
    await verdict(VERIFIED);
    expect(await greens()).not.toEqual([]);
    await press("Remove b");
    await verdict("Missing: its raw records");
    expect(await greens()).toEqual([]);
  });

  it("show a failure on a phone, wherever it is scrolled to", async ({ app }) => {
    const { page, drop, verdict, greens, findings } = app;
    await page.setViewportSize(PHONE);
    await drop({ "report.json": report, "requests.jsonl": testSet });
    await verdict("not verified");
    const scrollToEnd = () => page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await scrollToEnd();
    await drop({ "records.jsonl": records.replace('"verdict":"leaked"', '"verdict":"recognised"') });
    await verdict("Failed");
    expect((await findings.first().boundingBox())!.y).toBeGreaterThan(0);
    expect((await findings.first().boundingBox())!.y).toBeLessThan(PHONE.height * 0.6);
    await scrollToEnd();
    expect(await page.evaluate(() => document.elementFromPoint(180, 40)?.closest("#verdict")?.textContent)).toContain(
      "Failed",
    );
    expect(await greens()).toEqual([]);
  });

  it("fail on a test set with one digit changed, whether it comes with them or after", async ({ app }) => {
    const changed = { "requests.jsonl": testSet.replace(/(?<="text":"[^"]*)[1-8]/, "9") };
    const others = { "report.json": report, "records.jsonl": records };
    for (const drops of [[{ ...others, ...changed }], [others, changed]]) {
      await app.startOver();
      for (const files of drops) await app.drop(files);
      await app.verdict(/Failed 1 error in requests\.jsonl/);
      expect(await app.findings.first().textContent()).toContain("hash");
      expect(await app.fileNames()).toHaveLength(3);
    }
  });

  it("show what the records give beside a changed count, and say when the reader made the change", async ({ app }) => {
    const { page, drop, verdict, findings } = app;
    const forged = JSON.parse(report);
    const [leaks, total] = [forged.results.leakingRequests, forged.results.requestsWithProtectedValues];
    forged.results.leakingRequests -= 5;
    await drop({ "report.json": JSON.stringify(forged, null, 2), "records.jsonl": records, "requests.jsonl": testSet });
    await verdict("Failed");
    await verdict(`${leaks} of ${total}`);
    expect(await app.textOf("#bundles")).not.toContain(`${leaks - 5} of ${total}`);
    await findings
      .filter({ hasText: `the raw records give ${leaks}` })
      .getByRole("button", { name: /line/ })
      .click();
    await page.keyboard.insertText(String(leaks));
    await verdict("Verified You changed report.json.");
  });

  it("do not carry over to the next report, however it comes", async ({ app }) => {
    const next = example("leak/right.json");
    for (const give of [
      () => app.drop({ "report.json": next }),
      () => app.drop({ "next.json": next }),
      () => app.pasteOutside(next),
      () => app.paste(next),
    ]) {
      await app.startOver();
      await app.drop({ "report.json": report, "records.jsonl": records, "requests.jsonl": testSet });
      await app.verdict(VERIFIED);
      await give();
      await app.press("Start over with the new");
      await app.verdict("Missing: its raw records");
      expect(await app.fileNames()).toHaveLength(1);
    }
  });

  it("are not verified by the hash of another tool's records", async ({ app: { drop, verdict } }) => {
    const table = "request,leaked\n1,no\n";
    const hash = createHash("sha256").update(table).digest("hex");
    const vouching = report.replace(JSON.parse(report).provenance.rawRecordsSha256, hash);
    await drop({ "report.json": vouching, "raw.csv": table, "requests.jsonl": testSet });
    await verdict("Missing: raw records in a format that Crossfoot can count");
  });
});
