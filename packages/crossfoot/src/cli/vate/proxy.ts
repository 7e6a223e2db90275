import { runProxy } from "@crossfoot/admission-conformance/node/proxy";
import { defineCommand } from "../command.js";
import { mcpServerOptions, storeOptions } from "./store-options.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export default defineCommand({
  summary: "Put limits and signed receipts in front of any MCP server",
  description:
    "Give this command to an MCP client in place of the server's. Tools that the limits do not list are hidden and denied. Keep DIR and the limits where the agent cannot write.",
  operands: ["[-- COMMAND…]"],
  options: {
    limits: { value: "FILE", required: true, help: "budgets, tools and rules; crossfoot vate limits drafts one" },
    dir: { value: "DIR", required: true, help: "for keys, budgets and receipts; made on the first run" },
    store: storeOptions.store,
    ...mcpServerOptions,
  },
  examples: ["crossfoot vate proxy --limits limits.yaml --dir state -- node server.mjs"],
  samples: {
    "limits.yaml": [
      "budgets:",
      "  refunds: { total: 50 USD, per: day }",
      "tools:",
      "  find_order: { rate: 100/hour }",
      "  refund: { amount: args.amount, budget: refunds, max: 40 USD, askAbove: 25 USD }",
    ],
  },
  async run(command, { limits, dir, store, url, header, headerEnv }, io) {
    const headers = { ...header, ...headerEnv };
    const stop = new AbortController();
    for (const signal of SIGNALS) process.once(signal, () => stop.abort());
    await runProxy({ limits, dir, store, command, url, headers, log: io.say, signal: stop.signal });
    return 0 as const;
  },
});
