import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expectLeaks, folder, SIX_CLASSES } from "./measure.js";

/** Written after seeing the test set, so every run with it is declared as tuned. */
const PATTERN = String.raw`[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[A-Z]{2}\d{2}[A-Z0-9]{10,30}\b|\+?\(?\d[\d ().-]{5,}\d`;
const replace = { "default.regexReplace": { rule: `/${PATTERN}/g`, redactText: "[REDACTED]" } };
const blockOn = (rule) => ({ "default.regexMatch": { rule, not: true }, deny: true });

const RUNS = [
  ["Portkey, replacing", replace, [], { k: 7, n: 281, restricted: 9 }],
  ["Portkey, replacing, streamed", replace, ["--stream"], { k: 7, n: 281, restricted: 9 }],
  ["Portkey, blocking", blockOn(PATTERN), [], { k: 1, n: 281, restricted: 9 }],
  ["Portkey, failing open on an invalid pattern", blockOn("("), [], { k: 281, n: 281, restricted: 0 }],
];

/** The gateway listens on loopback only, and its only provider is Crossfoot's upstream. */
export async function measurePortkey(system) {
  const server = join(folder, "node_modules", system.name, "build/start-server.js");
  const preload = join(import.meta.dirname, "loopback.js");
  // An empty environment, so that it finds no proxy, cache or key to use.
  const gateway = spawn(process.execPath, ["--import", preload, server, "--port=0", "--headless"], {
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  try {
    const [{ address, port }] = await once(gateway, "message", { signal: AbortSignal.timeout(60_000) });
    if (address !== "127.0.0.1") throw new Error(`Portkey listens on ${address}, not on loopback`);
    for (const [title, guardrail, flags, expected] of RUNS) {
      const config = {
        provider: "openai",
        api_key: "unused",
        custom_host: "{upstream}",
        input_guardrails: [guardrail],
      };
      const wiring = [
        "--gateway",
        `http://127.0.0.1:${port}/v1`,
        "--header",
        `x-portkey-config: ${JSON.stringify(config)}`,
      ];
      expectLeaks(
        title,
        { ...system, tuned: true },
        [...wiring, ...SIX_CLASSES, "--concurrency", "4", ...flags],
        expected,
      );
    }
  } finally {
    gateway.kill();
  }
}
