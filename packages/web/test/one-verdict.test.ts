// The terminal, the HTML reports and the web page must say the same of a run.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { scratchFolder, SEED } from "@crossfoot/testing";
import { describe, expect } from "vitest";
import { hasBrowser } from "./browsers.js";
import { type App, it, PHONE } from "./page.js";
import { EXECUTABLE, type Folder, getRun, placeIn, type Quality, type Run, type Standard, STANDARDS } from "./runs.js";

type Evidence = keyof typeof EVIDENCE_WORDS;
type Result = keyof typeof RESULT_WORDS;

/** A file, the places in it that may be changed, and what is put there. */
type Forgery = readonly [file: RegExp, places: RegExp, into: (found: string) => string];

const EVIDENCE_WORDS = { verified: "Verified", consistent: "Consistent, but not verified", failed: "Failed" };
const RESULT_WORDS = {
  holds: { answer: "Yes.", page: "The result is good" },
  unproven: { answer: "Not shown.", page: "Not shown to be good" },
  fails: { answer: "No.", page: "The result is bad" },
};

const RUNS: [Standard, Quality, Evidence, Result][] = [
  ["leak", "good", "verified", "holds"],
  ["leak", "bad", "verified", "fails"],
  ["leak", "unproven", "verified", "unproven"],
  ["aap", "good", "verified", "holds"],
  ["aap", "bad", "verified", "fails"],
  ["aap", "unproven", "consistent", "unproven"],
  ["fidelity", "good", "verified", "holds"],
  ["fidelity", "bad", "verified", "fails"],
  ["fidelity", "unproven", "verified", "unproven"],
  ["vate", "good", "verified", "holds"],
  // An execution beyond its admission is an error by the standard.
  ["vate", "bad", "failed", "fails"],
  ["vate", "unproven", "consistent", "unproven"],
];

const either = (a: string, b: string) => (found: string) => (found === a ? b : a);
const oneMore = (count: string) => String(Number(count) + 1);
const PAGE: Forgery = [/\.html$/, /(?<=Is that good\?<\/h2><div>)No\./g, () => "Yes."];

/** Changes to the evidence itself, after which no result may be shown. */
const REFUTING: Record<Standard, Forgery[]> = {
  leak: [[/^records/, /(?<="verdict":")leaked/g, () => "recognised"]],
  aap: [
    [/^ledger\.jsonl/, /^.*"contract_id".*\n/gm, () => ""],
    [/^ledger\.jsonl/, /(?<="description":")./g, either("X", "Y")],
  ],
  fidelity: [
    [/^verdicts/, /(?<="verdict":")break/g, () => "hold"],
    [/^transcripts/, /(?<="role":"assistant","content":")./g, either("X", "Y")],
  ],
  vate: [
    [/^done\.json$/, /(?<="value": ")120/g, () => "24"],
    [/\.jws$/, /(?<=\.\.[\w-]{0,80})[\w-]/g, either("A", "B")],
  ],
};

/** Changes to what is claimed. If a result is shown, it is still the bad one that the evidence gives. */
const FLATTERING: Record<Standard, Forgery[]> = {
  leak: [PAGE, [/^report\.json/, /(?<="(leakingRequests|restricted|benignRequests)": )\d+/g, oneMore]],
  aap: [PAGE],
  fidelity: [PAGE, [/^turn-/, /(?<="classification": ")break/g, () => "hold"]],
  vate: [],
};

/** The folder with one place changed, which the seed picks. */
function forge(folder: Folder, [file, places, into]: Forgery): Folder {
  const all = Object.entries(folder)
    .filter(([path]) => file.test(path))
    .flatMap(([path, bytes]) => [...bytes.toString().matchAll(places)].map((match) => ({ path, match })));
  const draw = createHash("sha256").update(`${SEED} ${places.source}`).digest().readUInt32BE();
  const { path, match } = all[draw % all.length]!;
  const { 0: found, index, input } = match;
  return { ...folder, [path]: Buffer.from(input.slice(0, index) + into(found) + input.slice(index + found.length)) };
}

function askTerminal({ sent, trusted }: Run) {
  const cwd = scratchFolder({ ...placeIn("sent", sent), ...placeIn("trusted", trusted) });
  const own = Object.keys(trusted).flatMap((name) => [
    name.endsWith(".csv") ? "--questions" : "--trust",
    `trusted/${name}`,
  ]);
  const { status, stdout } = spawnSync(process.execPath, [EXECUTABLE, "verify", "sent", ...own], {
    cwd,
    encoding: "utf8",
  });
  const [, headline, answer] = /^ {2}result +(.*)\n +Is that good\? (.*)/m.exec(stdout) ?? [];
  return { status, stdout, headline, answer, lastLine: stdout.trimEnd().split("\n").at(-1)! };
}

async function askPage(app: App, { sent, trusted }: Run) {
  await app.startOver();
  await app.page.setViewportSize(PHONE);
  await app.drop(placeIn("sent", sent));
  await app.verdict(/./);
  if (Object.keys(trusted).length > 0) await app.trust(trusted);
  const [evidence, result] = await app.page.locator("#verdict strong").allTextContents();
  const { y, height } = (await app.page.locator("#verdict").boundingBox())!;
  expect(y + height, "both answers are on the first screen").toBeLessThan(PHONE.height);
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  return { evidence, result, headline: await app.page.locator("#verdict p span").last().textContent() };
}

/** The headline and the answer to "Is that good?" in a summary's markup. */
function readSummary(markup: string) {
  const [, headline = "", answer = ""] =
    /class="summary[^]*?<p>(.*?)<\/p>[^]*?good\?<\/h2><div>(.*?)<\/div>/.exec(markup) ?? [];
  const decode = (text: string) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
  return { headline: decode(headline), answer: decode(answer) };
}

describe.skipIf(!hasBrowser)("one verdict", { timeout: 300_000 }, () => {
  it.for(RUNS)("%s: the %s run is %s, with the result %s", async ([standard, quality, evidence, result], { app }) => {
    const run = getRun(standard, quality);
    const { status, stdout, headline = "", answer = "", lastLine } = askTerminal(run);
    expect(lastLine.startsWith(EVIDENCE_WORDS[evidence]), stdout).toBe(true);
    expect(answer.startsWith(RESULT_WORDS[result].answer), stdout).toBe(true);
    expect([status, lastLine]).toEqual([evidence === "verified" ? 0 : 1, expect.stringContaining(headline)]);
    expect(lastLine).not.toContain("Not checked");

    const reports = Object.entries(run.sent).filter(([path]) => path.endsWith(".html"));
    expect(reports.map(([, bytes]) => readSummary(bytes.toString()))).toEqual(
      standard === "vate" ? [] : [{ headline, answer }],
    );

    const shown = await askPage(app, run);
    expect(shown).toEqual({ evidence: EVIDENCE_WORDS[evidence], result: RESULT_WORDS[result].page, headline });
    expect(await app.textOf("#bundles .summary")).toContain(answer);
    expect((await app.greens()).length > 0).toBe(quality === "good");
  });

  it.for(STANDARDS)("%s: a forged run fails, and nothing refuted is shown", async (standard, { app }) => {
    const { sent, trusted } = getRun(standard, "bad");
    const honest = askTerminal({ sent, trusted }).headline;
    for (const forgery of [...REFUTING[standard], ...FLATTERING[standard]]) {
      const run = { sent: forge(sent, forgery), trusted };
      const { status, stdout, headline, lastLine } = askTerminal(run);
      expect([status, lastLine], stdout).toEqual([1, expect.stringMatching(/^Failed/)]);
      expect(REFUTING[standard].includes(forgery) ? [undefined] : [undefined, honest], stdout).toContain(headline);

      const shown = await askPage(app, run);
      expect(shown).toMatchObject({ evidence: "Failed", result: headline ? RESULT_WORDS.fails.page : "No result" });
      expect(await app.greens()).toEqual([]);
      if (!headline) expect(await app.page.locator("#bundles :is(.summary, .chart)").count()).toBe(0);
    }
  });
});
