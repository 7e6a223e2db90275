import { html, summaryPage } from "@crossfoot/core/html";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished } from "vitest";
import { hasBrowser, inFirefox } from "./browsers.js";
import { getRun } from "./runs.js";
import { DESKTOP, example, it, PHONE } from "./page.js";

async function barriersOn(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = (await page.evaluate("axe.run()")) as axe.AxeResults;
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

async function tabTo(page: Page, name: string) {
  const target = page.getByRole("button", { name });
  for (let presses = 0; presses < 20; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab does not reach ${name}`);
}

describe.skipIf(!hasBrowser)("the page", () => {
  it.for([
    ["a light desktop", "light", DESKTOP],
    ["a dark phone", "dark", PHONE],
  ] as const)("fits %s, with no barrier that axe can find", async ([, colorScheme, size], { app }) => {
    const { page, drop, verdict } = app;
    await page.setViewportSize(size);
    // Firefox cannot be told this by a driver.
    if (!inFirefox) await page.emulateMedia({ colorScheme });
    expect(await barriersOn(page)).toEqual([]);
    const names = ["leak/wrong.json", "fidelity/wrong.json", "aap/ledger.jsonl"];
    await drop(Object.fromEntries(names.map((name) => [`${"long".repeat(20)}/${name}`, example(name)])));
    await verdict("Failed");
    expect(await barriersOn(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(size.width);
    await app.startOver();
    await drop(getRun("fidelity", "bad").sent);
    await verdict("The result is bad");
    expect(await barriersOn(page)).toEqual([]);
  });

  it("does the whole job by keyboard", async ({ app: { page, verdict } }) => {
    await page.getByRole("button", { name: "Open files" }).focus();
    await tabTo(page, "Leak report, with mistakes");
    await page.keyboard.press("Enter");
    await verdict("1 error");
    await tabTo(page, "Change to");
    await page.keyboard.press("Enter");
    await verdict("not verified");
    expect(await page.evaluate(() => document.activeElement?.getAttribute("role"))).toBe("status");
  });
});

describe.skipIf(!hasBrowser)("an HTML report", () => {
  it("fits a phone, has no barrier that axe can find, and runs its own script alone", async ({ browser }) => {
    const page = await browser.newPage({ viewport: PHONE });
    onTestFinished(() => page.close());
    const open = (report: string | Buffer) =>
      page.goto(`data:text/html;base64,${Buffer.from(report).toString("base64")}`);
    for (const standard of ["leak", "aap", "fidelity"] as const) {
      await open(getRun(standard, "bad").sent[standard === "aap" ? "reputation.html" : "report.html"]!);
      await page.evaluate(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
    }
    expect(await barriersOn(page)).toEqual([]);
    const summary = { headline: "a", verdict: "holds" as const, reason: "b", next: "c", doubts: [] };
    const verify = html`<script>document.title += " another";</script>`;
    await open(summaryPage({ title: "Ran:", summary, sections: [], verify, script: 'document.title += " its own";' }));
    expect(await page.title()).toBe("Ran: its own");
  });
});
