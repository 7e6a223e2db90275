import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createAgent } from "crossfoot/vate/guard";
import { readEvidence, readJwk } from "crossfoot/vate/node";
import { refundTool } from "./tool.mjs";

const signingKey = await readJwk("keys/agent.private.jwk");
const agent = await createAgent({ signingKey, evidence: [readEvidence("authority.json")] });
const client = new Client({ name: "agent", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command: process.execPath, args: ["server.mjs"] }));
const call = await agent.mcp(refundTool, { order: process.argv[2], amount: process.argv[3] });
console.log((await client.callTool(call).finally(() => client.close())).content[0].text);
