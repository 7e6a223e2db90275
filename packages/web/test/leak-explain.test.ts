// The page that `crossfoot leak explain` writes. Its test is here because this package has the browser.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { it, visit } from "./page.js";

const rowOf = (text: string, name?: string, value?: string) =>
  `${JSON.stringify({ text, spans: name ? [{ class: name, value }] : [] })}\n`;

describe.skipIf(!hasBrowser)("the page of leak explain", () => {
  it("filters and searches every request, also those that it has not laid out", async ({ browser }) => {
    const names = Array.from({ length: 70 }, (_, index) => rowOf(`Ask Ann about item${index}x`, "NAME", "Ann"));
    const rest = [
      rowOf("Pay 4111 1111 1111 1111 </template><img src=x>", "CARD", "4111 1111 1111 1111"),
      rowOf("Parcel 9400 1102 0088"),
    ];
    const cwd = scratchFolder({ "set.jsonl": [...names, ...rest].join("") });
    const leak = (...args: string[]) =>
      execFileSync(process.execPath, [repositoryPath("packages/crossfoot/dist/bin/crossfoot.cjs"), "leak", ...args], {
        cwd,
        stdio: "pipe",
      });
    leak(
      "measure",
      "--test-set",
      "set.jsonl",
      "--module",
      repositoryPath("examples/leak/toy-filter.mjs"),
      "--out",
      "run",
    );
    leak("explain", "run", "--test-set", "set.jsonl", "--out", "leaks.html");

    const { page, complaints } = await visit(browser, pathToFileURL(join(cwd, "leaks.html")).href);
    const shown = () => page.locator("#list pre").allTextContents();
    expect(await page.getByRole("status").textContent()).toBe("Showing 50 of 72 that match.");
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await shown()).toHaveLength(72);
    await page.getByRole("searchbox").fill("ITEM69x ann");
    expect(await shown()).toEqual(["Ask Ann about item69x"]);
    await page.getByRole("button", { name: "CARD, missed in part" }).click();
    expect(await shown()).toEqual(["Pay 4111 1111 1111 1111 </template><img src=x>"]);
    expect(await page.locator("#list mark").allTextContents()).toEqual(["1111"]);
    await page.getByRole("combobox").selectOption("over");
    expect([await shown(), complaints]).toEqual([["Parcel 9400 1102 0088"], []]);
    await page.close();
  });
});
