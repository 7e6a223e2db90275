import { checkText } from "crossfoot";
import { describe, expect, it } from "vitest";
import { example, hasChromium, useBrowser } from "./browser.js";

const WALD = example("leak/wrong");
const MENDED = WALD.replace("[0.0527, 0.15]", "[0.0624, 0.1605]");
const lineOf = (text: string, part: string) => text.slice(0, text.indexOf(part)).split("\n").length;

describe.skipIf(!hasChromium)("the page", () => {
  const visit = useBrowser();

  it("says of each example what the library says in Node", async () => {
    const { page, verdict } = await visit();
    for (const standard of ["leak", "fidelity", "aap", "vate"]) {
      for (const version of ["wrong", "right"]) {
        await page.getByLabel("Load an example").selectOption(`${standard}-${version}.json`);
        await verdict(version === "right" ? "No errors" : /\d errors?/);
        const messages = (await checkText(example(`${standard}/${version}`))).flatMap(({ findings }) => findings);
        const shown = await page.locator(".findings .message").allTextContents();
        expect(shown.sort()).toEqual(messages.map(({ message }) => message).sort());
      }
    }
  });

  it("marks a finding at its place, and follows typing", async () => {
    const { page, paste, verdict, findings } = await visit();
    await paste(WALD);
    await verdict("1 error");
    await page.getByRole("button", { name: `Line ${lineOf(WALD, "ci95")}` }).click();
    expect((await page.locator(".cm-lintRange-error").allTextContents()).join("")).toBe("[0.0527, 0.15]");
    await page.keyboard.type("[0.0624, 0.1605],");
    await verdict("1 error");
    expect(await findings.first().textContent()).toContain("core/syntax");
    await page.keyboard.press("Backspace");
    await verdict("No errors");
    expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByRole("heading", { name: "Do the figures add up?" }).waitFor();
  });

  it("applies one fix or all, keeps every other character, and can undo", async () => {
    const { page, editor, drop, verdict, saved } = await visit();
    const windows = (text: string) => text.replaceAll("\n", "\r\n");
    await drop({ "report.json": windows(WALD.replace('"rate": 0.05', '"rate": 5')) });
    await verdict("2 errors");
    await page.getByRole("button", { name: "Change to 0.05" }).click();
    await verdict("1 error");
    expect(await saved()).toBe(windows(WALD));
    await editor.press("ControlOrMeta+z");
    await verdict("2 errors");
    await page.getByRole("button", { name: "Fix 2 figures" }).click();
    await verdict("No errors");
    expect(await saved()).toBe(windows(MENDED));
  });

  it("reads YAML, and checks as the kind that is chosen", async () => {
    const { page, paste, verdict } = await visit();
    await paste("colour: blue\n");
    await verdict("1 error");
    await page.getByLabel("Check as").selectOption("vate-starter");
    await verdict("VATE starter");
  });

  it("reads a dropped file as the CLI does", async () => {
    const { page, drop, verdict, findings, saved } = await visit();
    const accented = WALD.replace("Example test lab", "Laboratoire d'été");
    await drop({ "latin.json": Buffer.from(accented, "latin1") });
    await verdict("1 error");
    expect(await findings.first().textContent()).toContain("byte 0xE9 is not UTF-8");
    await drop({ "utf16.json": Buffer.from(`\ufeff${accented}`, "utf16le") });
    await verdict("leak report");
    expect(await findings.first().textContent()).toContain(`Line ${lineOf(WALD, "ci95")}`);
    await drop({ "report.pdf": "%PDF-1.7" });
    await page.getByRole("alert").getByText("report.pdf was not opened: this is a PDF").waitFor();
    expect(await saved()).toBe(accented);
  });

  it("draws the stated interval against the recomputed one", async () => {
    const { page, paste, verdict } = await visit();
    const chart = page.getByRole("table", { name: "Requests that leaked" });
    await paste(WALD);
    await verdict("1 error");
    const rows = await chart.locator("tbody tr").allTextContents();
    expect(rows.slice(0, 2)).toEqual([
      "Stated disagrees10.14% 5.27% to 15%",
      "Recomputed 15 of 14810.14% 6.24% to 16.05%",
    ]);
    expect(rows.slice(2).map((row) => row.slice(0, 15))).toEqual([
      "Run 1 14 of 148",
      "Run 2 15 of 148",
      "Run 3 14 of 148",
    ]);
    const leftOf = async (selector: string, index: number) =>
      (await chart.locator(selector).nth(index).boundingBox())!.x;
    const [zero, fivePercent] = [await leftOf(".tick", 0), await leftOf(".tick", 1)];
    const valueAt = (x: number) => (0.05 * (x - zero)) / (fivePercent - zero);
    expect(valueAt(await leftOf(".bar", 0))).toBeCloseTo(0.0527, 3);
    expect(valueAt(await leftOf(".bar", 1))).toBeCloseTo(0.0624, 3);
  });

  it.each([
    ["percentages", WALD.replace("[0.0527, 0.15]", "[6.24, 16.05]"), /disagrees.*off the scale/],
    ["a fault of shape", WALD.replace('"release"', "1"), /Stated not checked/],
    ["an impossible count", WALD.replace('"leakingRequests": 15', '"leakingRequests": 150'), /cannot be drawn/],
  ])("draws no false agreement for %s", async (_, text, words) => {
    const { page, paste, verdict } = await visit();
    await paste(text);
    await verdict(/\d errors?/);
    expect(await page.locator("#drawing").textContent()).toMatch(words);
  });

  it("shows a fidelity result's categories", async () => {
    const { page, paste, verdict } = await visit();
    await paste(example("fidelity/wrong"));
    await verdict("Fidelity");
    const { score, weight, classification, indicators } = JSON.parse(example("fidelity/wrong")).categories
      .generativeFidelity;
    const group = page.locator("tbody", { hasText: "Generative fidelity" });
    expect(await group.getByRole("row").first().textContent()).toBe(
      `Generative fidelity ${classification} weight ${weight}${score}`,
    );
    expect(await group.getByRole("row").count()).toBe(1 + indicators.length);
  });

  it("counts all of a large paste, lists a part, and refuses what is past the limit", async () => {
    const { page, paste, verdict, findings } = await visit();
    await paste(`${JSON.stringify(JSON.parse(WALD))}\n`.repeat(3000));
    await verdict(/3,000 errors.*3,000 records/);
    expect(await findings.count()).toBe(200);
    await paste("\n".repeat(500_001));
    await page.getByRole("alert").getByText("past this page's limit").waitFor();
    await verdict("3,000 errors");
    await paste("{}\n".repeat(100_001));
    await verdict(/Not checked.*100,000 records/);
  });

  it("stays alive during a check that never ends, and drops it when the text changes", async () => {
    const { page, paste, verdict } = await visit();
    await paste(MENDED);
    await verdict("No errors");
    const worker = page.workers()[0]!;
    await worker.evaluate("void (self.postMessage = () => { for (;;); })");
    await paste("{");
    await page.locator("#verdict", { hasText: "Checking" }).waitFor();
    await Promise.all([worker.waitForEvent("close"), paste(WALD)]);
    await verdict("1 error");
  });
});
