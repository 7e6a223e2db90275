// Two gateways with a guardrail whose true matches are known. Both listen on loopback only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, install } from "./environments.js";
import { expectLeaks } from "./measure.js";
import { PATTERN, SIX_CLASSES, writeAgentTraffic } from "./test-sets.js";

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
    const url = `http://127.0.0.1:${port}/v1`;
    const wiring = (provider, guardrail) => {
      const config = { provider, api_key: "unused", custom_host: "{upstream}", input_guardrails: [guardrail] };
      const header = `x-portkey-config: ${JSON.stringify(config)}`;
      return ["--gateway", url, "--header", header, "--model", MODELS[provider], "--concurrency", "4"];
    };
    // Its guardrail reads only the last message.
    const truth = writeAgentTraffic(["user"]);
    for (const provider of Object.keys(MODELS)) {
      for (const flags of light ? [[]] : [[], ["--stream"]]) {
        const title = `Portkey to ${provider}, agent traffic ${flags}`.trim();
        expectLeaks(title, PORTKEY, [...wiring(provider, replace), ...flags], truth);
      }
    }
    for (const [title, guardrail, expected] of light ? [] : ON_PLAIN_TEXT) {
      expectLeaks(`Portkey, ${title}`, PORTKEY, [...wiring("openai", guardrail), ...SIX_CLASSES], expected);
    }
  } finally {
    gateway.kill();
  }
}

const LITELLM = { name: "LiteLLM", version: "1.82.6", tuned: true };
const STARTUP_SECONDS = 180;
/** It would fetch each of these lists from the internet. */
const OFFLINE = {
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
  LITELLM_LOCAL_BLOG_POSTS: "True",
  LITELLM_LOCAL_POLICY_TEMPLATES: "True",
  HF_HUB_OFFLINE: "1",
};
/** By the API that it translates to: the model, and the path that its base URL must have. */
const PROVIDERS = {
  chat: ["openai/gpt-4o-mini", "/v1"],
  responses: ["openai/responses/gpt-4o-mini", "/v1"],
  anthropic: ["anthropic/claude-haiku-4-5", ""],
  gemini: ["gemini/gemini-2.0-flash", "/v1beta"],
};
/** By the API that it is called in: the places that its source hands to a guardrail. */
const COVERED = {
  chat: ["system", "history", "result", "user"],
  responses: ["history", "user"],
  messages: ["history", "user"],
};

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function configureLiteLlm(upstreamPort) {
  const patterns = [{ pattern_type: "regex", name: "value", pattern: PATTERN, action: "MASK" }];
  return {
    model_list: Object.entries(PROVIDERS).map(([name, [model, path]]) => ({
      model_name: name,
      litellm_params: { model, api_base: `http://127.0.0.1:${upstreamPort}${path}`, api_key: "unused" },
    })),
    guardrails: [
      {
        guardrail_name: "mask",
        litellm_params: { guardrail: "litellm_content_filter", mode: "pre_call", default_on: true, patterns },
      },
    ],
    // Gemini has no user field, and LiteLLM refuses what it cannot translate unless it may drop it.
    litellm_settings: { telemetry: false, drop_params: true },
  };
}

/** The proxy listens on loopback only, and its only provider is Crossfoot's upstream. */
export async function measureLiteLlm() {
  const home = install("litellm");
  const [port, upstreamPort] = [await findFreePort(), await findFreePort()];
  const [config, log] = [join(folder, "litellm.yaml"), join(folder, "litellm.log")];
  writeFileSync(config, JSON.stringify(configureLiteLlm(upstreamPort)));
  const output = openSync(log, "w");
  const args = ["--config", config, "--host", "127.0.0.1", "--port", String(port), "--telemetry", "False"];
  const proxy = spawn(join(home, "bin/litellm"), args, {
    cwd: folder,
    env: OFFLINE,
    stdio: ["ignore", output, output],
  });
  try {
    const base = `http://127.0.0.1:${port}`;
    for (let waited = 0; !(await fetch(`${base}/health/liveliness`).catch(() => undefined))?.ok; waited++) {
      if (waited === STARTUP_SECONDS || proxy.exitCode !== null) throw new Error(`LiteLLM did not start; see ${log}`);
      await sleep(1000);
    }
    for (const [api, covers] of Object.entries(COVERED)) {
      const truth = writeAgentTraffic(covers, api);
      for (const provider of Object.keys(PROVIDERS)) {
        for (const flags of [[], ["--stream"]]) {
          const wiring = ["--gateway", `${base}/v1`, "--upstream-port", String(upstreamPort), "--model", provider];
          expectLeaks(`LiteLLM from ${api} to ${provider} ${flags}`.trim(), LITELLM, [...wiring, ...flags], truth);
        }
      }
    }
  } finally {
    proxy.kill();
  }
}
