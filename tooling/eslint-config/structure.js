// What may import what. It needs neither types nor a build, so `npm run lint:structure` takes seconds.
import { defineConfig, globalIgnores } from "eslint/config";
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
  tseslint.configs.base,
  { plugins: { crossfoot: { rules } }, linterOptions: { reportUnusedDisableDirectives: "off" } },
  { files: ["**/src/**/*.ts"], rules: { "crossfoot/no-circles": "error" } },
  {
    files: ["packages/*/src/**/*.ts"],
    ignores: ["packages/web/**"],
    rules: { "crossfoot/boundaries": "error", "crossfoot/rooms": "error" },
  },
);
