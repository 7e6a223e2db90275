import axe from "axe-core";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { hasChromium, PHONE, useBrowser } from "./browser.js";

async function barriersOn(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = (await page.evaluate("axe.run()")) as axe.AxeResults;
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

async function tabTo(page: Page, name: string, key = "Tab") {
  const target = page.getByRole("button", { name });
  for (let presses = 0; presses < 20; presses++) {
    await page.keyboard.press(key);
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`${key} does not reach ${name}`);
}

describe.skipIf(!hasChromium)("the page", () => {
  const visit = useBrowser();

  it.each([
    ["a light desktop", { colorScheme: "light" }],
    ["a dark phone", { colorScheme: "dark", ...PHONE }],
  ] as const)("fits %s, with no barrier that axe can find", async (_, options) => {
    const { page, verdict } = await visit(options);
    expect(await barriersOn(page)).toEqual([]);
    for (const name of ["leak-wrong.json", "fidelity-wrong.json", "aap-right.json"]) {
      await page.getByLabel("Load an example").selectOption(name);
      await verdict("error");
      expect(await barriersOn(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()!.width);
    }
  });

  it("does the whole job by keyboard", async () => {
    const { page, verdict } = await visit();
    await tabTo(page, "Leak report, with mistakes");
    await page.keyboard.press("Enter");
    await verdict("1 error");
    await tabTo(page, "Change to");
    await page.keyboard.press("Enter");
    await verdict("No errors");
    expect(await page.evaluate(() => document.activeElement?.getAttribute("role"))).toBe("status");
    const chooser = page.waitForEvent("filechooser");
    await tabTo(page, "Open a file", "Shift+Tab");
    await page.keyboard.press("Enter");
    await (await chooser).setFiles({ name: "broken.json", mimeType: "application/json", buffer: Buffer.from("{") });
    await verdict("1 error");
  });
});
