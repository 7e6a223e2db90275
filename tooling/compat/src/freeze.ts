// Usage: freeze CHECKOUT. Records the behaviour of the built release in CHECKOUT.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { behaviourOf, COMMANDS } from "./commands.js";

const checkout = resolve(process.argv[2] ?? "../..");
const scratch = mkdtempSync(join(tmpdir(), "crossfoot-"));
const behaviours = COMMANDS.map((one, index) => [one, behaviourOf(checkout, one, join(scratch, `${index}`))] as const);
rmSync(scratch, { recursive: true });

writeFileSync("released/commands.json", `${JSON.stringify(Object.fromEntries(behaviours), null, 2)}\n`);
