import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const STANDARDS = ["aap-verification", "admission-conformance", "fidelity", "sovereignbench"];

const noNode = {
  regex: `^(node:.*|${builtinModules.join("|")})$|/node(/|$)`,
  message: "Only src/node may use Node: every other entry runs in a browser.",
};
const onlyCore = {
  regex: "^crossfoot(/|$)|^@crossfoot/(?!core(/|$))",
  message: "Imports go one way: core ← standards ← umbrella ← web.",
};
const noWeb = { regex: "^@crossfoot/web", message: onlyCore.message };

function boundaries(packageName, direction, nodeFolders) {
  const source = `packages/${packageName}/src`;
  return [
    { files: [`${source}/**`], rules: { "no-restricted-imports": ["error", { patterns: [direction] }] } },
    {
      files: [`${source}/**`],
      ignores: nodeFolders.map((folder) => `${source}/${folder}/**`),
      rules: {
        "no-restricted-imports": ["error", { patterns: [direction, noNode] }],
        "no-restricted-globals": ["error", "process", "Buffer"],
      },
    },
  ];
}

export default defineConfig(
  globalIgnores(["**/dist/", "**/src/generated/", "**/.turbo/", "tooling/compat/stored/"]),
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/src/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      "@typescript-eslint/no-unnecessary-condition": ["error", { allowConstantLoopConditions: true }],
      eqeqeq: "error",
    },
  },
  {
    files: ["**/test/**"],
    // Tests break records on purpose.
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-dynamic-delete": "off",
    },
  },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  ["core", ...STANDARDS].flatMap((name) => boundaries(name, onlyCore, ["node"])),
  boundaries("crossfoot", noWeb, ["node", "cli", "mcp"]),
);
