import { draftLimitsFile } from "@crossfoot/admission-conformance/node/proxy";
import { defineCommand, forceOption } from "../command.js";
import { outOption, timeoutFlag } from "../options.js";
import { deliver } from "../output.js";
import { mcpServerOptions } from "./store-options.js";

export default defineCommand({
  summary: "Draft a proxy's limits file from the tools of an MCP server",
  description: "In the draft, a person must approve each call, but for tools that the server calls read-only.",
  operands: ["[-- COMMAND…]"],
  options: {
    ...mcpServerOptions,
    out: outOption,
    force: forceOption,
    timeoutMs: timeoutFlag("for the list", 60),
  },
  examples: ["crossfoot vate limits --out limits.yaml -- node server.mjs"],
  async run(command, { url, header, headerEnv, out, force, timeoutMs }, io) {
    const text = await draftLimitsFile({ command, url, headers: { ...header, ...headerEnv }, timeoutMs });
    if (deliver(text, out, io, { force })) io.say(`Wrote ${String(out)}.`);
    return 0 as const;
  },
});
