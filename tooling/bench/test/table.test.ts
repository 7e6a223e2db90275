import { execFileSync } from "node:child_process";
import { scratchFolder } from "@crossfoot/testing";
import { registerTools } from "crossfoot/mcp";
import { expect, it, onTestFinished } from "vitest";
import { EXECUTABLE, runJob } from "../src/measure.js";
import { ROWS, UNTIMED } from "../src/table.js";

function listCommands(...group) {
  const help = execFileSync(process.execPath, [EXECUTABLE, ...group, "--help"], { encoding: "utf8" });
  return [.../Commands:\n(.*?)\n\n/s.exec(help)[1].matchAll(/^ {2}(\S+)( …)?/gm)].flatMap(([, name, isGroup]) =>
    isGroup ? listCommands(name) : [[...group, name].join(" ")],
  );
}

it("gives each command and each MCP tool a row, or a reason to have none", () => {
  const tools: string[] = [];
  registerTools({ registerTool: (name: string) => tools.push(`mcp ${name}`) } as never);
  const timed = ROWS.flatMap(({ name, run }) => (run.startsWith("mcp") ? name.split(",") : run.split(" && ")));
  const untimed = [...listCommands(), ...tools].filter(
    (command) => !timed.some((run) => `${run} `.startsWith(`${command} `)),
  );
  expect(untimed.sort()).toEqual(Object.keys(UNTIMED).sort());
});

it("has each row check its output, under a name of its own", () => {
  expect(ROWS.filter(({ says }) => !says)).toEqual([]);
  expect(new Set(ROWS.map(({ name }) => name)).size).toBe(ROWS.length);
});

it("times no job that ends with another status or another figure", () => {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(scratchFolder());
  const run = "node -p \"'12,000 records'\"";
  expect(runJob({ run, says: "12000 records" }).peakKb).toBeGreaterThan(0);
  expect(() => runJob({ run, says: "2000 records" })).toThrow('did not say "2000 records"');
  expect(() => runJob({ run, says: "12" })).toThrow('did not say "12"');
  expect(() => runJob({ run, status: 1 })).toThrow("ended with status 0");
  expect(() => runJob({ run: `node -e process.exit(3) && ${run}` })).toThrow("ended with status 3");
});
