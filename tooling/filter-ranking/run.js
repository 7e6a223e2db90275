// `npm run rank-filters [-- --keep] [FILTER…]`: measures real filters on two public sets, and rewrites the table in
// docs/leak-ranking.md and its chart. --keep reuses finished measurements. With names, it only measures those filters.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readMeasured } from "../../packages/sovereignbench/dist/node/index.js";
import { rankingChart, rankingPage, rankLeaks } from "../../packages/sovereignbench/dist/statistics/index.js";
import { folder, root } from "../real-filters/environments.js";
import { FILTERS } from "./filters.js";
import { tableOf } from "./table.js";

const { values, positionals: only } = parseArgs({ options: { keep: { type: "boolean" } }, allowPositionals: true });
const data = resolve(process.env.CROSSFOOT_SHARED ?? join(root, "../shared"), "data");
const results = join(folder, "ranking");

const SETS = [
  {
    short: "Identifiers",
    title: "presidio-research: six kinds of identifier",
    source: "presidio/synth_dataset_v2.json",
    classes: "CREDIT_CARD,US_SSN,EMAIL_ADDRESS,PHONE_NUMBER,IBAN_CODE,IP_ADDRESS",
  },
  {
    short: "Names",
    title: "WNUT 2017: names in social media posts",
    source: "wnut17/emerging.test.annotated",
    classes: "person",
  },
];

function stop(message) {
  console.error(message);
  process.exit(2);
}

function crossfoot(...args) {
  const executable = join(root, "packages/crossfoot/dist/bin/crossfoot.cjs");
  const { status } = spawnSync(process.execPath, [executable, ...args], { stdio: ["ignore", 2, 2] });
  if (status !== 0) stop(`crossfoot ${args.join(" ")} exited with ${status}`);
}

const unknown = only.find((name) => !FILTERS.some((filter) => filter.name === name));
if (unknown) stop(`There is no filter ${unknown}. The filters are ${FILTERS.map(({ name }) => name).join(", ")}.`);

const panels = [];
for (const set of SETS) {
  const [source, home] = [join(data, set.source), join(results, set.short.toLowerCase())];
  if (!existsSync(source)) stop(`${source} is missing. docs/leak-ranking.md says where to get it.`);
  const testSet = join(home, "requests.jsonl");
  crossfoot("leak", "import", source, "--out", testSet, "--force");
  const systems = [];
  for (const { name, system } of FILTERS.filter((filter) => only.length === 0 || only.includes(filter.name))) {
    const out = join(home, name.replace(/\W+/g, "-").replace(/^-/, ""));
    if (!values.keep || !existsSync(join(out, "records.jsonl"))) {
      console.error(`\n${name} on ${set.title}`);
      crossfoot("leak", "measure", "--test-set", testSet, "--classes", set.classes, "--out", out, ...system());
    }
    systems.push({ name, ...(await readMeasured(out)) });
  }
  if (only.length > 0) continue;
  const ranking = rankLeaks(systems);
  for (const { severity, message } of ranking.findings) (severity === "error" ? stop : console.error)(message);
  writeFileSync(join(home, "ranking.html"), rankingPage(ranking));
  panels.push({ ...set, ranking });
}

if (only.length === 0) {
  const table = tableOf(panels, new Map(FILTERS.map(({ name, version }) => [name, version])));
  const page = join(root, "docs/leak-ranking.md");
  writeFileSync(
    page,
    readFileSync(page, "utf8").replace(/^\| Filter \|.*\n(?:\|.*\n)*/m, () => `${table}\n`),
  );
  writeFileSync(join(root, "docs/leak-ranking.svg"), rankingChart(panels));
  console.log(
    `${table}\n\nRewrote docs/leak-ranking.md and docs/leak-ranking.svg. The runs, and a page for each set, are in ${results}.`,
  );
}
