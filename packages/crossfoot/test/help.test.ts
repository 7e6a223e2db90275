import { expect, it } from "vitest";
import { parseArguments } from "../dist/cli/arguments.js";
import { commands, groups } from "../dist/cli/groups.js";
import { crossfoot } from "./cli.js";

// The bundler defines this for the executable.
Object.assign(globalThis, { CROSSFOOT_VERSION: "0.0.0" });

async function everyCommand() {
  const loaders = Object.entries(commands);
  for (const [group, { load }] of Object.entries(groups)) {
    for (const [name, loader] of Object.entries((await load()).commands)) loaders.push([`${group} ${name}`, loader]);
  }
  return Promise.all(loaders.map(async ([name, load]) => ({ name, command: (await load()).default })));
}

it("every command's examples are calls that it accepts", async () => {
  const all = await everyCommand();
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

it("a flag that several commands share takes the same kind of value in each", async () => {
  const values = new Map<string, Set<string | undefined>>();
  for (const { command } of await everyCommand()) {
    for (const flag of ["format", "strict", "now", "timeout", "concurrency", "seed", "agent", "profile", "about"]) {
      if (flag in command.options) values.set(flag, (values.get(flag) ?? new Set()).add(command.options[flag]!.value));
    }
  }
  expect([...values].filter(([, kinds]) => kinds.size > 1)).toEqual([]);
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
