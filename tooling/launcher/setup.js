// Plain JavaScript without dependencies: this runs before anything is installed.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Runs the pinned pnpm through npx, where turbo can find it, and exits if it fails. */
export function pnpm(args, { quiet = false } = {}) {
  const { status, error, stdout, stderr } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    // `npm run -s` would silence pnpm's errors too.
    env: { ...process.env, npm_config_loglevel: "warn", TURBO_TELEMETRY_DISABLED: "1" },
    stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit",
    shell: process.platform === "win32",
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  process.stderr.write(`${stdout ?? ""}${stderr ?? ""}${error?.message ?? ""}`);
  process.exit(quiet ? 2 : (status ?? 1));
}

export function install() {
  pnpm(["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"], { quiet: true });
}
