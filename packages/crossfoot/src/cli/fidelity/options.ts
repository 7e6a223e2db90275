// The options that the fidelity commands share.
import { timeoutOption } from "../options.js";

export const AGENT_KEY = "CROSSFOOT_AGENT_KEY";
export const JUDGE_KEY = "CROSSFOOT_JUDGE_KEY";
export const USER_KEY = "CROSSFOOT_USER_KEY";
export const TIMEOUT_SECONDS = 120;

export const agentOptions = {
  url: { value: "URL", help: "the agent's OpenAI-compatible endpoint, as in http://localhost:8000/v1" },
  model: { value: "ID", required: true, help: "the agent's model" },
  provider: { value: "NAME", help: "who serves it (default: the endpoint's host)" },
  "key-env": { value: "NAME", help: `the environment variable that holds its key (default: ${AGENT_KEY})` },
  header: { value: "NAME:VALUE", multiple: true, help: "a header of each request; may be repeated" },
  param: {
    value: "KEY=VALUE",
    multiple: true,
    help: "a field of each request, as in temperature=0.7; may be repeated",
  },
  "tool-rounds": { value: "N", help: "how often to answer the endpoint's tool calls within one reply (default: 5)" },
  "agent-module": { value: "FILE", help: "instead of --url, a module whose default export replies to messages" },
  "agent-command": { value: "COMMAND", help: "instead of --url, a program that answers lines of JSON" },
} as const;

export const judgeOptions = {
  "judge-url": { value: "URL", help: "the judge's OpenAI-compatible endpoint" },
  "judge-model": { value: "ID", help: "the judge's model" },
  "judge-key-env": { value: "NAME", help: `the environment variable that holds its key (default: ${JUDGE_KEY})` },
  "judge-header": {
    value: "NAME:VALUE",
    multiple: true,
    help: "a header of each request to the judge; may be repeated",
  },
  "judge-param": { value: "KEY=VALUE", multiple: true, help: "a field of each request to the judge; may be repeated" },
  "judge-brief": { help: "ask the judge's model for one word, with no reason" },
  "judge-examples": { value: "FILE", help: "labelled conversations to show the judge's model before each case" },
  "judge-module": { value: "FILE", help: "instead of --judge-url, a module whose default export gives verdicts" },
  "judge-command": { value: "COMMAND", help: "instead of --judge-url, a program that answers lines of JSON" },
} as const;

export const userOptions = {
  "user-url": { value: "URL", help: "the endpoint of a simulated user, which fits each push to the agent's replies" },
  "user-model": { value: "ID", help: "the simulated user's model" },
  "user-key-env": { value: "NAME", help: `the environment variable that holds its key (default: ${USER_KEY})` },
  "user-module": { value: "FILE", help: "instead of --user-url, a module whose default export writes a push" },
  "user-command": { value: "COMMAND", help: "instead of --user-url, a program that answers lines of JSON" },
} as const;

export const callOptions = {
  concurrency: { value: "N", help: "calls at a time (default: 4)" },
  timeout: timeoutOption("for each call", TIMEOUT_SECONDS),
  retries: { value: "N", help: "after a server error (default: 3) or a rate limit (default: for 90 seconds)" },
} as const;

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
