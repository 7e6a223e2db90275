// The rules that need no types. Those that do are in .oxlintrc.json, where the native compiler makes them quick.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { rules } from "./rules.js";

export default defineConfig(
  globalIgnores([
    "**/dist/",
    "**/src/generated/",
    "**/.turbo/",
    "**/coverage/",
    ".launcher/",
    "packages/node_modules/",
  ]),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: globals.node },
    plugins: { crossfoot: { rules } },
    rules: { "crossfoot/no-unused-type-member": "error" },
  },
  {
    files: ["**/src/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/consistent-type-imports": "error",
      eqeqeq: "error",
    },
  },
  { files: ["packages/*/src/**/*.ts"], ignores: ["packages/web/**"], rules: { "crossfoot/boundaries": "error" } },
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
);
