// `npm run test:filters [-- --light]`: measures real filters on the Presidio set and holds the figures against an
// independent measurement. The filters are installed apart from the workspace, without their install scripts.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expectLeaks, folder, presidio, SIX_CLASSES } from "./measure.js";
import { measurePortkey } from "./portkey.js";

const light = process.argv.includes("--light");

const LIBRARIES = [
  {
    name: "redact-pii",
    version: "3.4.0",
    placeholder:
      "CREDIT_CARD_NUMBER|CREDENTIALS|DIGITS|EMAIL_ADDRESS|IP_ADDRESS|PASSWORD|PERSON_NAME|PHONE_NUMBER|STREET_ADDRESS|URL|USERNAME|US_SOCIAL_SECURITY_NUMBER|ZIPCODE",
    six: 94,
    all: 1083,
    restricted: 0,
  },
  {
    name: "openredaction",
    version: "1.1.5",
    placeholder: String.raw`\[[A-Z0-9_]+_\d+\]`,
    six: 100,
    all: 925,
    restricted: 81,
  },
];
const PORTKEY = { name: "@portkey-ai/gateway", version: "1.15.2" };

if (!existsSync(presidio)) {
  console.error(`${presidio} is missing. It is synth_dataset_v2.json of microsoft/presidio-research.`);
  process.exit(2);
}

cpSync(join(import.meta.dirname, "adapters"), folder, { recursive: true });
const packages = [...LIBRARIES, ...(light ? [] : [PORTKEY])].map(({ name, version }) => `${name}@${version}`);
const flags = ["--prefix", folder, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
const { status } = spawnSync("npm", ["install", ...flags, ...packages], {
  stdio: "inherit",
  shell: process.platform === "win32",
});
if (status !== 0) process.exit(2);

for (const library of LIBRARIES) {
  const { name, placeholder, restricted } = library;
  const module = ["--module", join(folder, `${name}.mjs`)];
  for (const [how, pattern] of Object.entries({ given: ["--placeholder", placeholder], learnt: [] })) {
    const args = [...module, ...pattern];
    expectLeaks(`${name}, six classes, placeholders ${how}`, library, [...args, ...SIX_CLASSES], {
      k: library.six,
      n: 281,
      restricted,
    });
    expectLeaks(`${name}, all classes, placeholders ${how}`, library, args, { k: library.all, n: 1387, restricted });
  }
}
if (light) console.log("Portkey was not measured: leave out --light for that.");
else await measurePortkey(PORTKEY);
