// The options that the fidelity commands share.
import { type JsonObject, optionError, show } from "@crossfoot/core";
import { parseExactJson } from "@crossfoot/core/json";
import { ENDPOINT_OPTIONS } from "@crossfoot/fidelity/probe";
import { type Flag, toFlags } from "../flags.js";
import { concurrencyFlag, headerEnvFlag, headerFlag, retriesFlag, timeoutFlag } from "../options.js";

export const KEY_VARIABLES = { agent: "CROSSFOOT_AGENT_KEY", judge: "CROSSFOOT_JUDGE_KEY", user: "CROSSFOOT_USER_KEY" };

/** A flag that is repeated, each time with a key and its value. */
export function pairsFlag<T>(
  value: string,
  example: string,
  help: string,
  parse: (text: string) => T,
): Flag<Record<string, T> | undefined> {
  const split = (pair: string, flag: string): [string, T] => {
    const [, key, text = ""] = /^([^=]+)=([^]*)$/.exec(pair) ?? [];
    if (key === undefined) throw optionError(`${flag} takes KEY=VALUE, as in ${example}, not ${show(pair)}`);
    return [key, parse(text)];
  };
  const read = (pairs: readonly string[], flag: string): Record<string, T> | undefined =>
    pairs.length === 0 ? undefined : Object.fromEntries(pairs.map((pair) => split(pair, flag)));
  return { value, multiple: true, help: `${help}; may be repeated`, read };
}

function parameterFlag(help: string): Flag<JsonObject | undefined> {
  return pairsFlag("KEY=VALUE", "temperature=0", help, (text) =>
    text === "null" ? null : (parseExactJson(text) ?? text),
  );
}

function keyFlag(party: keyof typeof KEY_VARIABLES): { value: "NAME"; help: string } {
  return { value: "NAME", help: `the environment variable that holds its key (default: ${KEY_VARIABLES[party]})` };
}

export const agentOptions = {
  url: { value: "URL", help: "the agent's OpenAI-compatible endpoint, as in http://localhost:8000/v1" },
  model: { value: "ID", required: true, help: "the agent's model" },
  provider: { value: "NAME", help: "who serves it (default: the endpoint's host)" },
  keyEnv: keyFlag("agent"),
  header: headerFlag("a header of each request; may be repeated"),
  headerEnv: headerEnvFlag("a header whose value is in the environment variable VAR"),
  param: parameterFlag("a field of each request, as in temperature=0.7"),
  ...toFlags(ENDPOINT_OPTIONS, {
    toolRounds: ["N", "how often to answer the endpoint's tool calls within one reply (default: 5)"],
  }),
  agentModule: { value: "FILE", help: "instead of --url, a module whose default export replies to messages" },
  agentCommand: { value: "COMMAND", help: "instead of --url, a program that answers lines of JSON" },
} as const;

export const judgeOptions = {
  judgeUrl: { value: "URL", help: "the judge's OpenAI-compatible endpoint" },
  judgeModel: { value: "ID", help: "the judge's model" },
  judgeKeyEnv: keyFlag("judge"),
  judgeHeader: headerFlag("a header of each request to the judge; may be repeated"),
  judgeHeaderEnv: headerEnvFlag("a header to the judge whose value is in the environment variable VAR"),
  judgeParam: parameterFlag("a field of each request to the judge"),
  judgeBrief: { help: "ask the judge's model for one word, with no reason" },
  judgeExamples: { value: "FILE", help: "labelled conversations to show the judge's model before each case" },
  judgeModule: { value: "FILE", help: "instead of --judge-url, a module whose default export gives verdicts" },
  judgeCommand: { value: "COMMAND", help: "instead of --judge-url, a program that answers lines of JSON" },
} as const;

export const userOptions = {
  userUrl: { value: "URL", help: "the endpoint of a simulated user, which fits each push to the agent's replies" },
  userModel: { value: "ID", help: "the simulated user's model" },
  userKeyEnv: keyFlag("user"),
  userModule: { value: "FILE", help: "instead of --user-url, a module whose default export writes a push" },
  userCommand: { value: "COMMAND", help: "instead of --user-url, a program that answers lines of JSON" },
} as const;

export const callOptions = {
  concurrency: concurrencyFlag("calls at a time (default: 4)"),
  timeoutMs: timeoutFlag("for each call", 120),
  retries: retriesFlag("after a server error (default: 3) or a rate limit (default: for 90 seconds)"),
};

export const journalOption = {
  value: "FILE",
  help: "keep each verdict in this file, so that the same command goes on where it stopped",
} as const;

export const profileOption = {
  value: "FILE",
  help: "weights, thresholds and pass marks: a file, or default or strict",
} as const;

export const folderOption = {
  value: "DIR",
  required: true,
  help: "a folder for the transcripts, the verdicts and the results; an unfinished run in it goes on",
} as const;
