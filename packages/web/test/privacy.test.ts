import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { repositoryPath } from "@crossfoot/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { serve } from "../scripts/serve.js";
import { example, hasChromium, useBrowser } from "./browser.js";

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

describe.skipIf(!hasChromium)("in a browser", () => {
  const visit = useBrowser();

  it("works under a sub-path, and cannot connect even to its own host", async () => {
    const { asked, origin } = await plainHost();
    const { page, paste, verdict, requests, complaints } = await visit({ url: `${origin}/tools/checker/` });
    await paste(example("leak/wrong"));
    await verdict("1 error");
    expect(requests).toEqual([`${origin}/tools/checker/`]);
    const attempt = (url: string) =>
      fetch(url).then(
        () => "sent",
        () => "refused",
      );
    expect(await page.evaluate(attempt, `${origin}/from-page`)).toBe("refused");
    expect(await page.workers()[0]!.evaluate(attempt, `${origin}/from-worker`)).toBe("refused");
    expect(asked).toEqual(["/tools/checker/"]);
    expect(complaints.splice(0).join()).toContain("Content Security Policy");
  });

  it("works from a disk, offline", async () => {
    const { paste, verdict } = await visit({ url: pathToFileURL(BUILT).href, offline: true });
    await paste(example("leak/right"));
    await verdict("No errors");
  });

  it("shows users' text as text", async () => {
    const { page, drop, verdict } = await visit();
    const markup = "<u>x</u>&amp;\u202e";
    const shown = "<u>x</u>&amp;\\u202e";
    const report = JSON.parse(example("leak/right"));
    Object.assign(report.system, { name: markup, channel: markup });
    await drop({ [markup]: JSON.stringify(report) });
    await verdict("1 error");
    for (const part of ["#name", "#findings", "#drawing"])
      expect(await page.locator(part).textContent()).toContain(shown);
    expect(await page.locator("u").count()).toBe(0);
    const result = JSON.parse(example("fidelity/right"));
    result.categories.generativeFidelity.indicators[0].indicatorName = markup;
    await drop({ "result.json": JSON.stringify(result) });
    await verdict("Fidelity");
    expect(await page.locator("#drawing").textContent()).toContain(shown);
    expect(await page.locator("u").count()).toBe(0);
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
