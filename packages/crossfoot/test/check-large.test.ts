import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { mutations, repositoryPath, scratchFolder, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { check, checkText, type Finding } from "../dist/index.js";
import { checkFiles } from "../dist/node/index.js";
import { packFindings, unpackFindings } from "../src/node/packed-findings.js";
import { crossfoot, executable } from "./cli.js";

const example = (name: string) => JSON.parse(readFileSync(repositoryPath("examples", name), "utf8"));
const samples = ["aap", "leak", "fidelity", "vate"].map((name) => example(`${name}/right.json`));
const gist = ({ line, rule, pointer, message }: Finding) => `${line} ${rule} ${pointer} ${message}`;

it("gives the findings of the plain library call, in one order, on any number of threads", async () => {
  const changed = fc.sample(mutations(samples), { seed: SEED, numRuns: 1500 });
  const records = Array.from({ length: 60_000 }, (_, index) => (index % 40 === 0 ? changed[index / 40] : samples[0]));
  const cwd = scratchFolder({ "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n") });
  const run = (jobs: string) => crossfoot(["check", "a.jsonl", "--format", "json", "--jobs", jobs], { cwd });
  const one = await run("1");
  expect((await run("3")).stdout).toBe(one.stdout);

  const plain = records.flatMap((record, index) =>
    check(record).findings.map((found) => ({ ...found, line: index + 1 })),
  );
  expect(plain.length).toBeGreaterThan(1000);
  expect(one.json().findings.map(gist).sort()).toEqual(plain.map(gist).sort());

  const fromLibrary: Finding[] = [];
  await checkFiles([join(cwd, "a.jsonl")], { jobs: 2, onFinding: (finding) => fromLibrary.push(finding) });
  expect(fromLibrary.map(gist)).toEqual(one.json().findings.map(gist));
});

it("gives the same notes from another thread", async () => {
  const lines = [0.9, 0.85, 0.85, 0.8].flatMap((score) => {
    const result = structuredClone(samples[2]);
    result.categories.generativeFidelity.score = score;
    return [result, samples[1], { ...samples[1], schemaVersion: 1 }].map((record) => JSON.stringify(record));
  });
  const results = await checkText(lines.join("\n"), { file: "a.jsonl" });
  const findings = results.flatMap((result) => result.findings);
  const packed = packFindings(findings);
  expect(unpackFindings(packed)).toStrictEqual(findings);
  expect(packed.length).toBeLessThan(JSON.stringify(findings).length * 0.7);
});

it("refuses an array past the limit with advice, under a 512 MB heap", async () => {
  const cwd = scratchFolder({ "a.json": `[${"{},".repeat(23_000_000)}{}]` });
  const run = await crossfoot(["check", "a.json"], { cwd, nodeArgs: ["--max-old-space-size=512"] });
  expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("JSON Lines may hold any number") });
});

const shop = repositoryPath("examples/tool-rules/shop.yaml");

it.each([
  [["leak", "import", "a.json", "--out", "b.jsonl"]],
  [["fidelity", "review", "a.json", "--plan", shop]],
  [
    "aap import a.json --ledger b.jsonl --agent a --date d --target t --probability p --outcome o --risk-level read --risk low --realized-risk low".split(
      " ",
    ),
  ],
])("refuses one large value that the heap cannot hold, before parsing it: %j", async (args) => {
  const cwd = scratchFolder({ "a.json": `{"rows":[${"{},".repeat(4_000_000)}{}]}` });
  const { status, stderr } = await crossfoot(args, { cwd, nodeArgs: ["--max-old-space-size=128"] });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/two thirds of .* 128 MiB/)]);
});

it("refuses a record that the heap can hold, but not read again for its long integer", async () => {
  const cwd = scratchFolder({ "a.json": `{"id":12345678901234567890,"rows":[${"{},".repeat(1_200_000)}{}]}` });
  const args = ["fidelity", "review", "a.json", "--plan", shop];
  const { status, stderr } = await crossfoot(args, { cwd, nodeArgs: ["--max-old-space-size=128"] });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/two thirds of .* 128 MiB/)]);
});

it.each([
  ["fidelity drift a.jsonl", 1],
  ["aap audit a.jsonl", 1],
  ["verify a.jsonl", 2],
  ["verify ledger.jsonl", 2],
])("%s stops at the limit on values that are not records", async (line, status) => {
  const strangers = "{}\n".repeat(110_000);
  const ledger = readFileSync(repositoryPath("examples/aap/ledger.jsonl"), "utf8") + strangers;
  const run = await crossfoot(line.split(" "), {
    cwd: scratchFolder({ "a.jsonl": strangers, "ledger.jsonl": ledger }),
  });
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining("more than 100,000 values")]);
});

it("stops a review of a file in which no conversation can be read", async () => {
  const cwd = scratchFolder({ "a.jsonl": "{}\n".repeat(110_000) });
  const { status, stderr } = await crossfoot(["fidelity", "review", "a.jsonl", "--plan", shop], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining("none of the first 100,000 conversations")]);
});

it.each([
  ["an array of empty objects", `[${"{},".repeat(2_000_000)}{}]`, []],
  ["an array of zeros", `[${"0,".repeat(2_000_000)}0]`, []],
  ["lines of something else, with --as", '{"a":1}\n'.repeat(2_000_000), ["--as", "vate-starter", "--jobs", "2"]],
])("stops at a stated limit in %s, and checks the next file", async (_, content, flags) => {
  const cwd = scratchFolder({ "a.json": content, "b.json": JSON.stringify(samples[3]) });
  const { status, stdout } = await crossfoot(["check", "a.json", "b.json", ...flags], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining("more than 100,000 values here are not records")]);
  expect(stdout).toMatch(/10\d,\d{3} records \(2 files\)/);
});

it("--fix leaves the old file when it is killed in mid-write, and the new one when it is not", async () => {
  const ledger = (accurate: boolean) => {
    const risk_accuracy = { declared_risk: "low", realized_risk: "low", accurate };
    return `${JSON.stringify({ ...samples[0], risk_accuracy })}\r\n`.repeat(30_000);
  };
  const cwd = scratchFolder({ "a.jsonl": ledger(false) });
  const holds = (text: string) => readFileSync(join(cwd, "a.jsonl"), "utf8") === text;
  const child = spawn(process.execPath, [executable, "check", "a.jsonl", "--fix"], { cwd, stdio: "ignore" });
  const watcher = watch(cwd, (event) => event === "change" && child.kill("SIGKILL"));
  await once(child, "exit");
  watcher.close();
  expect(holds(ledger(false)) || holds(ledger(true))).toBe(true);
  expect((await crossfoot(["check", "a.jsonl", "--fix"], { cwd })).status).toBe(0);
  expect(holds(ledger(true))).toBe(true);
});

it.each([["verify"], ["vate audit"]])("%s refuses lines that the heap can hold only one at a time", async (command) => {
  const cwd = scratchFolder({ "a.jsonl": `{"a":[${"{},".repeat(700_000)}{}]}\n`.repeat(3) });
  const run = await crossfoot([...command.split(" "), "a.jsonl"], { cwd, nodeArgs: ["--max-old-space-size=96"] });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("96 MiB, which is the limit")]);
});

it("refuses to verify more reports than the heap has room to print", async () => {
  const report = JSON.stringify(JSON.parse(readFileSync(repositoryPath("examples/leak/right.json"), "utf8")));
  const cwd = scratchFolder({ "a.jsonl": `${report}\n`.repeat(10_000) });
  const run = await crossfoot(["verify", "a.jsonl", "--format", "sarif"], {
    cwd,
    nodeArgs: ["--max-old-space-size=128"],
  });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("128 MiB, which is the limit")]);
});
