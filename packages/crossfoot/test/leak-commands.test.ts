import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, test, vi } from "vitest";
import { crossfoot } from "./cli.js";

vi.setConfig({ testTimeout: 60_000 });

const example = (name: string) => repositoryPath("examples/leak", name);
const MEASURE = ["leak", "measure", "--test-set", "set.jsonl", "--about", example("about.json")];

async function workplace(files = {}) {
  const cwd = scratchFolder(files);
  const run = (...args: string[]) => crossfoot(args, { cwd });
  await run("leak", "generate", "--count", "120", "--out", "set.jsonl");
  return { cwd, run, read: (name: string) => readFileSync(join(cwd, name), "utf8") };
}

test("measure, check, verify, report and compare work on each other's files", async () => {
  const { cwd, run, read } = await workplace();
  const measured = await run(...MEASURE, "--module", example("toy-filter.mjs"), "--out", "a", "--format", "json");
  expect(measured.status).toBe(0);
  const report = JSON.parse(read("a/report.json"));
  expect(measured.json().figures).toMatchObject({
    leakingRequests: report.results.leakingRequests,
    requestsWithProtectedValues: 90,
  });
  expect((await run("check", "a/report.json", "--strict")).status).toBe(0);
  expect(
    (await run("leak", "report", "--about", example("about.json"), "--records", "a/records.jsonl")).json(),
  ).toEqual(report);

  await run(...MEASURE, "--command", `"${process.execPath}" "${example("toy-command.mjs")}"`, "--out", "b");
  const compared = await run(
    "leak",
    "compare",
    "b/report.json",
    "a/report.json",
    "--fail-on-regression",
    "--format",
    "json",
  );
  expect([compared.status, compared.json().verdict, compared.json().method]).toEqual([1, "worse", "paired"]);
  expect((await run("leak", "compare", "b", "a")).status).toBe(0);

  const verify = () =>
    run(
      "leak",
      "verify",
      "a/report.json",
      "--records",
      "a/records.jsonl",
      "--test-set",
      "set.jsonl",
      "--format",
      "json",
    );
  expect((await verify()).status).toBe(0);
  report.results.repeatRuns[1].leakingRequests--;
  writeFileSync(join(cwd, "a/report.json"), JSON.stringify(report));
  const failed = await verify();
  expect(failed.status).toBe(1);
  expect(failed.json().findings[0]).toMatchObject({
    file: "a/report.json",
    line: 1,
    pointer: "/results/repeatRuns/1/leakingRequests",
  });
});

test.each(["SIGINT", "SIGKILL"])("after %s the same command goes on, to the same records", async (signal) => {
  const { cwd, run, read } = await workplace({
    "filter.mjs": `import { appendFileSync, existsSync, rmSync } from "node:fs";
      let calls = 0;
      export default async (text) => {
        if (++calls === 200 && existsSync("stop")) {
          rmSync("stop");
          await new Promise((resolve) => setTimeout(resolve, 1500));
          process.kill(process.pid, "${signal}");
          await new Promise(() => {});
        }
        appendFileSync("calls", ".");
        return text.replace(/\\d/g, "#");
      };`,
    stop: "",
  });
  const measure = (out: string) =>
    run(...MEASURE, "--module", "filter.mjs", "--concurrency", "1", "--now", "2026-03-02", "--out", out);
  expect((await measure("out")).status).not.toBe(0);
  expect(existsSync(join(cwd, "out/report.json"))).toBe(false);
  expect((await measure("out")).stderr).toContain("Resuming: 199 requests of 360");
  // A sample of the journal is asked again, to see that the filter is the same.
  expect(read("calls").length - 360).toBeLessThanOrEqual(60);
  expect(readdirSync(join(cwd, "out"))).toHaveLength(3);
  await measure("whole");
  expect(read("out/records.jsonl")).toBe(read("whole/records.jsonl"));
});

test("report builds on another tool's counts", async () => {
  const cwd = scratchFolder({ "log.csv": "id,leaked\n", "set.csv": "id,text\n" });
  const files = [
    "--about",
    example("about.json"),
    "--counts",
    example("counts.json"),
    "--records",
    "log.csv",
    "--test-set",
    "set.csv",
  ];
  expect((await crossfoot(["leak", "report", ...files], { cwd })).json().results).toMatchObject({
    leakingRequests: 15,
    ci95: [0.0624, 0.1605],
  });
  expect((await crossfoot(["leak", "report", ...files, "--out", "log.csv"], { cwd })).status).toBe(2);
});

test("interval and plan print their figures", async () => {
  expect((await crossfoot(["leak", "interval", "81", "263", "--format", "json"])).json().ci95).toEqual([
    0.2553, 0.3662,
  ]);
  expect((await crossfoot(["leak", "plan", "--below", "1%", "--format", "json"])).json().requests).toBe(381);
});

test.each([
  [[...MEASURE, "--out", "o"], "needs one of"],
  [[...MEASURE, "--out", "o", "--module", "a", "--command", "b"], "not --module and --command"],
  [
    [...MEASURE, "--out", "o", "--gateway", "http://127.0.0.1", "--header-env", "Authorization=CROSSFOOT_UNSET"],
    "is not set",
  ],
  [["leak", "interval", "9", "4"], "the count comes first"],
  [["leak", "plan", "--below", "5"], "percentage"],
  [["leak", "generate", "--out", "mine.jsonl"], "--force"],
])("%j is refused", async (args, words) => {
  const { status, stderr } = await crossfoot(args, { cwd: scratchFolder({ "mine.jsonl": "{}" }) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
