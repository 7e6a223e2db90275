// Writes docs/page.png: the built page, given a real measurement whose report claims fewer leaks than were found.
import { pathToFileURL } from "node:url";
import { roundFigure, wilson } from "@crossfoot/core/figures";
import { repositoryPath } from "@crossfoot/testing";
import { launch } from "./browsers.js";
import { getRun } from "./runs.js";

const HIDDEN_LEAKS = 30;

const { "report.json": honest, "records.jsonl": records, "requests.jsonl": requests } = getRun("leak", "bad").sent;
const report = JSON.parse(String(honest));
const { results } = report;
const [leaks, total] = [results.leakingRequests - HIDDEN_LEAKS, results.requestsWithProtectedValues];
Object.assign(results, {
  leakingRequests: leaks,
  rate: roundFigure(leaks / total),
  ci95: wilson(leaks, total).map((bound) => roundFigure(bound)),
});
const files = {
  "report.json": JSON.stringify(report, null, 2),
  "records.jsonl": records!,
  "requests.jsonl": requests!,
};

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1240, height: 720 } });
await page.goto(pathToFileURL(repositoryPath("packages/web/dist/index.html")).href);
await page
  .locator("#file-picker")
  .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
await page.locator(".cm-lintRange-error").first().waitFor();
await page.locator("#bundles .summary").waitFor();
await page.screenshot({ path: repositoryPath("docs/page.png") });
await browser.close();
