// `node tooling/real-filters/setup.js [NAME…]`: installs the named outside systems, or all, without measuring them.
import { ENVIRONMENTS, install } from "./environments.js";

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ENVIRONMENTS);
const unknown = names.find((name) => !(name in ENVIRONMENTS));
if (unknown !== undefined) {
  console.error(`${unknown} is none of ${Object.keys(ENVIRONMENTS).join(", ")}.`);
  process.exit(2);
}
for (const name of names) console.log(`${name}: ${install(name)}`);
