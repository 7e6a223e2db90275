import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it, vi } from "vitest";
import { parseArguments } from "../dist/cli/arguments.js";
import { spellFlag } from "../dist/cli/command.js";
import { crossfoot, loadCommands } from "./cli.js";

it("every command's examples are calls that it accepts", async () => {
  vi.stubEnv("GATEWAY_AUTH", "Bearer example");
  const all = await loadCommands();
  expect(all.length).toBeGreaterThan(25);
  for (const {
    name: owner,
    command: { examples },
  } of all) {
    for (const example of examples) {
      expect(example).toContain(`crossfoot ${owner}`);
      // An example may run its command through another.
      const call = /crossfoot ([^>|]*)/.exec(example)![1]!;
      const { name, command } = all.find((one) => `${call} `.startsWith(`${one.name} `))!;
      const words = call.slice(name.length).match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
      expect(parseArguments(name, command, words).help, example).toBe(false);
    }
  }
});

const scripted = (party: string) => [`--${party}-module`, repositoryPath(`examples/fidelity/scripted-${party}.mjs`)];

it.each([
  ["leak measure", "--test-set requests.jsonl --about about.json --module filter.mjs --out out", [], "0 of 1"],
  ["fidelity score", "scores.csv --agent a --model m --turn 9 --out result.json", [], "at turn 9"],
  ["fidelity probe", "plan.yaml --out run --model m", [...scripted("agent"), ...scripted("judge")], "at turn 9"],
])("the files in the help of %s work as they are printed", async (name, line, more, said) => {
  const { stdout: help } = await crossfoot([...name.split(" "), "--help"]);
  const samples = help.matchAll(/^A sample (.+):\n((?: {2}.*\n)+)/gm);
  const cwd = scratchFolder(Object.fromEntries(Array.from(samples, ([, file, content]) => [file, content])));
  const run = await crossfoot([...`${name} ${line}`.split(" "), ...more], { cwd });
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining(said) });
});

it("a file that cannot be used points to the samples", async () => {
  const cwd = scratchFolder({ "about.json": "{}", "records.jsonl": "" });
  const { status, stderr } = await crossfoot("leak report --about about.json --records records.jsonl".split(" "), {
    cwd,
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("crossfoot leak report --help shows sample files")]);
});

it("a flag that several commands share takes the same kind of value in each", async () => {
  const flags = "format strict now timeout concurrency retries seed agent profile about trust trust-bundle url header";
  const values = new Map(flags.split(" ").map((flag) => [`--${flag}`, new Set<string | undefined>()]));
  for (const { command } of await loadCommands()) {
    for (const [key, { value }] of Object.entries(command.options)) values.get(spellFlag(key))?.add(value);
  }
  expect([...values].filter(([, kinds]) => kinds.size !== 1)).toEqual([]);
});

it.each([["--help"], ["vate", "--help"], ["leak", "measure", "-h"], ["help", "check"]])(
  "prints help for %s",
  async (...args) => {
    expect(await crossfoot(args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Usage: crossfoot /),
      stderr: "",
    });
  },
);

it.each([
  ["aap audit ledger.jsonl --trust key.pub", "did you mean --public-key?"],
  ["verify sent --trust-bundle trust.json", "did you mean --trust?"],
  ["fidelity probe plan.yaml --module agent.mjs", "did you mean --agent-module?"],
  ["leak measure", "--test-set FILE and --out DIR are required"],
])("says what is wrong with %s", async (line, advice) => {
  expect(await crossfoot(line.split(" "))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(advice),
  });
});
