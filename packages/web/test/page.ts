import { readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import type { Browser, Page } from "playwright-core";
import { expect, test } from "vitest";
import { serve } from "../scripts/serve.js";
import { launch } from "./browsers.js";

export type Files = Record<string, string | Uint8Array>;
export type App = Awaited<ReturnType<typeof visit>>;

export const PHONE = { width: 360, height: 640 };
export const DESKTOP = { width: 1280, height: 720 };

export const example = (name: string) => readFileSync(repositoryPath("examples", name), "utf8");

/** `app` is the page, emptied. A test fails if the page throws, or has a complaint on its console. */
export const it = test.extend<{ browser: Browser; loaded: App; app: App }>({
  browser: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launch();
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  loaded: [
    async ({ browser }, use) => {
      const { server, url } = await serve(0);
      await use(await visit(browser, url));
      server.close();
    },
    { scope: "worker" },
  ],
  async app({ loaded }, use) {
    await loaded.page.setViewportSize(DESKTOP);
    await loaded.startOver();
    await use(loaded);
    expect(loaded.complaints.splice(0)).toEqual([]);
  },
});

export async function visit(browser: Browser, url: string, beforeLoading?: () => void) {
  const page = await browser.newPage({ viewport: DESKTOP });
  page.setDefaultTimeout(60_000);
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  if (beforeLoading) await page.addInitScript(beforeLoading);
  await page.goto(url);
  return { page, complaints, ...actionsOn(page), ...sightsOn(page) };
}

function actionsOn(page: Page) {
  const editor = page.getByRole("textbox", { name: "Record" });
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().click();
  const pasteOn = (selector: string, text: string) =>
    page.locator(selector).evaluate((target, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      // Firefox ignores `clipboardData` among the event's options.
      const event = new Event("paste", { bubbles: true, cancelable: true });
      target.dispatchEvent(Object.assign(event, { clipboardData }));
    }, text);
  return {
    editor,
    press,
    async paste(text: string) {
      await editor.press("ControlOrMeta+a");
      await pasteOn(".cm-content", text);
    },
    pasteOutside: (text: string) => pasteOn("body", text),
    /** A name with a slash arrives as it would from a folder. */
    async drop(files: Files) {
      const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
      await page.evaluate((files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) {
          dataTransfer.items.add(new File([Uint8Array.from(atob(bytes!), (byte) => byte.charCodeAt(0))], name!));
        }
        const event = new Event("drop", { bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
      }, encoded);
    },
    /** Gives files as the reader's own, such as a key, and waits for the verdict on them. */
    async trust(files: Files) {
      const given = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
      await page.locator("#key-picker").setInputFiles(given);
      await page.locator("#files li", { hasText: `trusted/${given[0]!.name}` }).waitFor({ state: "attached" });
    },
    async startOver() {
      await page.evaluate(async () => {
        document.querySelector("dialog")?.close();
        document.querySelector<HTMLElement>("#clear")!.click();
        await new Promise((resolve) => setTimeout(resolve));
        document.querySelector<HTMLElement>("dialog[open] button")?.click();
      });
      await page.locator("#welcome").waitFor();
    },
    /** What Save hands to the browser. Firefox tells a driver nothing of a download from a blob. */
    async saved(button = "#save") {
      const { name, bytes } = await page.evaluate(async (button) => {
        const [create, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
        let [name, blob] = ["", new Blob()];
        URL.createObjectURL = (given) => create((blob = given as Blob));
        HTMLAnchorElement.prototype.click = function () {
          name = this.download;
        };
        document.querySelector<HTMLElement>(button)!.click();
        [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [create, click];
        return { name, bytes: [...new Uint8Array(await blob.arrayBuffer())] };
      }, button);
      return { name, bytes: Buffer.from(bytes), text: Buffer.from(bytes).toString() };
    },
  };
}

function sightsOn(page: Page) {
  return {
    findings: page.getByRole("list", { name: "Findings" }).getByRole("listitem"),
    /** Waits for this verdict on the files as they now are. */
    verdict: (text: string | RegExp) =>
      page.locator("#headline:not([aria-busy]) #verdict", { hasText: text }).waitFor(),
    textOf: (selector: string) => page.locator(selector).innerText(),
    fileNames: () => page.locator("#shown option").allTextContents(),
    /** The elements that are painted in any shade of green. */
    greens: () =>
      page.evaluate(() =>
        [...document.querySelectorAll("body *")]
          .filter((element) => {
            const { color, backgroundColor, borderTopColor } = getComputedStyle(element);
            return [color, backgroundColor, borderTopColor].some((paint) => {
              const [red = 0, green = 0, blue = 0] = paint.match(/[\d.]+/g)!.map(Number);
              return element.checkVisibility() && green > red * 1.03 && green > blue;
            });
          })
          .map((element) => element.outerHTML.slice(0, 80)),
      ),
  };
}
