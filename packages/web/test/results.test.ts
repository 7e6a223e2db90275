import { verify } from "crossfoot/verify";
import { describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { example, it } from "./page.js";

const WALD = example("leak/wrong.json");

/** A result of the example's agent on a day of March, with every score and class set alike. */
function fidelityOn(day: number, score: number, classification: string) {
  const changes: Record<string, unknown> = {
    score,
    classification,
    passed: score > 0.5,
    measurementId: `m-${day}`,
    timestamp: `2026-03-0${day}T10:00:00Z`,
  };
  const result = JSON.parse(example("fidelity/right.json"), (key, value) => changes[key] ?? value);
  return JSON.stringify({ ...result, metadata: undefined });
}

describe.skipIf(!hasBrowser)("the results", () => {
  it("fail a rules file that does not compile", async ({ app: { page, drop, verdict } }) => {
    await drop({ "rules.yaml": 'rules: [{ id: a, tool: pay, deny: "arg.amount > 1" }]' });
    await verdict("Failed");
    expect(await page.locator("#findings").textContent()).toContain("/rules/0/deny");
  });

  it("are the library's, for each example, and never green without evidence", async ({ app }) => {
    const folders = {
      "Leak report": "leak",
      "Fidelity result": "fidelity",
      "AAP record": "aap",
      "VATE starter": "vate",
    };
    for (const [title, folder] of Object.entries(folders)) {
      for (const [version, word] of [
        ["wrong", "with mistakes"],
        ["right", "correct"],
      ]) {
        await app.startOver();
        await app.press(`${title}, ${word}`);
        await app.verdict(version === "right" ? "Consistent, but not verified" : "Failed");
        const bytes = Buffer.from(example(`${folder}/${version}.json`));
        const { findings } = await verify([{ path: `${folder}-${version}.json`, bytes, named: true }]);
        const errors = findings.filter(({ severity }) => severity === "error").map(({ message }) => message);
        expect(await app.page.locator('.findings [data-tone="bad"] .message').allTextContents()).toEqual(errors);
        expect(await app.greens()).toEqual([]);
      }
    }
  });

  it("fail a ledger whose records are each valid", async ({ app: { drop, verdict, greens } }) => {
    await drop({ "wrong-ledger.json": example("aap/wrong-ledger.json") });
    await verdict(/Failed \d/);
    expect(await greens()).toEqual([]);
  });

  it("account for a file that was not checked", async ({ app: { drop, verdict, page } }) => {
    await drop({ "report.pdf": "%PDF-1.7" });
    await verdict(/Nothing to verify.*ask for the files behind it/);
    await drop({ "report.json": example("leak/right.json") });
    await verdict(/not verified.*Not checked: report.pdf/);
    expect(await page.locator("#files li", { hasText: "report.pdf" }).innerText()).toContain("not checked");
    await page.getByLabel("File in the editor").selectOption("report.pdf");
    await page.getByText("report.pdf cannot be shown: this is a PDF").waitFor();
  });

  it("name the page's own control, where the library names a flag", async ({
    app: { paste, verdict, textOf, page },
  }) => {
    await paste("colour: blue\n");
    await verdict("Failed");
    await page.getByText("Why").click();
    expect(await textOf("#findings")).toContain("Check as");
    expect(await textOf("#findings")).not.toMatch(/--|crossfoot [a-z]/);
  });

  it("draw nothing of a record that contradicts itself", async ({ app: { paste, verdict, page } }) => {
    await paste(WALD);
    await verdict(/1 error.*No result/);
    expect(await page.locator("#bundles :is(.summary, .chart)").count()).toBe(0);
  });

  it("lead with an agent's latest result, in whatever order they come", async ({ app: { drop, verdict, page } }) => {
    await drop({
      "a.json": fidelityOn(1, 0.9, "hold"),
      "b.jsonl": `${fidelityOn(3, 0.1, "break")}\n${fidelityOn(2, 0.9, "hold")}\n`,
    });
    await verdict("The result is bad");
    expect(await page.locator("#bundles .plot > svg svg.bad").count()).toBe(1);
  });

  it("draw a ledger's calibration, as what it states", async ({ app: { drop, verdict, page, textOf } }) => {
    await drop({ "ledger.jsonl": example("aap/ledger.jsonl") });
    await verdict("not verified");
    expect(await textOf("#bundles")).toContain("It is not verified.");
    expect(await page.locator("#bundles .plot > svg svg").count()).toBeGreaterThan(1);
  });
});
