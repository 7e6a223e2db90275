import { draftLimitsFile } from "@crossfoot/admission-conformance/node/proxy";
import { writeOutput } from "@crossfoot/core/node";
import { defineCommand, forceOption } from "../command.js";
import { outOption, timeoutFlag } from "../options.js";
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
    const headers = headerEnv ? { ...header, ...headerEnv } : header;
    const text = await draftLimitsFile({ command, url, headers, timeoutMs });
    if (out === undefined || out === "-") io.out(text);
    else {
      writeOutput(out, text, { force });
      io.say(`Wrote ${out}.`);
    }
    return 0 as const;
  },
});
