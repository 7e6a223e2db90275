import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { basename, join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { describe, expect } from "vitest";
import { hasBrowser, inFirefox } from "./browsers.js";
import { example, it } from "./page.js";
import { EXECUTABLE, getRun, placeIn, readFolder } from "./runs.js";

const VERIFIED = /^✓Verified/;

describe.skipIf(!hasBrowser)("a folder of evidence", () => {
  it("is verified only by a key that the reader trusts, and not by the sender's", async ({ app }) => {
    const { sent } = getRun("vate", "unproven");
    const keys = Object.fromEntries(Object.entries(sent).filter(([path]) => /^trust|\.jwk$/.test(path)));
    await app.drop(placeIn("sent", sent));
    await app.verdict("Consistent, but not verified");
    await app.page.locator("#bundles").getByRole("button", { name: "Add a key that you trust" }).waitFor();
    await app.trust(keys);
    await app.verdict(VERIFIED);
    const row = app.page.locator("#files li", { hasText: "trusted/agent.public.jwk" });
    expect(await row.locator(".status").textContent()).toBe("used");
    const { x, y } = generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey.export({ format: "jwk" });
    await app.trust({ "agent.public.jwk": JSON.stringify({ ...JSON.parse(String(keys["agent.public.jwk"])), x, y }) });
    await app.verdict("Failed");
  });

  it("from a proxy shows what was spent, denied and held", async ({ app }) => {
    const state = join(scratchFolder(), "state");
    const proxy = [
      "vate",
      "proxy",
      "--limits",
      "limits.yaml",
      "--dir",
      state,
      "--",
      process.execPath,
      "shop-server.mjs",
    ];
    const input = example("vate/proxy/calls.jsonl");
    execFileSync(process.execPath, [EXECUTABLE, ...proxy], {
      cwd: repositoryPath("examples/vate/proxy"),
      input,
      stdio: "pipe",
    });
    const own = Object.entries(readFolder(state)).filter(([path]) => /^trust\.json$|public\.jwk$/.test(path));
    await app.drop(placeIn("receipts", readFolder(join(state, "receipts"))));
    await app.verdict("not verified");
    await app.trust(Object.fromEntries(own.map(([path, bytes]) => [basename(path), bytes])));
    await app.verdict(VERIFIED);
    expect(await app.textOf("#bundles")).toMatch(
      /20 of 50 USD[^]*own-orders[^]*Waiting for a person[^]*refund, 30 USD/,
    );
  });

  it("may come as a zip, and a broken zip changes nothing", async ({ app }) => {
    const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
    for (const [name, bytes] of Object.entries(getRun("leak", "bad").sent)) {
      await writer.add(`run/${name}`, new Uint8ArrayReader(new Uint8Array(bytes)));
    }
    const zip = await writer.close();
    await app.drop({ "sent.zip": zip });
    await app.verdict(VERIFIED);
    expect(await app.fileNames()).toContain("sent.zip/run/report.json");
    await app.drop({ "cut.zip": zip.subarray(0, -30) });
    await app.page.getByRole("alert").getByText("cannot read cut.zip as a zip").waitFor();
    await app.verdict(VERIFIED);
  });

  // Only Chromium lets a driver give a folder from the disk.
  if (!inFirefox) {
    it("may be chosen", async ({ app }) => {
      await app.page.locator("#folder-picker").setInputFiles(scratchFolder(getRun("leak", "bad").sent));
      await app.verdict(VERIFIED);
    });

    it("is read to its depths when it is dropped, but for what tools leave in it", async ({ app }) => {
      const { "requests.jsonl": testSet, ...run } = getRun("leak", "bad").sent;
      const litter = Array.from({ length: 120 }, (_, index) => [`notes/${index}.txt`, "a note"]);
      const folder = scratchFolder({
        ...placeIn("sent", run),
        ...Object.fromEntries(litter),
        "sets/v1/set.jsonl": testSet,
        ".git/HEAD": "",
      });
      const driver = await app.page.context().newCDPSession(app.page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await driver.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
      }
      await app.verdict(VERIFIED);
      const names = await app.fileNames();
      expect(names).toHaveLength(Object.keys(run).length + 121);
      expect(names).toContain(`${basename(folder)}/sets/v1/set.jsonl`);
    });
  }
});
