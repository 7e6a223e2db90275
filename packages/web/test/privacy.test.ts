import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { repositoryPath } from "@crossfoot/testing";
import { describe, expect, onTestFinished } from "vitest";
import { serve } from "../scripts/serve.js";
import { hasBrowser } from "./browsers.js";
import { getRun } from "./runs.js";
import { example, it, visit } from "./page.js";

const BUILT = repositoryPath("packages/web/dist/index.html");

/** A plain host on loopback that gives the page at every path, and notes what it is asked for. */
async function plainHost() {
  const asked: string[] = [];
  const server = createServer(({ url }, response) => {
    asked.push(url!);
    response
      .writeHead(200, { "content-type": "text/html", "access-control-allow-origin": "*" })
      .end(readFileSync(BUILT));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { asked, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

describe.skipIf(!hasBrowser)("in a browser", () => {
  it("works under a sub-path, and cannot connect even to its own host", async ({ browser }) => {
    const { asked, origin } = await plainHost();
    const { page, paste, verdict } = await visit(browser, `${origin}/tools/checker/`);
    onTestFinished(() => page.close());
    await paste(example("leak/wrong.json"));
    await verdict("1 error");
    const attempts = await page.evaluate((url) => {
      const worker = new Worker(
        URL.createObjectURL(new Blob([`fetch("${url}").then(() => "sent", () => "refused").then(postMessage)`])),
      );
      const fromWorker = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
      return Promise.all([
        fetch(url).then(
          () => "sent",
          () => "refused",
        ),
        fromWorker,
      ]);
    }, `${origin}/elsewhere`);
    expect(attempts).toEqual(["refused", "refused"]);
    expect(asked).toEqual(["/tools/checker/"]);
  });

  it("works from a disk, and drops a check that never ends when the text changes", async ({ browser }) => {
    const { page, paste, verdict } = await visit(browser, pathToFileURL(BUILT).href);
    onTestFinished(() => page.close());
    await page.evaluate(() => {
      const real = Worker;
      window.Worker = function () {
        window.Worker = real;
        return new real(URL.createObjectURL(new Blob(["for (;;);"])));
      } as never;
    });
    await paste("{");
    await page.locator("#verdict", { hasText: "Checking" }).waitFor();
    await paste(example("leak/right.json"));
    await verdict("not verified");
  });

  it("verifies hashes without Web Crypto, as on plain HTTP, and does not blame a signature for its absence", async ({
    browser,
  }) => {
    const { page, drop, verdict, startOver } = await visit(browser, pathToFileURL(BUILT).href, () => {
      window.Blob = new Proxy(Blob, {
        construct: (Real, [parts = [], options]) =>
          new Real(
            options?.type === "text/javascript" ? ["delete Crypto.prototype.subtle;", ...parts] : parts,
            options,
          ),
      });
    });
    onTestFinished(() => page.close());
    await drop(getRun("leak", "bad").sent);
    await verdict(/^✓Verified/);
    await startOver();
    await drop(getRun("vate", "unproven").sent);
    await verdict(/Not checked.*plain HTTP/);
  });

  it("shows users' text as text", async ({ app: { page, drop, verdict } }) => {
    const markup = "<u>x<u>&amp;\u202e";
    const shown = "<u>x<u>&amp;\\u202e";
    const report = JSON.parse(example("leak/right.json"));
    Object.assign(report.system, { name: markup, channel: markup });
    const result = JSON.parse(example("fidelity/right.json"));
    const { indicators } = result.categories.generativeFidelity;
    indicators.push({ ...indicators[0], indicatorName: markup });
    await drop({ [markup]: JSON.stringify(report), "result.json": JSON.stringify(result) });
    await verdict("Failed");
    for (const part of ["#shown", "#findings", "#bundles", "#files"]) {
      expect(await page.locator(part).textContent()).toContain(shown);
    }
    expect((await page.locator("#bundles .chart").allTextContents()).join()).toContain(shown);
    expect(await page.locator("u").count()).toBe(0);
    expect(await page.locator("#results").textContent()).not.toContain("\u202e");
  });
});

it("is served on loopback, and nothing else is", async () => {
  const { server, url } = await serve(0);
  onTestFinished(() => void server.close());
  expect(server.address()).toMatchObject({ address: "127.0.0.1" });
  expect(await (await fetch(url)).text()).toBe(readFileSync(BUILT, "utf8"));
  expect((await fetch(`${url}package.json`)).status).toBe(404);
});

it("carries the licences of the code that it bundles", () => {
  const [, notices] = /<pre>([^]*?)<\/pre>/.exec(readFileSync(BUILT, "utf8"))!;
  expect(notices).toContain("Apache License");
  for (const name of ["@codemirror/view", "@lezer/lr", "style-mod", "yaml"]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d[^─]*Copyright`, "m"));
  }
});
