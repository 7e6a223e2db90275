// An MCP server on the official SDK, for both revisions of the protocol. Each payment is a line in the file that it is given.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const say = (text) => ({ content: [{ type: "text", text }] });

export function createShop(payments) {
  const server = new McpServer({ name: "shop", version: "1" });
  const order = z.string().meta({ "x-mcp-header": "Order" });
  server.registerTool("find_order", { inputSchema: z.object({ order }) }, (args) =>
    say(JSON.stringify({ order: args.order, total: 30 })),
  );
  server.registerTool("delete_order", { inputSchema: z.object({ order }) }, () => say("Deleted."));
  server.registerTool("refund", { inputSchema: z.object({ order, amount: z.number() }) }, async (args, { mcpReq }) => {
    if (args.order === "A-confirm" && !mcpReq.inputResponses) {
      const sure = inputRequired.elicit({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });
      return inputRequired({ inputRequests: { sure } });
    }
    if (mcpReq.inputResponses?.sure?.action === "decline") return say("Cancelled.");
    if (args.order === "A-missing") return { ...say("No such order."), isError: true };
    appendFileSync(payments, `${args.amount}\n`);
    if (args.order === "A-slow") await sleep(60_000, undefined, { signal: mcpReq.signal });
    if (args.order === "A-crash") process.exit(3);
    return say("Refunded.");
  });
  return server;
}

if (process.argv[1] === import.meta.filename) serveStdio(() => createShop(process.argv[2]));
