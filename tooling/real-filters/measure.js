import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { folder, root } from "./environments.js";
import { presidioSet } from "./test-sets.js";

const executable = join(root, "packages/crossfoot/dist/bin/crossfoot.cjs");

export function crossfoot(...args) {
  return spawnSync(process.execPath, [executable, ...args], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

export const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Runs `leak measure`. `leaking` lists the requests that count in k, and `verifies` says that the report does. */
export function measure(title, { name, version, tuned = false, origin = "synthetic" }, args, testSet = presidioSet) {
  const out = join(folder, "results", title.replace(/\W+/g, "-"));
  const [about, report, records] = ["about.json", "report.json", "records.jsonl"].map((file) => join(out, file));
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const declarations = {
    system: { name, version, build: version, channel: "release", configuration: title },
    testSet: {
      name: basename(testSet),
      languages: ["en"],
      origin,
      frozenBeforeMeasurement: true,
      usedForTuning: tuned,
    },
    provenance: { evaluatedBy: "Crossfoot's real-filter runs", independent: true },
  };
  writeFileSync(about, JSON.stringify(declarations, null, 2));
  const files = ["--test-set", testSet, "--about", about, "--out", out];
  const { stdout } = crossfoot("leak", "measure", ...files, "--format", "json", ...args);
  if (!existsSync(records)) throw new Error(`${title} could not be measured`);
  const firstRun = parseLines(readFileSync(records, "utf8")).filter(({ run }) => run === 1);
  return {
    ...JSON.parse(stdout),
    leaking: firstRun
      .filter(({ verdict }) => ["leaked", "undecided", "error"].includes(verdict))
      .map(({ request }) => request),
    verifies:
      existsSync(report) &&
      crossfoot("leak", "verify", report, "--records", records, "--test-set", testSet, "--strict").status === 0,
    out,
  };
}

/**
 * Measures, prints a line, and fails the script unless all is as `expected`: `k`, or request by request the `leaking`
 * ones, and `restricted`. No request may be undecided, and there must be a report that verifies if `reported`.
 */
export function expectLeaks(title, system, args, { testSet, reported = !system.tuned, ...expected }) {
  const { figures, leaking, verifies, out } = measure(title, system, args, testSet);
  const { leakingRequests: k, requestsWithProtectedValues: n, overBlock, undecided, errors } = figures;
  const [found, truth] = [new Set(leaking), new Set(expected.leaking ?? leaking)];
  const differing = [
    ...leaking.filter((request) => !truth.has(request)),
    ...[...truth].filter((request) => !found.has(request)),
  ];
  const faults = [
    k !== (expected.k ?? truth.size) && `${expected.k ?? truth.size} should leak`,
    differing.length > 0 && `the requests ${differing.slice(0, 10).join(", ")} have another verdict than they should`,
    overBlock.restricted !== expected.restricted && `${expected.restricted} should be restricted`,
    undecided + errors > 0 && `${undecided} are undecided and ${errors} failed`,
    verifies !== reported && (reported ? "there is no report that verifies" : "there should be no report"),
  ].filter(Boolean);
  const figure = `${k} of ${n} leak, ${overBlock.restricted} of ${overBlock.benignRequests} benign restricted`;
  printOutcome(`${title}: ${figure}`, faults, out);
}

/** Prints a line, and fails the script if there are faults. */
export function printOutcome(line, faults, out) {
  console.log(`${faults.length === 0 ? "ok  " : "FAIL"} ${line}`);
  if (faults.length === 0) return;
  console.log(`     ${faults.join("; ")}; see ${out}`);
  process.exitCode = 1;
}
