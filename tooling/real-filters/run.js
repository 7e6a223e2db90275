// `npm run test:filters [-- --light | NAME…]`: measures real filters and gateways, and holds the figures against a
// truth that is known without Crossfoot's scorer. `ranking` rewrites the table in docs/leak.md, so it runs only by name.
import { existsSync } from "node:fs";
import { measureLibraries, measureNer, measurePresidio } from "./filters.js";
import { measureLiteLlm, measurePortkey } from "./gateways.js";
import { rankFilters } from "./ranking.js";
import { presidioSet } from "./test-sets.js";

const RUNS = {
  libraries: measureLibraries,
  portkey: measurePortkey,
  presidio: measurePresidio,
  ner: measureNer,
  litellm: measureLiteLlm,
  ranking: rankFilters,
};
/** These need only Node. */
const LIGHT = ["libraries", "portkey"];

const light = process.argv.includes("--light");
const named = process.argv.slice(2).filter((word) => word !== "--light");
const unknown = named.find((name) => !Object.hasOwn(RUNS, name));
if (unknown !== undefined) {
  console.error(`${unknown} is none of --light, ${Object.keys(RUNS).join(", ")}.`);
  process.exit(2);
}
if (!existsSync(presidioSet)) {
  console.error(`${presidioSet} is missing. It is synth_dataset_v2.json of microsoft/presidio-research.`);
  process.exit(2);
}

const names = named.length > 0 ? named : light ? LIGHT : Object.keys(RUNS).filter((name) => name !== "ranking");
for (const name of names) await RUNS[name]({ light });
const skipped = Object.keys(RUNS).filter((name) => !names.includes(name));
if (skipped.length > 0) console.log(`Not measured: ${skipped.join(", ")}.`);
