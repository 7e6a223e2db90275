// What the commands add to the library: their flags, exit statuses and reports. docs/leak.md runs the main path.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, test } from "vitest";
import { crossfoot } from "./cli.js";

/** Raw records of format 1, of five requests of which `leaks` leak. */
function records(leaks: number) {
  const testSet = { sha256: "ab".repeat(32), size: 6 };
  const header = {
    format: "crossfoot-leak-records",
    formatVersion: 1,
    measuredOn: "2026-03-02",
    testSet,
    protectedClasses: ["EMAIL"],
    runs: 3,
  };
  const score = (request: number) => {
    const [verdict, ofValue] = request < leaks ? ["leaked", "whole"] : ["recognised", "masked"];
    return request === 5
      ? { verdict: "passed" }
      : { verdict, values: [{ class: "EMAIL", start: 0, end: 9, verdict: ofValue }] };
  };
  const rows = [1, 2, 3].flatMap((run) => [0, 1, 2, 3, 4, 5].map((request) => ({ run, request, ...score(request) })));
  return [header, ...rows].map((row) => `${JSON.stringify(row)}\n`).join("");
}

function workplace(files = {}) {
  const cwd = scratchFolder({
    "none/records.jsonl": records(0),
    "one/records.jsonl": records(1),
    "all/records.jsonl": records(5),
    ...files,
  });
  return { cwd, leak: (line: string, ...more: string[]) => crossfoot(["leak", ...line.split(" "), ...more], { cwd }) };
}

test.each([
  ["gate one --max-leak 50%", 0, "the measured rate"],
  ["gate one --max-leak 20%", 1, "that takes 16 distinct requests"],
  ["gate none --max-leak 1% --rule sovereignbench/unproven=off", 1, "Unproven"],
  ["thresholds none", 2, "has no scores"],
  ["gate one --max-leak 0.2 --upper-bound", 1, "upper bound of 62.4%"],
  ["gate one --max-leak 100%,EMAIL=0", 1, "leak rate of EMAIL"],
  ["gate all --baseline none --format junit", 1, 'failures="5"'],
  ["gate one", 2, "needs --max-leak"],
  ["gate one --max-leak=", 2, "needs a value"],
  ["gate one --max-leak 1", 2, "percentage"],
  ["gate one --max-leak 0,5%", 2, "two ceilings"],
  ["gate one --max-leak email=5%", 2, 'did you mean "EMAIL"'],
  ["compare none all --fail-on-regression", 1, "the EMAIL at 0–9 of request 4"],
  ["compare one none all --fail-on-regression", 1, "all against one"],
  ["compare none one all --out r.png", 2, "must end in .html or .svg"],
])("leak %s exits with %i", async (line, status, words) => {
  const run = await workplace().leak(line);
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringContaining(words)]);
});

test("a test set that would fill the heap is refused, with a size to try", async () => {
  const { cwd } = workplace({
    "set.jsonl": '{"text": "Hi Ann", "spans": [{"class": "NAME", "value": "Ann"}]}\n'.repeat(200_000),
  });
  const args = ["leak", "measure", "--test-set", "set.jsonl", "--outputs", "set.jsonl", "--out", "run"];
  const run = await crossfoot(args, { cwd, env: { NODE_OPTIONS: "--max-old-space-size=32" } });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("--max-old-space-size=128")]);
});

test("so is one request whose words would fill it", async () => {
  const words = " a b".repeat(300_000);
  const { cwd } = workplace({
    "set.jsonl": JSON.stringify({ text: `Ann${words}`, spans: [{ class: "NAME", value: "Ann" }] }),
    "sent.jsonl": JSON.stringify({ text: words }),
  });
  const args = ["leak", "measure", "--test-set", "set.jsonl", "--outputs", "sent.jsonl", "--out", "run"];
  const run = await crossfoot(args, { cwd, env: { NODE_OPTIONS: "--max-old-space-size=64" } });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("--max-old-space-size=256")]);
});

test("compare ranks three systems and draws them", async () => {
  const { cwd, leak } = workplace();
  const run = await leak("compare all none/records.jsonl one --out r.html --out r.svg --format json");
  expect(run.json().systems.map(({ name }: any) => name)).toEqual(["none", "one", "all"]);
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toContain("By class");
  expect(readFileSync(join(cwd, "r.svg"), "utf8")).toMatch(/^<svg xmlns/);
});

test("compare says when the records beside a report do not have its hash", async () => {
  const { cwd, leak } = workplace();
  await leak("generate --count 20 --out set.jsonl");
  const [about, filter] = ["about.json", "toy-filter.mjs"].map((name) => repositoryPath("examples/leak", name));
  for (const out of ["a", "b", "c"])
    await leak(`measure --test-set set.jsonl --out ${out} --about`, about!, "--module", filter!);
  const path = join(cwd, "b/records.jsonl");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", "\r\n"));
  const cause = expect.stringContaining("records.jsonl does not have the hash");
  for (const line of ["compare a b", "compare a c b"]) {
    expect(await leak(`${line} --fail-on-regression`)).toMatchObject({ status: 2, stderr: cause });
    expect(await leak(line)).toMatchObject({ status: 0, stdout: cause });
  }
  rmSync(path);
  expect(await leak("compare a b --fail-on-regression")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("only the totals"),
  });
}, 60_000);

test("import lists bad rows, and writes the rest only with --skip-bad", async () => {
  const { cwd, leak } = workplace({ "in.conll": "Al B-PER\n\nBo B-PER\nis O\nhere\n\nOslo B-LOC\n" });
  const refused = await leak("import in.conll --out set.jsonl --format json");
  expect([refused.status, refused.json().findings[0].line, existsSync(join(cwd, "set.jsonl"))]).toEqual([1, 5, false]);
  const skipped = await leak("import in.conll --out set.jsonl --skip-bad --map PER=PERSON,*= --format json");
  expect([skipped.status, skipped.json().counts]).toMatchObject([0, { classes: { PERSON: 1 }, dropped: { LOC: 1 } }]);
});

test("explain prints values into a pipe only when asked, and takes allowances from the config as gate does", async () => {
  const set = [
    { text: "Card 4111 5582 9034 7716", spans: [{ class: "CARD", value: "4111 5582 9034 7716" }] },
    { text: "Hi", spans: [] },
  ];
  const { cwd, leak } = workplace({ "set.jsonl": set.map((row) => JSON.stringify(row)).join("\n") });
  await leak(
    "measure --test-set set.jsonl --out run --keep-outputs --module",
    repositoryPath("examples/leak/toy-filter.mjs"),
  );
  const explain = async (flags: string) => (await leak(`explain run --test-set set.jsonl ${flags}`)).stdout;
  expect((await explain("--format text")) + (await explain("--format json"))).not.toContain("7716");
  expect(await explain("--show-values")).toContain("⟦7716⟧");
  expect((await leak("gate run --max-leak 0%")).status).toBe(1);
  writeFileSync(join(cwd, "crossfoot.config.json"), JSON.stringify({ allow: ["CARD=last:4"] }));
  expect(await leak("gate run --max-leak 0%")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Strictly +1 of 1/),
  });
  expect(await explain("--format text")).toMatch(/^0 of 1 request/);
}, 60_000);
