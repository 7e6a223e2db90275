import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Serve the checkers as MCP tools on standard input and output",
  description:
    "An MCP client starts this command and talks to it until it closes standard input. The tools are check, verify, explain, schema, leak_interval and vate_check_starter. They touch no file and no network.",
  options: {},
  examples: ["crossfoot mcp"],
  async run(_operands, _values, io) {
    // `crossfoot --help` loads this file for its summary, and should not wait for the SDK.
    const { serve } = await import("./serve.js");
    return serve(io);
  },
});
