import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { ESLint } from "eslint";
import { expect, it } from "vitest";

const BOUNDARIES = "crossfoot/boundaries";
const CASES: [file: string, source: string, rule?: string][] = [
  ["packages/fidelity/src/core.ts", 'import "@crossfoot/core/read";'],
  ["packages/fidelity/src/sibling.ts", 'import "@crossfoot/sovereignbench";', BOUNDARIES],
  ["packages/core/src/node/umbrella.ts", 'export * from "crossfoot/node";', BOUNDARIES],
  ["packages/crossfoot/src/cli/web.ts", 'import "@crossfoot/web";', BOUNDARIES],
  ["packages/crossfoot/src/cli/fs.ts", 'import "node:fs";'],
  ["packages/fidelity/src/node/fs.ts", 'import "node:fs";'],
  ["packages/fidelity/src/fs.ts", 'import "fs";', BOUNDARIES],
  ["packages/fidelity/src/lazy.ts", 'await import("@crossfoot/core/node");', BOUNDARIES],
  ["packages/fidelity/src/global.ts", "export type Own = typeof process;", BOUNDARIES],
  [
    "packages/core/src/member.ts",
    "export const f = ({ a }: { a: 1; b: 2 }): 1 => a;",
    "crossfoot/no-unused-type-member",
  ],
  ["packages/core/src/floating.ts", "Promise.resolve();", "typescript(no-floating-promises)"],
  ["packages/core/src/unsafe.ts", 'export const n: number = JSON.parse("1");', "typescript(no-unsafe-assignment)"],
];

it("ESLint and oxlint find each planted fault, and nothing in the honest files", async () => {
  const cwd = scratchFolder({
    ...Object.fromEntries(CASES.map(([file, source]) => [file, source])),
    ".oxlintrc.json": readFileSync(repositoryPath(".oxlintrc.json")),
    "package.json": '{ "type": "module" }',
    "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
  });
  symlinkSync(repositoryPath("node_modules"), join(cwd, "node_modules"), "junction");
  const args = [repositoryPath("node_modules/oxlint/bin/oxlint"), "--format", "json", "packages"];
  const { diagnostics } = JSON.parse(spawnSync(process.execPath, args, { cwd, encoding: "utf8" }).stdout);
  const found = diagnostics.map(({ filename, code }: any) => `${filename} ${code}`);
  const eslint = new ESLint({ cwd: repositoryPath() });
  for (const [filePath, source] of CASES) {
    const [result] = await eslint.lintText(source, { filePath });
    found.push(...result!.messages.map(({ ruleId }) => `${filePath} ${ruleId}`));
  }
  expect(found.sort()).toEqual(CASES.flatMap(([file, , rule]) => (rule ? `${file} ${rule}` : [])).sort());
});
