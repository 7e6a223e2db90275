// A made-up shop's MCP server on stdio. It knows nothing of the proxy, and does whatever it is asked.
import { createInterface } from "node:readline";

const order = { type: "string" };
const tools = {
  find_order: { properties: { order }, run: (args) => `Order ${args.order} came to 120 USD.` },
  refund: { properties: { order, amount: { type: "number" } }, run: (args) => `Refunded ${args.amount} USD.` },
  delete_order: { properties: { order }, run: (args) => `Deleted order ${args.order}.` },
};

const methods = {
  initialize: () => ({
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "shop", version: "1" },
  }),
  "tools/list": () => ({
    tools: Object.entries(tools).map(([name, { properties }]) => ({
      name,
      inputSchema: { type: "object", properties },
      annotations: { readOnlyHint: name === "find_order" },
    })),
  }),
  "tools/call": (params) => ({ content: [{ type: "text", text: tools[params.name].run(params.arguments) }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: "unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
