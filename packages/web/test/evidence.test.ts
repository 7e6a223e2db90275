import { createHash, generateKeyPairSync } from "node:crypto";
import { basename, join } from "node:path";
import { SENDERS_KEY } from "@crossfoot/core/verify";
import { scratchFolder, SEED } from "@crossfoot/testing";
import { describe, expect } from "vitest";
import { hasBrowser, inFirefox } from "./browsers.js";
import { type Folder, honestFolder, STANDARDS } from "./folders.js";
import { it } from "./page.js";

/** A file, the places in it that may be changed, and what is put there. */
type Change = readonly [file: RegExp, places: RegExp, into: (found: string) => string];

const VERIFIED = /^✓Verified/;
const oneMore = (count: string) => String(Number(count) + 1);
const either = (a: string, b: string) => (found: string) => (found === a ? b : a);

const CHANGES: Record<(typeof STANDARDS)[number], Change[]> = {
  leak: [
    [/^records/, /(?<="verdict":")\w+/g, either("leaked", "recognised")],
    [/^report\.json/, /(?<="(leakingRequests|restricted|benignRequests|protectedBy\w+)": )\d+/g, oneMore],
    [/^requests/, /\d/g, either("1", "2")],
  ],
  aap: [
    [/^ledger\.jsonl/, /(?<="status":")(in)?correct/g, either("correct", "incorrect")],
    [/^reputation/, /(?<="total_verifications": )\d+/g, oneMore],
    [/^ledger\.jsonl/, /(?<="description":")./g, either("X", "Y")],
  ],
  fidelity: [
    [/^verdicts/, /(?<="verdict":")\w+/g, either("hold", "break")],
    [/^turn-/, /(?<="classification": ")\w+/g, either("hold", "break")],
    [/^transcripts/, /(?<="role":"assistant","content":")./g, either("X", "Y")],
  ],
  vate: [
    [/^receipt/, /(?<="outcome": ")\w+/g, either("allow", "deny")],
    [/^done\.json$/, /(?<="value": ")24/g, () => "23"],
    [/\.jws$/, /(?<=\.\.[\w-]{0,80})[\w-]/g, either("A", "B")],
  ],
};

/** The folder with one place changed, which the seed picks. */
function changed(folder: Folder, [file, places, into]: Change): Folder {
  const all = Object.entries(folder).flatMap(([path, text]) =>
    file.test(path) ? [...text.matchAll(places)].map(({ 0: found, index }) => ({ path, text, found, index })) : [],
  );
  const draw = createHash("sha256").update(`${SEED} ${places.source}`).digest().readUInt32BE();
  const { path, text, found, index } = all[draw % all.length]!;
  return { ...folder, [path]: text.slice(0, index) + into(found) + text.slice(index + found.length) };
}

const inFolder = (files: Folder) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`sent/${path}`, text]));

describe.skipIf(!hasBrowser)("a folder of evidence", () => {
  it.for(STANDARDS)(
    "of %s verifies, and fails with any one verdict, count or signed byte changed",
    async (standard, { app }) => {
      const honest = honestFolder(standard);
      // Only Chromium lets a driver give a folder from the disk.
      if (inFirefox) await app.drop(inFolder(honest));
      else await app.page.locator("#folder-picker").setInputFiles(scratchFolder(honest));
      await app.verdict(VERIFIED);
      expect(await app.textOf("#results")).not.toMatch(/crossfoot [a-z]| --[a-z]/);
      for (const change of CHANGES[standard]) {
        await app.startOver();
        await app.drop(inFolder(changed(honest, change)));
        await app.verdict(/Failed \d/);
        expect(await app.greens()).toEqual([]);
      }
    },
  );

  it("is held to a key that the reader trusts, in place of the sender's", async ({ app }) => {
    const honest = honestFolder("vate");
    const keys = Object.fromEntries(Object.entries(honest).filter(([path]) => /^trust|\.jwk$/.test(path)));
    const trust = (files: Folder) => {
      const folder = scratchFolder(files);
      return app.page.locator("#key-picker").setInputFiles(Object.keys(files).map((name) => join(folder, name)));
    };
    await app.drop(inFolder(honest));
    await app.verdict(/Verified.*Who signed them is not proved/);
    expect(await app.page.locator("#files li", { hasText: "agent.public.jwk" }).locator(".status").innerText()).toBe(
      "used",
    );
    expect(await app.textOf("#bundles")).toContain(SENDERS_KEY);
    await trust(keys);
    await app.page.getByText(SENDERS_KEY).waitFor({ state: "detached" });
    await app.verdict(VERIFIED);
    const { x } = generateKeyPairSync("ed25519").publicKey.export({ format: "jwk" });
    await trust({ "agent.public.jwk": JSON.stringify({ ...JSON.parse(keys["agent.public.jwk"]!), x }) });
    await app.verdict("Failed");
  });

  if (!inFirefox) {
    it("is read to its depths when it is dropped, but for what tools leave in it", async ({ app }) => {
      const { "requests.jsonl": testSet, ...run } = honestFolder("leak");
      const litter = Array.from({ length: 120 }, (_, index) => [`notes/${index}.txt`, "a note"]);
      const folder = scratchFolder({
        ...inFolder(run),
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
