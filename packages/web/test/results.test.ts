import { verify } from "crossfoot/verify";
import { describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { type App, example, it } from "./page.js";

const WALD = example("leak/wrong.json");

const rowsOf = async ({ page }: App) =>
  (await page.locator(".rates").first().locator("> div:not([aria-hidden])").allInnerTexts()).map((row) =>
    row.replace(/\s+/g, " "),
  );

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

  it("draw a leak report's stated interval against the one that its counts give", async ({ app }) => {
    await app.paste(WALD);
    await app.verdict("1 error");
    expect((await rowsOf(app)).slice(0, 3)).toEqual([
      "Stated, and wrong 15 of 148 10.1% 5.3% to 15.0%",
      "From its own counts 15 of 148 10.1% 6.2% to 16.0%",
      expect.stringContaining("Run 1 14 of 148"),
    ]);
    await app.paste(WALD.replace('"leakingRequests": 15', '"leakingRequests": 150'));
    await app.page.getByText("these counts are impossible").waitFor();
  });

  it("lead with an agent's latest result, and let the reader choose another", async ({ app }) => {
    const { page, drop, verdict, textOf } = app;
    await drop({
      "a.json": fidelityOn(1, 0.9, "hold"),
      "b.jsonl": `${fidelityOn(3, 0.1, "break")}\n${fidelityOn(2, 0.9, "hold")}\n`,
    });
    await verdict(/./);
    expect(await textOf("#drawing")).toContain("The latest of its 3 results states break overall");
    expect(await page.locator("#drawing .plot > svg svg.bad").count()).toBe(1);
    expect(await page.locator("#drawing .plot > svg svg.good").count()).toBe(2);
    await page.getByLabel("Show").selectOption({ index: 2 });
    expect(await page.locator("#drawing option:checked").innerText()).toMatch(/2026-03-02.*b\.jsonl, line 2/);
    expect(await textOf("#drawing")).toContain("This result states hold overall");
    expect((await rowsOf(app))[0]).toMatch(/0\.9 hold$/);
    await page.locator("#shown option:checked", { hasText: "b.jsonl" }).waitFor({ state: "attached" });
  });

  it("say when a damaged result is left out of a series", async ({ app: { drop, verdict, textOf } }) => {
    const damaged = JSON.stringify({ ...JSON.parse(fidelityOn(2, 0.1, "break")), timestamp: { toString: 1 } });
    await drop({ "results.jsonl": `${fidelityOn(1, 0.9, "hold")}\n${damaged}\n` });
    await verdict("Failed");
    expect(await textOf("#drawing")).toContain("This leaves out 1 damaged result");
  });

  it("draw a ledger's calibration", async ({ app: { drop, verdict, page, textOf } }) => {
    const ledger = example("aap/ledger.jsonl");
    await drop({ "ledger.jsonl": ledger });
    await verdict(/./);
    expect(await textOf("#drawing")).toMatch(`Its ${ledger.match(/"verification_id"/g)!.length} forecasts stated`);
    expect(await page.locator("#drawing .plot > svg svg").count()).toBe(
      await page.locator("#drawing tbody tr").count(),
    );
  });
});
