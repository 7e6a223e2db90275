import { formatList, option, optionError, pickOptions } from "@crossfoot/core";
import { FILTER_OPTIONS, GATEWAY_OPTIONS, type SystemOptions } from "@crossfoot/sovereignbench/node";
import { spellFlag, type Values } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { headerEnvFlag, headerFlag } from "../options.js";

export const systemFlags = {
  module: toFlag(option.path, [
    "FILE",
    "a module whose default export takes the text and returns what would be sent on",
  ]),
  command: toFlag(option.name, ["COMMAND", 'a process that answers each line {"id", "text"} with a line {"text"}']),
  outputs: toFlag(option.listOf(option.path), [
    "FILE",
    'outputs recorded elsewhere, as lines {"id", "run", "text"}; may be repeated',
  ]),
  gateway: toFlag(option.name, ["URL", "a gateway whose model provider is Crossfoot"]),
};

export const filterFlags = toFlags(FILTER_OPTIONS, {
  give: ["WHAT", "what a filter gets of a whole request (default: strings, one by one)"],
  offsets: ["UNIT", "what a filter's spans count (default: code-points)"],
});

export const gatewayFlags = {
  ...toFlags(GATEWAY_OPTIONS, {
    api: ["API", "gateway: the API for requests that are only a text (default: chat)"],
    upstreamPort: ["N", "gateway: Crossfoot plays the provider at http://127.0.0.1:N/v1 (default: 8788)"],
    model: ["ID", "gateway: the model to ask for (default: the request's own, or gpt-4o-mini)"],
    stream: "gateway: ask for streamed answers",
    echo: "gateway: have the provider echo each request, and count the masked values that come back restored",
    lingerMs: ["SECONDS", "gateway: how long it may go on forwarding after it has answered (default: 1)"],
    retries: ["N", "gateway: attempts after a failure (default: 3, and 90 seconds' worth after a rate limit)"],
  }),
  blockStatus: toFlag(GATEWAY_OPTIONS.blockStatuses, [
    "N",
    "gateway: it blocks with this status, so do not take that for a failure",
  ]),
  header: headerFlag("gateway: send this header; {upstream} in it is the provider's URL"),
  headerEnv: headerEnvFlag("gateway: send a header whose value is in the environment variable VAR"),
};

export function parseSystem(
  values: Values<typeof systemFlags & typeof filterFlags & typeof gatewayFlags>,
): SystemOptions {
  const listGiven = (flags: object): string[] =>
    Object.entries(values).flatMap(([key, value]) => (key in flags && value !== undefined ? spellFlag(key) : []));
  const given = listGiven(systemFlags);
  if (given.length !== 1) {
    const but = given.length > 1 ? `, not ${formatList(given)}` : "";
    const message = `leak measure needs one of --module, --command, --outputs or --gateway${but}`;
    throw optionError(message);
  }
  const { module, command, outputs = [], gateway, give, offsets } = values;
  if (give !== undefined && (module ?? command) === undefined)
    throw optionError("--give goes with --module or --command");
  if (gateway !== undefined) {
    if (offsets !== undefined) throw optionError("--offsets does not go with --gateway");
    const headers = { ...values.header, ...values.headerEnv };
    return { ...pickOptions(GATEWAY_OPTIONS, values), gateway, headers, blockStatuses: values.blockStatus };
  }
  const [stray] = listGiven(gatewayFlags);
  if (stray !== undefined) throw optionError(`${stray} goes with --gateway`);
  if (module !== undefined) return { module, give, offsets };
  return command === undefined ? { outputs, offsets } : { command, give, offsets };
}
