import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { filters, publicPackages, readManifest, root } from "./workspace.js";

const MODULES = join(root, "node_modules");

/** npm hands its flags down as variables, and pnpm would obey them: an install from git, for one, passes --force. */
const CALLERS_FLAGS =
  /^npm_config_(force|global|location|dry_run|omit|include|only|production|save.*|package_lock.*|ignore_scripts|json|loglevel|pack_destination|package|call)$/i;

/** Some tests are skipped without these. */
const TEST_PROGRAMS = ["chromium", "firefox-esr", "nginx", "openssl", "redis-server"];

/** What decides a test's result beside its files. Turbo replays a result only while this is the same. */
function describeMachine() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const programs = TEST_PROGRAMS.filter((name) => folders.some((folder) => existsSync(join(folder, name))));
  const hasShared = existsSync(process.env.CROSSFOOT_SHARED ?? join(root, "../shared"));
  return [process.version, process.platform, process.arch, hasShared, ...programs].join(" ");
}

/**
 * Runs the pinned pnpm through npx, where turbo can find it, and exits if it fails. A quiet run leaves standard input
 * and output to the job that follows, and speaks only on failure.
 * @param {string[]} args
 */
export function pnpm(args, { quiet = false } = {}) {
  const shell = process.platform === "win32";
  const words = ["--yes", "--prefer-offline", String(readManifest(root).packageManager), ...args];
  const inherited = Object.entries(process.env).filter(([name]) => !CALLERS_FLAGS.test(name));
  const { status, error, stdout, stderr } = spawnSync("npx", shell ? words.map((word) => `"${word}"`) : words, {
    cwd: root,
    env: { ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: "1", CROSSFOOT_MACHINE: describeMachine() },
    stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit",
    shell,
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  process.stderr.write(`${stdout ?? ""}${stderr ?? ""}${error ? `${error.message}\n` : ""}`);
  if (quiet) process.stderr.write(`crossfoot: set-up failed at: pnpm ${args.join(" ")}\n`);
  process.exit(quiet ? 2 : (status ?? 1));
}

/** @param {string[]} [args] */
export function install(args = []) {
  // What `npm install` left would hide a dependency that no manifest declares.
  if (!existsSync(join(MODULES, ".modules.yaml"))) rmSync(MODULES, { recursive: true, force: true });
  pnpm(["install", "--frozen-lockfile", "--prod=false", ...args], { quiet: true });
}

/** For a user: installs only what the public packages need, and runs their build scripts. */
export function userBuild() {
  install(["--filter={packages/crossfoot}..."]);
  pnpm([...filters(publicPackages()), "run", "build"], { quiet: true });
}

/** For a contributor: installs every tool, and runs the same scripts through turbo's cache. */
export function fullBuild() {
  install();
  pnpm(["exec", "turbo", "run", "build", ...filters(publicPackages())], { quiet: true });
}
