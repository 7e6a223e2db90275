import { relative } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { ESLint } from "eslint";
import { expect, it } from "vitest";

const BOUNDARIES = "crossfoot/boundaries";
const ROOMS = "crossfoot/rooms";
const CIRCLE = "crossfoot/no-circles";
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
    "@typescript-eslint/no-unused-destructure-type-properties",
  ],
  ["packages/core/src/floating.ts", "Promise.resolve();", "@typescript-eslint/no-floating-promises"],
  [
    "packages/core/src/unsafe.ts",
    'export const n: number = JSON.parse("1");',
    "@typescript-eslint/no-unsafe-assignment",
  ],
  ["packages/fidelity/src/check/rule.ts", "export type Rule = 1;"],
  ["packages/fidelity/src/probe/down.ts", 'export type { Rule } from "../check/rule.js";'],
  ["packages/fidelity/src/check/up.ts", 'export type { Rule } from "../probe/down.js";', ROOMS],
  ["packages/fidelity/src/review/beside.ts", 'await import("../probe/down.js");', ROOMS],
  ["packages/fidelity/src/probe/entry.ts", 'import "../core.js";', ROOMS],
  ["packages/fidelity/src/utils/misc.ts", "export {};", ROOMS],
  ["packages/fidelity/src/judge/a.ts", 'import type { B } from "./b.js";\nexport type A = B[];', CIRCLE],
  ["packages/fidelity/src/judge/b.ts", 'import type { A } from "./c.js";\nexport interface B { a: A }', CIRCLE],
  ["packages/fidelity/src/judge/c.ts", 'export type { A } from "./a.js";', CIRCLE],
  ["packages/fidelity/src/judge/d.ts", 'export type { A } from "./a.js";'],
  ["packages/fidelity/test/unused.test.ts", "const unused = 1;", "@typescript-eslint/no-unused-vars"],
];

it("finds each planted fault, and nothing in the honest files", async () => {
  const cwd = scratchFolder({
    ...Object.fromEntries(CASES.map(([file, source]) => [file, source])),
    "package.json": '{ "type": "module" }',
    "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
  });
  const results = await new ESLint({ cwd, overrideConfigFile: repositoryPath("eslint.config.js") }).lintFiles(
    "packages",
  );
  const found = results.flatMap(({ filePath, messages }) =>
    messages.map(({ ruleId }) => `${relative(cwd, filePath)} ${ruleId}`),
  );
  expect(found.sort()).toEqual(CASES.flatMap(([file, , rule]) => (rule ? `${file} ${rule}` : [])).sort());
});
