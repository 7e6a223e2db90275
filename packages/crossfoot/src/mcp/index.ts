import type { JsonObject, JsonSchema } from "@crossfoot/core";
import type { McpServer, StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { checkTool, explainTool, leakIntervalTool, schemaTool, starterTool, verifyTool } from "./tools.js";

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/**
 * Adds the checkers to an MCP server. They touch no file and no network.
 *
 * @example
 * const server = new McpServer({ name: "reports", version: "1.0.0" });
 * registerTools(server);
 */
export function registerTools(server: McpServer): void {
  for (const tool of [checkTool, verifyTool, explainTool, schemaTool, leakIntervalTool, starterTool()]) {
    const { name, title, description } = tool;
    const schemas = { inputSchema: advertise(tool.input), outputSchema: advertise(tool.output) };
    server.registerTool(name, { title, description, ...schemas, annotations: READ_ONLY }, async (given) => {
      const { content, refused = false } = await tool.call(given);
      return {
        content: [{ type: "text", text: JSON.stringify(content) }],
        structuredContent: content,
        isError: refused,
      };
    });
  }
}

/** Shown to clients, but lets everything through: the SDK's rejection would not say how to fix a call. */
function advertise(schema: JsonSchema): StandardSchemaWithJSON<JsonObject> {
  const copy = (): Record<string, unknown> => structuredClone({ ...schema });
  return {
    "~standard": {
      version: 1,
      vendor: "crossfoot",
      validate: (value) => ({ value: value as JsonObject }),
      jsonSchema: { input: copy, output: copy },
    },
  };
}
