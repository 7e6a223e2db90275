import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { createGuard } from "crossfoot/vate/guard";
import { folderReplayStore, watchSettings } from "crossfoot/vate/node";
import { refundTool } from "./tool.mjs";

const settings = await watchSettings({ policy: "policy.json", trustBundle: "trust.json", key: "keys" });
const guard = await createGuard({ ...settings, store: folderReplayStore("state") });
const refund = ({ order, amount }) => ({ content: [{ type: "text", text: `Refunded ${amount} USD on ${order}` }] });
const server = new McpServer({ name: "shop", version: "1.0.0" });
server.registerTool("refund", { inputSchema: refundTool.inputSchema }, guard.mcp(refundTool, refund));
await server.connect(new StdioServerTransport());
