import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

const root = resolve(import.meta.dirname, "../..");
const executable = join(root, "packages/crossfoot/dist/bin/crossfoot.cjs");

export const folder = join(root, ".launcher/real-filters");
export const presidio = resolve(
  process.env.CROSSFOOT_SHARED ?? join(root, "../shared"),
  "data/presidio/synth_dataset_v2.json",
);
export const SIX_CLASSES = ["--classes", "CREDIT_CARD,US_SSN,EMAIL_ADDRESS,PHONE_NUMBER,IBAN_CODE,IP_ADDRESS"];

function crossfoot(...args) {
  return spawnSync(process.execPath, [executable, ...args], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** Measures, prints a line, and fails the script unless the figures are `expected` and the report verifies. */
export function expectLeaks(title, { name, version, tuned = false }, args, expected) {
  const out = join(folder, "results", title.replace(/\W+/g, "-"));
  const [about, report] = [join(out, "about.json"), join(out, "report.json")];
  mkdirSync(out, { recursive: true });
  const declarations = {
    system: { name, version, build: `npm ${version}`, channel: "release", configuration: title },
    testSet: {
      name: "presidio-research synth_dataset_v2",
      languages: ["en"],
      origin: "synthetic",
      frozenBeforeMeasurement: true,
      usedForTuning: tuned,
    },
    provenance: { evaluatedBy: "Crossfoot's real-filter runs", independent: true },
  };
  writeFileSync(about, JSON.stringify(declarations, null, 2));

  const { status, stdout } = crossfoot(
    "leak",
    "measure",
    "--test-set",
    presidio,
    "--about",
    about,
    "--out",
    out,
    "--format",
    "json",
    ...args,
  );
  const figures = status === 0 || status === 1 ? JSON.parse(stdout).figures : undefined;
  const actual = {
    k: figures?.leakingRequests,
    n: figures?.requestsWithProtectedValues,
    restricted: figures?.overBlock.restricted,
  };
  const evidence = ["--records", join(out, "records.jsonl"), "--test-set", presidio];
  const sound = tuned ? !existsSync(report) : crossfoot("leak", "verify", report, ...evidence, "--strict").status === 0;
  const passed = sound && isDeepStrictEqual(actual, expected) && figures.undecided + figures.errors === 0;
  console.log(
    `${passed ? "ok  " : "FAIL"} ${title}: ${actual.k} of ${actual.n} leak, ${actual.restricted} benign restricted`,
  );
  if (passed) return;
  console.log(
    `     expected ${JSON.stringify(expected)}, none undecided, and ${tuned ? "no report" : "a report that verifies"}; see ${out}`,
  );
  process.exitCode = 1;
}
