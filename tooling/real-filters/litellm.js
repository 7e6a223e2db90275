import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, install } from "./environments.js";
import { expectLeaks } from "./measure.js";
import { agentTraffic, PATTERN } from "./test-sets.js";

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

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function configFor(upstreamPort) {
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
  const [port, upstreamPort] = [await freePort(), await freePort()];
  const [config, log] = [join(folder, "litellm.yaml"), join(folder, "litellm.log")];
  writeFileSync(config, JSON.stringify(configFor(upstreamPort)));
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
      const truth = agentTraffic(covers, api);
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
