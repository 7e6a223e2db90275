// `npm run web -- [--port N]`: installs, builds the page and serves it on loopback.
import { parseArgs } from "node:util";
import { fullBuild, pnpm } from "./setup.js";
import { alone, stamped } from "./stamp.js";

const USUAL_PORT = 4173;

/** @type {(error: unknown) => never} */
function fail(error) {
  process.stderr.write(
    `crossfoot: ${error instanceof Error ? error.message : error}\nUsage: npm run web -- [--port N]\n`,
  );
  process.exit(2);
}

function askedPort() {
  try {
    const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
    if (port === undefined) return undefined;
    return /^\d+$/.test(port) && Number(port) <= 65535 ? Number(port) : fail("--port takes a number from 0 to 65535");
  } catch (error) {
    return fail(error);
  }
}

const port = askedPort();
process.stderr.write("Installing and building…\n");
await alone(async () => {
  await stamped(fullBuild);
  pnpm(["--dir", "packages/web", "run", "build"], { quiet: true });
});

const { serve } = await import(new URL("../../packages/web/scripts/serve.js", import.meta.url).href);
const { url } = await serve(port ?? USUAL_PORT).catch(port === undefined ? () => serve(0) : fail);
process.stdout.write(`The checker is at ${url} (Ctrl+C stops it).\n`);
