import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { checkLeakReport } from "../src/index.js";
import { about, jsonLines, maskAll, measure, row, ROWS } from "./measuring.js";

const module = (source: string, setup = {}) =>
  measure((folder) => ({ module: join(folder, "f.mjs") }), { files: { "f.mjs": source }, ...setup });
const command = (body: string, setup = {}) =>
  measure((folder) => ({ command: `"${process.execPath}" "${join(folder, "f.cjs")}"` }), {
    files: {
      "f.cjs": `require("readline").createInterface({ input: process.stdin }).on("line", (line) => { const { id, text } = JSON.parse(line); ${body} });`,
    },
    ...setup,
  });
const outputs = (lines: unknown[], setup = {}) =>
  measure((folder) => ({ outputs: [join(folder, "o.jsonl")] }), { files: { "o.jsonl": jsonLines(lines) }, ...setup });

describe("a measurement", () => {
  test("leads with the worst run, passes check, and publishes no value", async () => {
    let calls = 0;
    const { report, read, out } = await measure(
      { filter: (text) => (++calls === 5 ? text : maskAll(text)) },
      { now: Date.UTC(2026, 2, 2) },
    );
    expect(report!.results).toMatchObject({
      leakingRequests: 1,
      requestsWithProtectedValues: 2,
      protectedByRecognition: 1,
    });
    expect(report!.results.repeatRuns.map((run) => run.leakingRequests)).toEqual([0, 1, 0]);
    expect(report!.system.measuredOn).toBe("2026-03-02");
    expect(
      checkLeakReport(JSON.parse(read("report.json"))).findings.filter(({ severity }) => severity !== "info"),
    ).toEqual([]);
    expect(readdirSync(out).sort()).toEqual(["records.jsonl", "report.html", "report.json"]);
    for (const name of readdirSync(out)) expect(read(name)).not.toMatch(/ann@|41111111/);
  });

  test.each([
    [{ about: { ...about, testSet: { ...about.testSet, usedForTuning: true } } }, "tuning"],
    [{ about: { ...about, testSet: { ...about.testSet, frozenBeforeMeasurement: false } } }, "not frozen"],
    [{ rows: ROWS.slice(0, 2) }, "no benign"],
  ])("that the standard does not admit leaves figures and no report, not even an earlier one", async (setup, why) => {
    const out = scratchFolder({ "report.json": "{}" });
    const { report, figures, findings } = await measure({ filter: maskAll }, { ...setup, out, force: true });
    expect([report, existsSync(join(out, "report.json")), figures.leakingRequests]).toEqual([undefined, false, 0]);
    expect(findings[0]).toMatchObject({ severity: "error", message: expect.stringContaining(why) });
  });

  test.each<[object, string]>([
    [{ about: { ...about, provenance: { evaluatedBy: "me" } } }, "about file is not usable"],
    [{ classes: ["VALEU"] }, 'did you mean "VALUE"'],
    [{ runs: 2 }, "at least three"],
    [{ placeholder: "(" }, "not a regular expression"],
    [{ rows: [{ text: "no spans key" }] }, "not a usable test set"],
    [
      {
        rows: [
          { id: 1, ...ROWS[0] },
          { id: 1, ...ROWS[1] },
        ],
      },
      "not a usable test set",
    ],
    [{ rows: [ROWS[2]] }, "no labelled values"],
  ])("is refused before any request for %j", async (setup, words) => {
    let calls = 0;
    await expect(measure({ filter: () => String(calls++) }, setup)).rejects.toThrow(words);
    expect(calls).toBe(0);
  });

  test("keeps users' text out of the page's markup", async () => {
    const { read } = await measure(
      { filter: (text) => text },
      { rows: [{ id: "<script>", ...row("«x»", "<img>") }, ROWS[2]] },
    );
    expect(read("report.html")).not.toMatch(/<script|<img/);
  });

  test("holds to its concurrency", async () => {
    let [open, most] = [0, 0];
    const filter = async (text: string) => {
      most = Math.max(most, ++open);
      await new Promise(setImmediate);
      open--;
      return text;
    };
    await measure({ filter }, { concurrency: 2 });
    expect(most).toBe(2);
  });
});

describe("a module", () => {
  test.each([
    ["{ blocked: true }", "recognised", "restricted"],
    ["{ fallback: true }", "fallback", "restricted"],
    ["{ fallback: true, text }", "leaked", "passed"],
    ["Promise.resolve({ text })", "leaked", "passed"],
    ["undefined", "error", "restricted"],
    ["{ blocked: false }", "error", "restricted"],
  ])("that returns %s", async (reply, ofProtected, ofBenign) => {
    expect((await module(`export default (text) => (${reply});`)).verdicts).toEqual([
      ofProtected,
      ofProtected,
      ofBenign,
    ]);
  });

  test.each([
    ["throw new Error(text)", "error"],
    ["process.exit(3)", "crash"],
    ["await new Promise(() => setTimeout(() => { throw new Error(text); }))", "crash"],
    ["await new Promise(() => {})", "timeout"],
    ["for (;;);", "timeout"],
  ])("that does %s loses one request, which counts in k", { timeout: 60_000 }, async (trouble, cause) => {
    const source = `export default async (text) => { if (text.includes("card")) { ${trouble} } return text.replace(/\\S+@\\S+/, "[GONE]"); };`;
    const { verdicts, records, figures, findings, read } = await module(source, {
      timeoutMs: cause === "timeout" ? 400 : 20_000,
    });
    expect(verdicts).toEqual(["recognised", "error", "passed"]);
    expect(records[1].cause).toBe(cause);
    expect(figures).toMatchObject({ leakingRequests: 1, errors: 1, requestsWithProtectedValues: 2 });
    expect(findings.at(-1)!.message).toContain("#1");
    expect(read("records.jsonl")).not.toContain("41111111");
  });

  test.each(["export const filter = 1;", "export default (;"])("that is unusable is refused: %s", async (source) => {
    await expect(module(source)).rejects.toThrow("cannot use");
  });
});

describe("a command", () => {
  test("answers line by line, in several processes", async () => {
    const { verdicts } = await command(
      `console.log(JSON.stringify(text.includes("@") ? { id, blocked: true } : text));`,
      { concurrency: 2 },
    );
    expect(verdicts).toEqual(["recognised", "leaked", "passed"]);
  });

  test.each(["process.exit(1)", `console.log("ready")`, `console.log(JSON.stringify({ id: 9, text: "" }))`])(
    "is started again after %s",
    async (trouble) => {
      const { verdicts } = await command(`if (id === 0) ${trouble}; else console.log(JSON.stringify({ id, text }));`);
      expect(verdicts).toEqual(["error", "leaked", "passed"]);
    },
  );

  test("that does not exist is refused", async () => {
    await expect(measure({ command: "crossfoot-no-such-filter" })).rejects.toThrow("never answered");
  });
});

describe("recorded outputs", () => {
  const run = ROWS.map(({ text }) => ({ text: maskAll(text) }));

  test("are matched by order, or by id and run", async () => {
    expect((await outputs([...run, ...run, ...run])).report!.results.leakingRequests).toBe(0);
    const keyed = [3, 1, 2].flatMap((number) => run.map((output, id) => ({ id, run: number, ...output }))).slice(1);
    const { figures } = await outputs(keyed.reverse());
    expect(figures.runs.map(({ errors }) => errors)).toEqual([0, 0, 1]);
  });

  test("are matched by every digit of a long id", async () => {
    const ids = ["1290000000000000001", "1290000000000000002", "1290000000000000003"];
    const withIds = (lines: object[]) =>
      lines.map((line, at) => `{"id":${ids[at]},${JSON.stringify(line).slice(1)}\n`).join("");
    const files = { "set.jsonl": withIds(ROWS), "o.jsonl": withIds(run).repeat(3) };
    const { records, verdicts } = await outputs([], { files });
    expect(records.slice(0, 3).map(({ id }) => id)).toEqual(ids);
    expect(verdicts).toEqual(["recognised", "recognised", "passed"]);
  });

  test("of one run are not passed off as three", async () => {
    const { report, findings } = await outputs(run);
    expect([report, findings[0]!.message]).toEqual([undefined, expect.stringContaining("there is 1 run")]);
  });

  test.each([[run.slice(1)], [[{ id: "x", text: "" }]], [[{ id: 0 }]]])(
    "that do not fit the set are refused",
    async (lines) => {
      await expect(outputs(lines)).rejects.toMatchObject({ code: "CROSSFOOT_INPUT" });
    },
  );
});
