import { draftLimitsFile } from "@crossfoot/admission-conformance/node/proxy";
import { writeOutput } from "@crossfoot/core/node";
import { defineCommand, forceOption } from "../command.js";
import { outOption, parseHeaders, parseTimeout, timeoutOption } from "../options.js";
import { mcpServerOptions } from "./store-options.js";

const TIMEOUT_SECONDS = 60;

export default defineCommand({
  summary: "Draft a proxy's limits file from the tools of an MCP server",
  description: "In the draft, a person must approve each call, but for tools that the server calls read-only.",
  operands: ["[-- COMMAND…]"],
  options: {
    ...mcpServerOptions,
    out: outOption,
    force: forceOption,
    timeout: timeoutOption("for the list", TIMEOUT_SECONDS),
  },
  examples: ["crossfoot vate limits --out limits.yaml -- node server.mjs"],
  async run(command, { url, header, out, force, timeout }, io) {
    const headers = parseHeaders("--header", header);
    const text = await draftLimitsFile({ command, url, headers, timeoutMs: parseTimeout(timeout, TIMEOUT_SECONDS) });
    if (out === undefined) io.out(text);
    else {
      writeOutput(out, text, { force });
      io.say(`Wrote ${out}.`);
    }
    return 0 as const;
  },
});
