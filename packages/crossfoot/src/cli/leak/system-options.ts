import { InputError, listOf, show } from "@crossfoot/core";
import type { SystemOptions } from "@crossfoot/sovereignbench/node";
import { integerArgument } from "../arguments.js";
import type { Values } from "../command.js";

export const systemOptions = {
  module: { value: "FILE", help: "a module whose default export takes the text and returns what would be sent on" },
  command: { value: "CMD", help: 'a process that answers each line {"id", "text"} with a line {"text"}' },
  outputs: {
    value: "FILE",
    multiple: true,
    help: 'outputs recorded elsewhere, as lines {"id", "run", "text"}; may be repeated',
  },
  gateway: { value: "URL", help: "an OpenAI-compatible gateway whose provider is Crossfoot's upstream" },
} as const;

export const gatewayOptions = {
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
  model: { value: "NAME", help: "gateway: the model to ask for (default: gpt-4o-mini)" },
  stream: { help: "gateway: ask for streamed answers" },
} as const;

export function systemOf(values: Values<typeof systemOptions & typeof gatewayOptions>): SystemOptions {
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  const flagsIn = (options: object): string[] =>
    Object.entries(values).flatMap(([key, value]) => (key in options && isGiven(value) ? `--${key}` : []));
  const given = flagsIn(systemOptions);
  if (given.length !== 1) {
    const but = given.length > 1 ? `, not ${listOf(given)}` : "";
    throw new InputError(`leak measure needs one of --module, --command, --outputs or --gateway${but}`, {
      hint: "See crossfoot leak measure --help.",
    });
  }
  const { module, command, outputs, gateway, model, stream } = values;
  if (gateway === undefined) {
    const [stray] = flagsIn(gatewayOptions);
    if (stray !== undefined) throw new InputError(`${stray} goes with --gateway`);
    return module !== undefined ? { module } : command !== undefined ? { command } : { outputs };
  }
  const headers = Object.fromEntries([
    ...values.header.map(literalHeader),
    ...values["header-env"].map(headerFromEnvironment),
  ]);
  const upstreamPort = integerArgument("--upstream-port", values["upstream-port"], { min: 1, max: 65_535 });
  return { gateway, headers, upstreamPort, model, stream };
}

// Neither message quotes the argument, which may be a secret in the wrong place.

function literalHeader(text: string): [string, string] {
  const [, name, value] = /^([\w-]+)\s*[:=]\s*(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InputError('--header takes "Name: value"');
  return [name, value];
}

function headerFromEnvironment(text: string): [string, string] {
  const [, name, variable] = /^([\w-]+)\s*[:=]\s*(\w+)$/.exec(text) ?? [];
  if (name === undefined || variable === undefined)
    throw new InputError("--header-env takes NAME=VAR, as in Authorization=GATEWAY_AUTH");
  const value = process.env[variable]?.trim();
  if (!value) throw new InputError(`the environment variable for the header ${show(name)} is not set`);
  return [name, value];
}
