import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { repositoryPath } from "@crossfoot/testing";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serve } from "../scripts/serve.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

const executablePath =
  process.env.CROSSFOOT_CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** For `describe.skipIf(!hasChromium)`. */
export const hasChromium = executablePath !== undefined;

if (!hasChromium && process.env.CROSSFOOT_REQUIRE_SHARED) {
  throw new Error("there is no Chromium on PATH, and the page's tests may not be skipped here");
}

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const example = (name: string) => readFileSync(repositoryPath(`examples/${name}.json`), "utf8");

/** Starts a browser and the server for one `describe`, and gives the way to open the page. */
export function useBrowser() {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    site = await serve(0);
    browser = await chromium.launch({ executablePath, args: [...OFFLINE, "--disable-gpu", "--no-first-run"] });
  });
  afterAll(async () => {
    await browser.close();
    site.server.close();
  });

  /** The test fails if the page throws, or has a complaint on its console that the test has not taken away. */
  return async function visit({ url = site.url, ...options }: BrowserContextOptions & { url?: string } = {}) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const complaints: string[] = [];
    const requests: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(complaints).toEqual([]);
    });
    await page.goto(url);
    return { page, complaints, requests, ...actionsOn(page) };
  };
}

function actionsOn(page: Page) {
  const editor = page.getByRole("textbox", { name: "Record" });
  return {
    editor,
    findings: page.getByRole("list", { name: "Findings" }).first().getByRole("listitem"),
    /** Waits for the verdict on the text as it now is. */
    verdict: (text: string | RegExp) => page.locator("#results:not([aria-busy]) #verdict", { hasText: text }).waitFor(),
    async paste(text: string) {
      await editor.press("ControlOrMeta+a");
      await editor.evaluate((target, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      }, text);
    },
    async drop(files: Record<string, string | Uint8Array>) {
      const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
      await editor.evaluate((target, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of files) {
          dataTransfer.items.add(new File([Uint8Array.from(atob(bytes!), (byte) => byte.charCodeAt(0))], name!));
        }
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, encoded);
    },
    /** The editor draws only the lines in view, so its whole text is read from a saved file. */
    async saved() {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name: "Save" }).click(),
      ]);
      return readFileSync(await download.path(), "utf8");
    },
  };
}
