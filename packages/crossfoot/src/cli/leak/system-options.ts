import { InputError, listOf, show } from "@crossfoot/core";
import type { SystemOptions } from "@crossfoot/sovereignbench/node";
import { integerArgument, numberArgument } from "../arguments.js";
import type { Values } from "../command.js";
import { parseHeaders, parseRetries } from "../options.js";
import { listArgument } from "./arguments.js";

export const systemOptions = {
  module: { value: "FILE", help: "a module whose default export takes the text and returns what would be sent on" },
  command: { value: "CMD", help: 'a process that answers each line {"id", "text"} with a line {"text"}' },
  outputs: {
    value: "FILE",
    multiple: true,
    help: 'outputs recorded elsewhere, as lines {"id", "run", "text"}; may be repeated',
  },
  gateway: { value: "URL", help: "a gateway whose model provider is Crossfoot" },
} as const;

export const filterOptions = {
  give: {
    value: "WHAT",
    choices: ["strings", "body", "joined"],
    help: "what a filter gets of a whole request (default: strings, one by one)",
  },
  offsets: {
    value: "UNIT",
    choices: ["code-points", "utf-16"],
    help: "what a filter's spans count (default: code-points)",
  },
} as const;

export const gatewayOptions = {
  api: {
    value: "NAME",
    choices: ["chat", "responses", "messages"],
    help: "gateway: the API for requests that are only a text (default: chat)",
  },
  "upstream-port": {
    value: "N",
    help: "gateway: Crossfoot plays the provider at http://127.0.0.1:N/v1 (default: 8788)",
  },
  header: {
    value: "NAME:VALUE",
    multiple: true,
    help: "gateway: send this header; {upstream} in it is the provider's URL",
  },
  "header-env": {
    value: "NAME=VAR",
    multiple: true,
    help: "gateway: send a header whose value is in the environment variable VAR",
  },
  model: { value: "NAME", help: "gateway: the model to ask for (default: the request's own, or gpt-4o-mini)" },
  stream: { help: "gateway: ask for streamed answers" },
  echo: { help: "gateway: have the provider echo each request, and count the masked values that come back restored" },
  "block-status": {
    value: "N",
    multiple: true,
    help: "gateway: it blocks with this status, so do not take that for a failure",
  },
  linger: { value: "SECONDS", help: "gateway: how long it may go on forwarding after it has answered (default: 1)" },
  retries: {
    value: "N",
    help: "gateway: attempts after a failure (default: 3, and 90 seconds' worth after a rate limit)",
  },
} as const;

export function parseSystem(
  values: Values<typeof systemOptions & typeof filterOptions & typeof gatewayOptions>,
): SystemOptions {
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  const listFlags = (options: object): string[] =>
    Object.entries(values).flatMap(([key, value]) => (key in options && isGiven(value) ? `--${key}` : []));
  const given = listFlags(systemOptions);
  if (given.length !== 1) {
    const but = given.length > 1 ? `, not ${listOf(given)}` : "";
    throw new InputError(`leak measure needs one of --module, --command, --outputs or --gateway${but}`, {
      reason: "invalid-option",
      hint: "See crossfoot leak measure --help.",
    });
  }
  const { module, command, outputs, gateway, model, stream, echo, api, give, offsets } = values;
  if (give !== undefined && (module ?? command) === undefined) throw refusal("--give goes with --module or --command");
  if (offsets !== undefined && gateway !== undefined) throw refusal("--offsets does not go with --gateway");
  if (gateway === undefined) {
    const [stray] = listFlags(gatewayOptions);
    if (stray !== undefined) throw refusal(`${stray} goes with --gateway`);
    return module !== undefined
      ? { module, give, offsets }
      : command !== undefined
        ? { command, give, offsets }
        : { outputs, offsets };
  }
  const headers = Object.fromEntries([
    ...Object.entries(parseHeaders("--header", values.header)),
    ...values["header-env"].map(headerFromEnvironment),
  ]);
  const upstreamPort = integerArgument("--upstream-port", values["upstream-port"], { min: 1, max: 65_535 });
  const blockStatuses = (listArgument(values["block-status"]) ?? []).map((status) =>
    integerArgument("--block-status", status, { min: 400, max: 599 }),
  );
  const retries = parseRetries(values.retries);
  const linger = numberArgument("--linger", values.linger, { min: 0.001, max: 3600 });
  return {
    gateway,
    api,
    headers,
    upstreamPort,
    model,
    stream,
    echo,
    blockStatuses,
    retries,
    lingerMs: linger && linger * 1000,
  };
}

function refusal(message: string): InputError {
  return new InputError(message, { reason: "invalid-option" });
}

// No message quotes the argument, which may be a secret in the wrong place.
function headerFromEnvironment(text: string): [string, string] {
  const [, name, variable] = /^([\w-]+)\s*[:=]\s*(\w+)$/.exec(text) ?? [];
  if (name === undefined || variable === undefined)
    throw refusal("--header-env takes NAME=VAR, as in Authorization=GATEWAY_AUTH");
  const value = process.env[variable]?.trim();
  if (!value) throw refusal(`the environment variable for the header ${show(name)} is not set`);
  return [name, value];
}
