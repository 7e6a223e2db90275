import { describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { example, it, PHONE } from "./page.js";

const WALD = example("leak/wrong.json");
const MENDED = WALD.replace("[0.0527, 0.15]", "[0.0624, 0.1605]");
const ACCENTED = WALD.replace("Example test lab", "Laboratoire d'été");
const lineOf = (text: string, part: string) => text.slice(0, text.indexOf(part)).split("\n").length;

describe.skipIf(!hasBrowser)("the editor", () => {
  it("marks a finding at its place, and follows typing", async ({ app }) => {
    const { page, paste, press, verdict, findings } = app;
    await paste(WALD);
    await verdict("1 error");
    await press(`Line ${lineOf(WALD, "ci95")}`);
    expect((await page.locator(".cm-lintRange-error").allTextContents()).join("")).toBe("[0.0527, 0.15]");
    await page.keyboard.insertText("[0.0624, 0.1605],");
    await findings.filter({ hasText: "core/syntax" }).waitFor();
    await page.keyboard.press("Backspace");
    await verdict("not verified");
    expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  });

  it("puts the cursor where a missing comma belongs", async ({ app: { page, drop, verdict, findings, saved } }) => {
    await drop({ "report.json": MENDED.replace(/,(?=\s+"ci95")/, "") });
    await verdict("Failed");
    await findings.getByRole("button", { name: /^Line/ }).click();
    await page.keyboard.type(",");
    await verdict("not verified");
    expect((await saved()).text).toBe(MENDED);
  });

  it("leads from a fix to Save, on a phone's screen", async ({ app: { page, drop, press, verdict, saved } }) => {
    await page.setViewportSize(PHONE);
    const save = page.getByRole("button", { name: "Save report.json" });
    await drop({ "report.json": WALD });
    await verdict("1 error");
    expect(await save.count()).toBe(0);
    await press(/^Change to/);
    await verdict("not verified");
    const { y, height } = (await save.boundingBox())!;
    expect([y > 0, y + height < PHONE.height]).toEqual([true, true]);
    expect(await saved("#unsaved button")).toMatchObject({ name: "report.json", text: MENDED });
    expect(await save.count()).toBe(0);
  });

  it("applies one fix or all, keeps every other byte, and undoes from anywhere", async ({ app }) => {
    const { page, drop, press, verdict, saved } = app;
    const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    await drop({ "report.json": windows(WALD.replace('"rate": 0.05', '"rate": 5')) });
    await verdict("2 errors");
    await press("Change to 0.05");
    await verdict("1 error");
    expect((await saved()).text).toBe(windows(WALD));
    await page.keyboard.press("ControlOrMeta+z");
    await verdict("2 errors");
    await press("Fix 2 figures");
    await verdict("not verified");
    expect(await saved()).toMatchObject({ name: "report.json", text: windows(MENDED) });
    await press("Undo");
    await verdict("2 errors");
  });

  it("asks before anything discards work, and not once it is saved", async ({ app }) => {
    const { page, drop, pasteOutside, press, verdict, saved } = app;
    const asksOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await drop({ "report.json": WALD });
    await verdict("1 error");
    expect(await asksOnLeaving()).toBe(false);
    await press(/^Change to/);
    await verdict("not verified");
    expect(await asksOnLeaving()).toBe(true);
    for (const discard of [
      () => pasteOutside("some words"),
      () => pasteOutside(WALD),
      () => drop({ "report.json": WALD }),
      () => drop({ "other.json": WALD }),
      () => press("Remove report.json"),
      () => press("Start over"),
    ]) {
      await discard();
      await page.getByRole("dialog").getByText("You have not saved report.json.").waitFor();
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    expect((await saved()).text).toBe(MENDED);
    expect(await asksOnLeaving()).toBe(false);
    await press("Start over");
    await page.locator("#welcome").waitFor();
  });

  it("keeps each file's text and history when an arrow key moves through the files", async ({ app }) => {
    const { page, drop, press, verdict, saved, editor } = app;
    await drop({ "a.json": WALD, "b.json": example("aap/right.json") });
    await press(/^Change to/);
    await verdict("not verified");
    await page.getByLabel("File in the editor").press("ArrowDown");
    await editor.getByText("verification_id").waitFor();
    await page.getByLabel("File in the editor").press("ArrowUp");
    await editor.getByText("verification_id").waitFor({ state: "detached" });
    expect((await saved()).text).toBe(MENDED);
    await press("Undo");
    await verdict("1 error");
  });

  it.for([
    ["Latin-1", Buffer.from(ACCENTED, "latin1"), ACCENTED],
    ["partly Latin-1", Buffer.from(ACCENTED.replace("Labo", "LabÅ\u0091"), "latin1"), ACCENTED.replace("Labo", "Labő")],
  ] as const)("saves a file in %s as it came, and converts it when asked", async ([, bytes, converted], { app }) => {
    const { editor, drop, press, verdict, findings, saved } = app;
    await drop({ "latin.json": bytes });
    await verdict("1 error");
    expect(await findings.first().textContent()).toContain("byte 0xE9 is not UTF-8");
    await editor.press("Enter");
    expect((await saved()).bytes).toEqual(bytes);
    await press("Convert from Latin-1");
    await findings.filter({ hasText: "Wald" }).waitFor();
    expect((await saved()).text).toBe(converted);
  });

  it("reads UTF-16", async ({ app: { drop, verdict, findings } }) => {
    await drop({ "utf16.json": Buffer.from(`\ufeff${ACCENTED}`, "utf16le") });
    await verdict("1 error");
    expect(await findings.first().textContent()).toContain(`Line ${lineOf(WALD, "ci95")}`);
  });

  it("names pasted text for what it is, even over a file", async ({ app: { drop, paste, verdict, saved } }) => {
    await drop({ "report.json": WALD });
    await verdict("1 error");
    for (const [name, text] of [
      ["pasted.yaml", "# a note\ncolour: blue\n"],
      ["pasted.jsonl", '{"a":1}\n{"a":2}\n'],
      ["pasted.json", MENDED],
    ] as const) {
      await paste(text);
      expect(await saved()).toMatchObject({ name, text });
    }
  });

  it("checks as the chosen kind, and forgets it with the next record", async ({ app }) => {
    const { page, paste, drop, verdict, findings, saved } = app;
    for (const next of [() => paste(MENDED), () => drop({ "pasted.yaml": MENDED })]) {
      await paste("colour: blue\n");
      await page.getByLabel("Check as").selectOption("vate-starter");
      await findings.filter({ hasText: "colour" }).first().waitFor();
      await saved();
      await next();
      await verdict("not verified");
      expect(await page.getByLabel("Check as").inputValue()).toBe("");
    }
  });

  it("counts every finding, lists more when asked, and refuses text past its limit", async ({ app }) => {
    const { page, paste, press, verdict, findings } = app;
    await paste(`${JSON.stringify(JSON.parse(WALD))}\n`.repeat(300));
    await verdict("300 errors");
    expect(await findings.count()).toBe(10);
    await press(/^Show more/);
    expect(await findings.count()).toBe(210);
    await paste("\n".repeat(500_001));
    await page.getByRole("alert").getByText("too long for the editor").waitFor();
    await verdict("300 errors");
  });
});
