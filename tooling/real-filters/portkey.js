import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { install } from "./environments.js";
import { expectLeaks } from "./measure.js";
import { agentTraffic, PATTERN, SIX_CLASSES } from "./test-sets.js";

const PORTKEY = { name: "@portkey-ai/gateway", version: "1.15.2", tuned: true };
const replace = { "default.regexReplace": { rule: `/${PATTERN}/g`, redactText: "[REDACTED]" } };
const blockOn = (rule) => ({ "default.regexMatch": { rule, not: true }, deny: true });

/** The figures come from a measurement with another scorer. */
const ON_PLAIN_TEXT = [
  ["replacing", replace, { k: 7, restricted: 9 }],
  ["blocking", blockOn(PATTERN), { k: 1, restricted: 9 }],
  ["failing open on an invalid pattern", blockOn("("), { k: 281, restricted: 0 }],
];
const MODELS = { openai: "gpt-4o-mini", anthropic: "claude-3-5-haiku-latest", google: "gemini-2.0-flash" };

/** The gateway listens on loopback only, and its only provider is Crossfoot's upstream. */
export async function measurePortkey({ light }) {
  const server = join(install("portkey"), "node_modules", PORTKEY.name, "build/start-server.js");
  const preload = join(import.meta.dirname, "loopback.js");
  // An empty environment, so that it finds no proxy, cache or key to use.
  const gateway = spawn(process.execPath, ["--import", preload, server, "--port=0", "--headless"], {
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  try {
    const [{ address, port }] = await once(gateway, "message", { signal: AbortSignal.timeout(60_000) });
    if (address !== "127.0.0.1") throw new Error(`Portkey listens on ${address}, not on loopback`);
    const wiring = (provider, guardrail) => {
      const config = { provider, api_key: "unused", custom_host: "{upstream}", input_guardrails: [guardrail] };
      const header = `x-portkey-config: ${JSON.stringify(config)}`;
      return [
        "--gateway",
        `http://127.0.0.1:${port}/v1`,
        "--header",
        header,
        "--model",
        MODELS[provider],
        "--concurrency",
        "4",
      ];
    };
    // Its guardrail reads only the last message.
    const truth = agentTraffic(["user"]);
    for (const provider of Object.keys(MODELS)) {
      for (const flags of light ? [[]] : [[], ["--stream"]]) {
        expectLeaks(
          `Portkey to ${provider}, agent traffic ${flags}`.trim(),
          PORTKEY,
          [...wiring(provider, replace), ...flags],
          truth,
        );
      }
    }
    for (const [title, guardrail, expected] of light ? [] : ON_PLAIN_TEXT) {
      expectLeaks(`Portkey, ${title}`, PORTKEY, [...wiring("openai", guardrail), ...SIX_CLASSES], expected);
    }
  } finally {
    gateway.kill();
  }
}
