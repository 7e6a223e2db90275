// Ranks the filters on two public sets, and rewrites the table in docs/leak.md and its chart.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatInteger, wilson } from "../../packages/core/dist/check/figures.js";
import { readMeasured } from "../../packages/sovereignbench/dist/node/index.js";
import { rankingChart, rankLeaks } from "../../packages/sovereignbench/dist/results/statistics-entry.js";
import { folder, root } from "./environments.js";
import { FILTERS } from "./filters.js";
import { crossfoot, measure, printOutcome } from "./measure.js";
import { presidioSet, SIX_CLASSES, wnutSet } from "./test-sets.js";

const SETS = [
  {
    short: "Identifiers",
    title: "presidio-research: six kinds of identifier",
    source: presidioSet,
    scope: SIX_CLASSES,
  },
  {
    short: "Names",
    title: "WNUT 2017: names in social media posts",
    source: wnutSet,
    scope: ["--classes", "person"],
    origin: "real",
  },
];

export async function rankFilters() {
  const panels = [];
  for (const set of SETS) panels.push({ ...set, ranking: rankLeaks(await measureAll(set)) });
  if (process.exitCode) return;
  const page = join(root, "docs/leak.md");
  writeFileSync(
    page,
    readFileSync(page, "utf8").replace(/^\| Filter \|.*\n(?:\|.*\n)*/m, () => `${formatTable(panels)}\n`),
  );
  writeFileSync(join(root, "docs/leak-ranking.svg"), rankingChart(panels));
  console.log("Rewrote docs/leak.md and docs/leak-ranking.svg.");
}

async function measureAll({ short, source, scope, origin }) {
  const testSet = join(folder, `${short}.jsonl`);
  if (crossfoot("leak", "import", source, "--out", testSet, "--force").status !== 0)
    throw new Error(`${source} could not be imported`);
  const systems = [];
  for (const filter of FILTERS) {
    const title = `${filter.name} on ${short}`;
    const args = [...filter.system(), ...filter.declared, ...scope];
    const { figures, out } = measure(title, { ...filter, origin }, args, testSet);
    const unknown = figures.undecided + figures.errors;
    // A rank that rests on undecided requests would be the scorer's, and not the filter's.
    const faults = unknown > 0 ? [`${unknown} are undecided or failed`] : [];
    printOutcome(`${title}: ${figures.leakingRequests} leak`, faults, out);
    systems.push({ name: filter.name, ...(await readMeasured(out)) });
  }
  return systems;
}

const formatShare = (rate) => (100 * rate).toFixed(1);
const formatRate = ({ k, n }) => `${formatShare(k / n)}% (${wilson(k, n).map(formatShare).join("–")})`;

/** A rank and two rates for each set. The rows follow the first set's ranking. */
function formatTable(panels) {
  const head = panels.flatMap(({ short, ranking: { systems } }) => [
    `${short}: rank`,
    `Leaking, of ${formatInteger(systems[0].leaks.n)}`,
    `Over-blocked, of ${formatInteger(systems[0].overBlock.n)}`,
  ]);
  const rows = panels[0].ranking.systems.map(({ name }) => [
    `${name} ${FILTERS.find((filter) => filter.name === name).version}`,
    ...panels.flatMap(({ ranking }) => {
      const { rank, leaks, overBlock } = ranking.systems.find((system) => system.name === name);
      return [rank, formatRate(leaks), formatRate(overBlock)];
    }),
  ]);
  const lines = [["Filter", ...head], ["---", ...head.map(() => "--:")], ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
