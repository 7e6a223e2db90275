// Installs and builds this checkout, and knows whether it is built.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { withLock } from "./lock.js";
import { filters, publicPackages, readManifest, root, umbrellaFolder } from "./workspace.js";

const MODULES = join(root, "node_modules");
const STAMP = join(root, "node_modules/.crossfoot-built");
const INPUTS = ["src", "scripts", "package.json", "tsconfig.json", "base.json"];

export const executable = join(umbrellaFolder, String(readManifest(umbrellaFolder).bin?.crossfoot));

/**
 * @param {string} path
 * @returns {string[]}
 */
function listChangeTimes(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [`${path} ${stats?.mtimeMs}`];
  return readdirSync(path).flatMap((name) => (name === "generated" ? [] : listChangeTimes(join(path, name))));
}

/** Changes whenever something that the CLI is built from does. */
export function stampSources() {
  const tools = ["tooling/codegen", "tooling/tsconfig"].map((name) => join(root, name));
  const folders = [...publicPackages().map(({ folder }) => folder), ...tools];
  const paths = [
    join(root, "pnpm-lock.yaml"),
    join(root, "examples"),
    ...folders.flatMap((at) => INPUTS.map((name) => join(at, name))),
  ];
  return createHash("sha256").update(paths.flatMap(listChangeTimes).join("\n")).digest("hex");
}

export function isBuilt() {
  try {
    return readFileSync(STAMP, "utf8") === stampSources() && existsSync(executable);
  } catch {
    return false;
  }
}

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

/**
 * Runs `job` while no other launcher installs or builds in this checkout.
 * @param {() => void} job
 */
export const alone = (job) => withLock(join(root, ".launcher/lock"), job);

/**
 * A user gets only what the public packages need. A contributor gets every tool, and the same build scripts through
 * turbo's cache. Until the build ends, nothing counts as built.
 * @param {"user" | "contributor"} who
 */
export function build(who) {
  const [stamp, packages] = [stampSources(), filters(publicPackages())];
  rmSync(STAMP, { force: true });
  install(who === "user" ? ["--filter={packages/crossfoot}..."] : []);
  pnpm(who === "user" ? [...packages, "run", "build"] : ["exec", "turbo", "run", "build", ...packages], {
    quiet: true,
  });
  writeFileSync(STAMP, stamp);
}

/** @type {(problem: unknown, usage: string) => never} */
export function refuse(problem, usage) {
  process.stderr.write(`crossfoot: ${problem instanceof Error ? problem.message : problem}\nUsage: ${usage}\n`);
  process.exit(2);
}
