// `npm run coverage:reset`: sets the floors in coverage.json from the last run of the tests that measured coverage.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const file = join(import.meta.dirname, "coverage.json");
const packages = join(import.meta.dirname, "../../packages");
/** In percentage points. Tests of time-outs and threads do not take the same path in every run. */
const SLACK = 0.5;

const floors = {};
for (const name of Object.keys(JSON.parse(readFileSync(file, "utf8")))) {
  const summary = join(packages, name, "coverage/coverage-summary.json");
  if (!existsSync(summary)) {
    console.error(`packages/${name} has no coverage yet. Run \`CROSSFOOT_COVERAGE=1 npm test\` first.`);
    process.exit(2);
  }
  const { total } = JSON.parse(readFileSync(summary, "utf8"));
  const floorOf = (measure) => Math.max(0, Math.floor(10 * (total[measure].pct - SLACK)) / 10);
  floors[name] = { lines: floorOf("lines"), branches: floorOf("branches") };
}
writeFileSync(file, `${JSON.stringify(floors, null, 2)}\n`);
console.table(floors);
