// `npm run web -- [--port N]`: installs, builds the page and serves it on loopback.
import { parseArgs } from "node:util";
import { alone, build, pnpm, refuse } from "./setup.js";

const USUAL_PORT = 4173;

/** @type {(error: unknown) => never} */
const fail = (error) => refuse(error, "npm run web -- [--port N]");

function readPort() {
  try {
    const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
    if (port === undefined) return undefined;
    return /^\d+$/.test(port) && Number(port) <= 65535 ? Number(port) : fail("--port takes a number from 0 to 65535");
  } catch (error) {
    return fail(error);
  }
}

const port = readPort();
process.stderr.write("Installing and building…\n");
await alone(() => {
  build("contributor");
  pnpm(["--dir", "packages/web", "run", "build"], { quiet: true });
});

const { serve } = await import(new URL("../../packages/web/scripts/serve.js", import.meta.url).href);
const { url } = await serve(port ?? USUAL_PORT).catch(port === undefined ? () => serve(0) : fail);
process.stdout.write(`The checker is at ${url} (Ctrl+C stops it).\n`);
