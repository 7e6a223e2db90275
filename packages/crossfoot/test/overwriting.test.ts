// The one rule: no command replaces a file or a finished run with something else, unless it is given --force.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot, loadCommands } from "./cli.js";

interface Case {
  /** What to run first. */
  before?: string[];
  /** `OUT` stands for the file that is there already. */
  line: string;
  /** Its name. */
  file?: string;
}

const MINE = "Something of mine.\n";
const CORPUS = "--corpus-root CORPUS";
const MEASURE = "leak measure --test-set leak/requests.jsonl --module leak/toy-filter.mjs --about leak/about.json";
const JUDGE = "--judge-module fidelity/77ed487/judge.mjs";
const PROBE = `fidelity probe fidelity/77ed487/plan.yaml --model m --agent-module fidelity/77ed487/agent.mjs ${JUDGE}`;
const AAP_KEY = "aap keygen --name example.com/a --out key";
const VATE_KEY =
  "vate keygen --issuer did:web:shop.example --out key --trust-bundle vate/trust.json --evidence-type admission_receipt";
const ADMIT =
  "vate admit vate/small.json --policy vate/policy.json --trust-bundle vate/trust.json --evidence vate/evidence --key key.private.jwk --now 2026-07-01T09:01:00Z";
const TEST = `vate test ${CORPUS} --command ./implementation.mjs --case allow-valid-admission`;

/** They run beside a copy of the stored samples and the examples. */
const CASES: Case[] = [
  { line: "leak import examples/leak/tickets.csv --out OUT", file: "set.jsonl" },
  { line: "leak generate --count 10 --out OUT", file: "set.jsonl" },
  { line: "leak about --out OUT" },
  { line: `${MEASURE} --out mine`, file: "mine/report.json" },
  { line: `${MEASURE} --out mine`, file: "mine/report.html" },
  {
    before: [`${MEASURE} --out run --keep-outputs`],
    line: "leak explain run --test-set leak/requests.jsonl --out OUT",
    file: "a.html",
  },
  { line: "leak report --about leak/about.json --records leak/run/records.jsonl --out OUT" },
  { line: "leak compare leak/run leak/hashed --out OUT", file: "a.html" },
  { line: "aap settle aap/contract.json --outcome aap/outcome.json --now 2025-03-02T08:00:00Z --out OUT" },
  { line: "aap reputation aap/ledger.jsonl --token-cost 900 --out OUT", file: "a.html" },
  { before: [AAP_KEY], line: "aap checkpoint aap/ledger.jsonl --key key.key --out OUT" },
  {
    line: "aap prove aap-signed/ledger.jsonl --id ctr_frost20250301 --checkpoint aap-signed/ledger.checkpoint --out OUT",
  },
  { line: `${PROBE} --repeats 1 --out mine`, file: "mine/turn-1.json" },
  { line: `${PROBE} --repeats 1 --out mine`, file: "mine/report.html" },
  {
    before: [`${PROBE} --repeats 1 --out run`],
    line: `fidelity judge run ${JUDGE} --out mine`,
    file: "mine/report.html",
  },
  {
    line: "fidelity review examples/tool-rules/conversations.jsonl --plan examples/tool-rules/shop.yaml --out OUT",
    file: "a.html",
  },
  { line: "fidelity report fidelity/run --out OUT", file: "a.html" },
  { line: "fidelity labels fidelity/run --out OUT", file: "a.csv" },
  { line: "fidelity score fidelity/scores.yaml --out OUT" },
  { line: "fidelity drift fidelity/weekly.jsonl --out OUT", file: "a.html" },
  {
    before: [VATE_KEY],
    line: "vate sign vate/evidence/runtime.json --key key.private.jwk",
    file: "vate/evidence/runtime.json.jws",
  },
  { before: [VATE_KEY], line: `${ADMIT} --replay-store store --out OUT` },
  {
    before: [
      `${VATE_KEY} --evidence-type mission_permit`,
      `${ADMIT} --policy ask.json --replay-store store --out held.json`,
    ],
    line: "vate approve held.json --key key.private.jwk --trust-bundle vate/trust.json --now 2026-07-01T09:02:00Z --out OUT",
  },
  { line: "vate limits --out OUT -- node examples/vate/proxy/shop-server.mjs", file: "mine.yaml" },
  { line: `vate run ${CORPUS} --report OUT` },
  { line: `vate run ${CORPUS} --report report.json --implementation-report OUT` },
  { line: `vate index ${CORPUS} --out OUT` },
  { line: `${TEST} --out OUT` },
  { before: [`${TEST} --out results.json`], line: `vate compare ${CORPUS} --sut-results results.json --report OUT` },
  {
    before: [`vate run ${CORPUS} --report a.json --implementation-report b.json`],
    line: `vate verify-bundle ${CORPUS} --conformance-report a.json --implementation-report b.json --report OUT`,
  },
];

/** A private key is never replaced, since nothing can make it again. */
const KEY_CASES: Case[] = [
  { line: AAP_KEY, file: "key.key" },
  { line: VATE_KEY, file: "key.private.jwk" },
  { line: "vate rotate vate/keys/shop.public.jwk --trust-bundle vate/trust.json --out key", file: "key.private.jwk" },
];

async function prepare({ before = [], line, file = "mine.json" }: Case) {
  const cwd = scratchFolder();
  cpSync(repositoryPath("tooling/compat/stored"), cwd, { recursive: true });
  cpSync(repositoryPath("examples"), join(cwd, "examples"), { recursive: true });
  const implementation = `#!/usr/bin/env node\nawait import("./examples/vate/implementation.mjs");`;
  writeFileSync(join(cwd, "implementation.mjs"), implementation, { mode: 0o755 });
  const policy = JSON.parse(readFileSync(join(cwd, "vate/policy.json"), "utf8"));
  policy.rules.approval_above = { currency: "USD", value: "1.00" };
  writeFileSync(join(cwd, "ask.json"), JSON.stringify(policy));
  const words = { OUT: file, CORPUS: sharedPath("data/vate/conformance/al2-vate-v0.3") } as Record<string, string>;
  const run = (text: string) =>
    crossfoot(
      text.split(" ").map((word) => words[word] ?? word),
      { cwd },
    );
  for (const step of before) expect((await run(step)).status, step).toBeLessThan(2);
  mkdirSync(dirname(join(cwd, file)), { recursive: true });
  writeFileSync(join(cwd, file), MINE);
  const readAll = () =>
    readdirSync(cwd, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(cwd, path)).isFile())
      .map((path) => `${path} ${readFileSync(join(cwd, path), "latin1")}`);
  const files = readAll();
  const { status, stderr } = await run(line);
  expect(status, stderr).toBe(2);
  expect(stderr).toContain(dirname(file) === "mine" ? "mine" : file);
  const now = new Set(readAll());
  expect(files.filter((one) => !now.has(one))).toEqual([]);
  return {
    force: () => run(line.replace(/(?= -- )|$/, " --force")),
    read: () => readFileSync(join(cwd, file), "utf8"),
  };
}

describe.each(CASES)("$line", (one) => {
  it.skipIf(!hasShared && one.line.includes("CORPUS"))(
    `replaces ${one.file ?? "a file"} only with --force`,
    async () => {
      const { force, read } = await prepare(one);
      const forced = await force();
      expect(forced.status, forced.stderr).toBeLessThan(2);
      expect(read()).not.toBe(MINE);
    },
  );
});

it.each(KEY_CASES)("$line never replaces a key", async (one) => {
  const { force, read } = await prepare(one);
  expect([(await force()).status, read()]).toEqual([2, MINE]);
});

it("every command that writes has a case here", async () => {
  const writers = (await loadCommands()).filter(({ command }) =>
    ["out", "report", "force"].some((flag) => flag in command.options),
  );
  const untried = writers.filter(
    ({ name }) => ![...CASES, ...KEY_CASES].some(({ line }) => line.startsWith(`${name} `)),
  );
  expect(untried.map(({ name }) => name)).toEqual([]);
});
