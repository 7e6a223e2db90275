import { option, pickOptions } from "@crossfoot/core";
import { expect, it, vi } from "vitest";
import { parseArguments } from "../src/cli/arguments.js";
import { toFlags } from "../src/cli/flags.js";
import { formatCommandHelp } from "../src/cli/help.js";
import { headerEnvFlag } from "../src/cli/options.js";

const TABLE = {
  agent: option.required(option.name),
  minConfidence: option.fraction,
  order: option.oneOf("day-first", "month-first"),
  classes: option.listOf(option.name),
  turns: option.listOf(option.integer(1)),
  outputs: option.listOf(option.path),
  keepOutputs: option.flag,
  timeoutMs: option.timeout,
  now: option.time,
};
const options = toFlags(TABLE, {
  agent: ["ID", "who"],
  minConfidence: ["X", "how sure"],
  order: ["ORDER", "of dates"],
  classes: ["A,B", "which"],
  turns: ["LIST", "when"],
  outputs: ["FILE", "where"],
  keepOutputs: "keep them",
  timeoutMs: ["SECONDS", "how long"],
  now: ["TIME", "the present"],
});
const command = {
  summary: "Try",
  options: { ...options, quiet: { help: "hush" } },
  examples: ["try"],
  run: () => 0,
} as any;
const read = (...args: string[]) => pickOptions(TABLE, (parseArguments("try", command, args) as any).values);

it("takes names, choices and what is required from the library's table", () => {
  const help = formatCommandHelp("try", command);
  expect(help).toContain("Usage: crossfoot try --agent ID [options]");
  expect(help).toMatch(/--order ORDER +of dates: day-first, month-first/);
  expect(help).toMatch(/--keep-outputs +keep them\n +--timeout SECONDS/);
});

it("reads the values as the library takes them", () => {
  const line =
    "--agent a --min-confidence 0 --classes C --turns 1,9 --outputs a,b.jsonl --timeout 1.5 --now 1970-01-02";
  expect(read("--classes", "A, B", ...line.split(" "))).toStrictEqual({
    agent: "a",
    minConfidence: 0,
    classes: ["A", "B", "C"],
    turns: [1, 9],
    outputs: ["a,b.jsonl"],
    timeoutMs: 1500,
    now: 86_400_000,
  });
  expect(read("--agent", "a", "--keep-outputs")).toStrictEqual({ agent: "a", keepOutputs: true });
});

it.each(["2", "", "0x1", "high"])("refuses --min-confidence %j by the flag's name", (text) => {
  expect(() => read("--agent=a", "--min-confidence", text)).toThrow(
    "--min-confidence must be a number from 0 to 1, not",
  );
});

it.each([
  ["--classes=,", "--classes needs a value"],
  ["--turns=1,0", '--turns must be a whole number, 1 or more, not "0"'],
  ["--timeout=0", "--timeout must be a number of seconds above 0"],
])("refuses %s", (flag, message) => {
  expect(() => read("--agent=a", flag)).toThrow(message);
});

it("reads a header from the environment, and quotes no argument that may be a secret", () => {
  const { read: readHeaders } = headerEnvFlag("");
  vi.stubEnv("SHOP_TOKEN", "Bearer a,b\n");
  expect(readHeaders(["Authorization=SHOP_TOKEN"], "--header-env")).toEqual({ Authorization: "Bearer a,b" });
  vi.unstubAllEnvs();
  for (const text of ["Authorization=s3cret", "s3cret"]) {
    expect(() => readHeaders([text], "--header-env")).toThrow(/^(?!.*s3cret)/);
  }
});
